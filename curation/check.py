"""Reading a sheet as records of a study, with everything that there is to say about it."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Self, TypeAlias

import pandas as pd

from curation import store
from curation.dataframes import Document, read_dataframe
from curation.harmonize.citations import numbered_list
from curation.harmonize.findings import Finding, errors
from curation.harmonize.headers import Headers
from curation.harmonize.sheets import Options, Sheet, read_sheet, reference_lines
from curation.harmonize.tables import harmonize
from curation.readers.delimited import decode
from curation.readers.files import load, read_contents
from curation.readers.table import Decimal
from curation.records.attribution import Attribution, attribute, dragged_dois
from curation.records.collection import known_papers, paper_files, settle
from curation.records.entries import Entry, to_frame
from curation.records.folders import read_files
from curation.records.papers import Papers
from curation.records.redaction import redact
from curation.records.repeats import agree, key_inputs, rounded
from curation.records.screening import mark_slips
from schemas.errors import CatalitError
from schemas.study import Study
from schemas.workspace import Workspace

NO_LIST = "none"
_DECIMAL_MARKS: dict[str | None, Decimal | None] = {"point": ".", "comma": ",", None: None}

TableSource: TypeAlias = pd.DataFrame | os.PathLike[str] | str


@dataclass(frozen=True)
class Request:
    """How to take a sheet in."""

    options: Options = field(default_factory=Options)
    # Whose own runs the rows without a publication are.
    lab: str | None = None
    # The name of a reference list that the study ships, or a file that holds one.
    references: str | None = None
    # None: rows are private unless they have a publication.
    private: bool | None = None
    # What the table is called in its records and in messages, if not by its file's name.
    name: str | None = None

    @classmethod
    def from_options(
        cls,
        mapping: Mapping[str, str] | None,
        constants: Mapping[str, str | float] | None,
        ignore: Iterable[str] | None,
        sheet: str | None,
        decimal: str | None,
        lab: str | None,
        references: os.PathLike[str] | str | None,
        private: bool | None,
        name: str | None = None,
    ) -> Self:
        """The request that a command's options or a function's keywords make."""
        if decimal not in _DECIMAL_MARKS:
            raise CatalitError(f'decimal is "{decimal}"; give "point" or "comma"')
        if not (private is None or pd.api.types.is_bool(private)):
            raise CatalitError(f"private is {private!r}; give True, False or None")
        ignored = [ignore] if isinstance(ignore, str) else ignore
        options = Options(
            map=_as_texts("map", mapping),
            set=_as_texts("set", constants),
            ignore=[] if ignored is None else [str(header) for header in ignored],
            sheet=None if sheet is None else str(sheet),
            decimal=_DECIMAL_MARKS[decimal],
        )
        return cls(
            options,
            lab=None if lab is None else str(lab),
            references=None if references is None else os.fspath(references),
            private=None if private is None else bool(private),
            name=name,
        )


def _as_texts(option: str, pairs: Mapping[str, str | float] | None) -> dict[str, str]:
    """The names and values of `map` or `set` as the text that a command would be given."""
    if not isinstance(pairs, Mapping | None):
        raise CatalitError(f"{option} is {pairs!r}; give a dict")
    texts = {}
    for name, value in (pairs or {}).items():
        if value is None or not str(value).strip():
            raise CatalitError(f'{option} gives "{name}" no value; give one, or leave it out')
        texts[str(name).strip()] = str(value).strip()
    return texts


@dataclass
class Checked:
    study: Study
    papers: Papers
    entries: list[Entry]
    # Findings on the file and its columns. Those on rows are with the entries.
    general: list[Finding]
    frame: pd.DataFrame

    @property
    def findings(self) -> list[Finding]:
        return self.general + [finding for entry in self.entries for finding in entry.record.findings]

    @property
    def errors(self) -> list[Finding]:
        return errors(self.findings)

    def shown(self) -> pd.DataFrame:
        """The records with the sheet's other columns after them."""
        extras = pd.DataFrame([dict(entry.record.extras) for entry in self.entries], dtype="str")
        names = {name: f"{name} (as reported)" for name in extras if name in self.frame}
        return self.frame.join(extras.rename(columns=names))


