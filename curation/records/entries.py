"""A harmonized record together with whose it is."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from curation.harmonize.citations import find_doi
from curation.harmonize.record import Record, Step
from curation.readers.table import Table, text_of
from schemas.records import SEPARATOR
from schemas.study import Study
from schemas.tables import dtypes, typed_frame


def record_id(table: Table, row: int) -> str:
    """Follows from what was reported, so a correction that names it cannot land on other data."""
    reported = json.dumps([table.file, table.sheet, row, list(map(text_of, table.rows[row]))])
    return "r" + hashlib.sha256(reported.encode()).hexdigest()[:11]


@dataclass(eq=False)
class Entry:
    record: Record
    id: str
    paper: str
    citation: str = ""
    private: bool = False
    # The lab that it was said to belong to, and in the end the group that it is in.
    lab: str = ""
    # Its table as git may see it, if the sheet also has private rows.
    redacted: Table | None = None

    @property
    def table(self) -> Table:
        """The table that is stored for it."""
        return self.redacted or self.record.table


def _row(study: Study, entry: Entry) -> dict[str, object]:
    record = entry.record
    # A message gives its cause first, and after a semicolon its remedy.
    causes = (finding.message.split(SEPARATOR)[0] for finding in record.findings)
    return {
        "record_id": entry.id,
        "paper": entry.paper,
        "lab": entry.lab or entry.paper,
        "doi": find_doi(entry.paper),
        "citation": entry.citation or None,
        "location": record.origin.get("location"),
        "source_file": entry.table.file,
        "source_row": record.row,
        "private": entry.private,
        "simulated": study.simulated,
        "value_confirmed": record.is_marked("value_confirmed"),
        "flags": SEPARATOR.join(dict.fromkeys(causes)),
        "excluded": SEPARATOR.join(sorted({finding.excludes for finding in record.findings} - {""})),
        **record.values,
    }


def to_frame(study: Study, entries: Iterable[Entry]) -> pd.DataFrame:
    return typed_frame((_row(study, entry) for entry in entries), dtypes(study))


def steps_frame(entries: Iterable[Entry]) -> pd.DataFrame:
    steps = [(entry.id, *step) for entry in entries for step in entry.record.steps]
    return pd.DataFrame(steps, columns=["record_id", *Step._fields], dtype="str")