def _references(papers: Papers, name: str | None, sheet: Sheet) -> dict[int, str]:
    if name is None or name == NO_LIST:
        return sheet.references if name is None else {}
    if name in papers.lists:
        return papers.lists[name].references
    path = Path(name)
    if not path.is_file():
        raise CatalitError(
            f'"{name}" is neither a file nor one of the lists {", ".join([*papers.lists, NO_LIST])}'
        )
    if path.suffix.lower() in (".txt", ".md"):
        lines = decode(load(path)).splitlines()
    else:
        contents = read_contents(load(path), path.name)
        lines = contents.prose + [line for grid in contents.grids for line in reference_lines(grid)]
    if not (references := numbered_list(lines)):
        raise CatalitError(
            f'{path.name} has no numbered references, such as "12. A. Author, Journal, 2020, 5, 17"'
        )
    return references


def _compare_lists(papers: Papers, name: str | None, sheet: Sheet) -> None:
    """A supplement may number its references afresh. If the file has its own list, that one counts."""
    listed = papers.lists.get(name or "")
    if listed and sheet.references:
        papers.lists[str(name)] = listed.model_copy(
            update={"references": listed.references | sheet.references}
        )


def _apply_list(headers: Headers, sheet: Sheet, constants: dict[str, str]) -> None:
    for table in sheet.tables:
        meanings = [found for column in table.columns if (found := headers.meaning(column))]
        said = {found.name for found in meanings} | {name for found in meanings for name, _ in found.implies}
        for name in sorted(constants.keys() - said):
            table.add_column(name, dict.fromkeys(table.rows, constants[name]))


def _compare_with_store(study: Study, entries: list[Entry], stored: pd.DataFrame) -> list[Finding]:
    """Warn of rows that repeat stored conditions under another source."""
    names, found = key_inputs(study), []
    known: dict[object, list[dict[str, object]]] = defaultdict(list)
    for row in stored[["paper", "lab", *study.inputs]].to_dict("records"):
        values = {name: value for name, value in row.items() if pd.notna(value)}
        known[rounded(values, names)].append(values)
    for entry in entries:
        record = entry.record
        same = (
            one for one in known[rounded(record.values, names)] if agree(one, record.values, study.inputs)
        )
        others = sorted(
            {str(one["paper"]) for one in same if entry.paper != one["paper"] and entry.lab != one["lab"]}
        )
        for paper in others[:3]:
            message = (
                f"the same conditions are stored under {paper}; if the data is from there, "
                f'give --set "measured_in={paper}", so that both count as one lab'
            )
            found.append(Finding("warning", message, record.table.file, record.table.sheet, row=record.row))
    return found


def _read(table: TableSource, name: str | None) -> Document:
    if isinstance(table, pd.DataFrame):
        return read_dataframe(table, name)
    path = Path(table).expanduser()
    return Document(name or path.name, read_contents(load(path), path.name))


def check(
    workspace: Workspace, study_name: str, source: TableSource, request: Request | None = None
) -> Checked:
    """Harmonize a file or a DataFrame, and store nothing."""
    study = workspace.study(study_name)
    request = request or Request()
    headers = Headers(study)
    document = _read(source, request.name)
    sheet = read_sheet(headers, document.contents, document.name, request.options)
    files = read_files(workspace, study_name)
    stored_files = paper_files(files)
    papers = known_papers(files, stored_files)
    _compare_lists(papers, request.references, sheet)
    if request.references in papers.lists:
        _apply_list(headers, sheet, papers.lists[request.references].set)
    lab = " ".join((request.lab or "").split()) or None
    references = _references(papers, request.references, sheet)
    how = Attribution(lab, request.private, references, chosen=request.references not in (None, NO_LIST))
    entries, general = [], list(sheet.findings)
    for table in sheet.tables:
        records, findings = harmonize(headers, table, "records")
        entries += attribute(study, papers, records, how)
        general += findings + dragged_dois(records)
    redact(entries, stored_files)
    # `settle` turns each lab as it was said into a group, and `add` needs the former.
    settled = [replace(entry) for entry in entries]
    settle(study, papers, settled)
    try:
        stored = store.records(workspace, study_name)
        general += _compare_with_store(study, settled, stored)
        mark_slips(
            study, settled, stored[~stored["source_file"].isin({entry.table.file for entry in entries})]
        )
    except CatalitError as error:
        general.append(Finding("warning", f"the rows are not compared with the stored ones: {error}"))
        mark_slips(study, settled)
    return Checked(study, papers, entries, general, to_frame(study, settled))
