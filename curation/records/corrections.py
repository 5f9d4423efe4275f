"""Corrections, confirmations and withdrawals, laid over what was reported. A stale one is an error."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Annotated, Literal, Self

import pydantic

from curation.harmonize.headers import Headers
from curation.harmonize.record import Step
from curation.harmonize.tables import harmonize
from curation.harmonize.wording import key
from curation.readers.table import Table, text_of
from curation.records.entries import Entry
from curation.records.papers import Papers
from schemas.errors import CatalitError
from schemas.study import Declared
from schemas.yaml_files import parse_yaml

CORRECTIONS_FILE = "corrections.yaml"
Reason = Annotated[str, pydantic.StringConstraints(strip_whitespace=True, min_length=1)]


class Correction(Declared):
    record: str
    # A header of the sheet, or a field.
    column: str
    was: str | float | None
    now: str | float | None
    reason: Reason


class Withdrawal(Declared):
    record: str | None = None
    paper: str | None = None
    reason: Reason

    @pydantic.model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        if (self.record is None) == (self.paper is None):
            raise ValueError("give either `record` or `paper`")
        return self


class Confirmation(Declared):
    """That a record is right, though it looks like a slip."""

    record: str
    reason: Reason


class CorrectionsFile(Declared):
    format: Literal[1]
    corrections: tuple[Correction, ...] = ()
    confirmations: tuple[Confirmation, ...] = ()
    withdrawals: tuple[Withdrawal, ...] = ()


def is_corrections(file: str) -> bool:
    """There may be several, such as `corrections-2027.yaml`, so that two people need not edit one."""
    return bool(re.fullmatch(r"corrections(?:[-_.].*)?(?<!-[0-9a-f]{8})\.yaml", PurePosixPath(file).name))


def _position(headers: Headers, entry: Entry, table: Table, name: str) -> int:
    """Where a column is. One that the sheet lacks is added, so that a correction can supply a value."""
    named = [index for index, column in enumerate(table.columns) if key(column.header) == key(name)]
    meaning = headers.match(name)
    if named:
        return named[0]
    if meaning is None:
        raise CatalitError(f'it has no column "{name}"')
    if meaning.name not in entry.record.places:
        table.add_column(name, {})
    return entry.record.places.get(meaning.name, len(table.columns) - 1)


def _correct(headers: Headers, entry: Entry, correction: Correction) -> None:
    old = entry.record
    table = old.table.only([old.row])
    index = _position(headers, entry, table, correction.column)
    cells, was = list(table.rows[old.row]), "" if correction.was is None else correction.was
    if text_of(cells[index]) not in (text_of(was), str(was)):
        raise CatalitError(f'its {correction.column} is "{text_of(cells[index])}", not "{text_of(was)}"')
    cells[index] = "" if correction.now is None else correction.now
    (entry.record,), _ = harmonize(headers, replace(table, rows={old.row: cells}), "records")
    name = next((name for name, at in entry.record.places.items() if at == index), correction.column)
    if faults := [
        one for one in entry.record.findings if one.level == "error" and one.message.startswith(f'{name} "')
    ]:
        raise CatalitError(faults[0].message)
    detail = f'"{text_of(was)}" is corrected to "{text_of(cells[index])}": {correction.reason}'
    entry.record.steps[:0] = [
        *(step for step in old.steps if step.kind == "amended"),
        Step(name, "amended", detail),
    ]


def amend(
    headers: Headers, papers: Papers, entries: list[Entry], files: Mapping[str, bytes], complete: bool
) -> None:
    """Apply the corrections. Unless the records are `complete`, one may name a record that is not here."""
    declared = [
        parse_yaml(CorrectionsFile, data, file, "list of corrections")
        for file, data in files.items()
        if is_corrections(file)
    ]
    by_id, stale = {entry.id: entry for entry in entries}, []
    for correction in (one for file in declared for one in file.corrections):
        try:
            if correction.record in by_id:
                _correct(headers, by_id[correction.record], correction)
            elif complete:
                raise CatalitError("there is no such record")
        except CatalitError as error:
            stale.append(f"  the correction of {correction.record}: {error}")
    for confirmation in (one for file in declared for one in file.confirmations):
        if confirmation.record in by_id:
            record = by_id[confirmation.record].record
            record.origin["value_confirmed"] = "yes"
            record.steps.append(Step("", "amended", f"confirmed: {confirmation.reason}"))
        elif complete:
            stale.append(f"  the confirmation of {confirmation.record}: there is no such record")
    for withdrawal in (one for file in declared for one in file.withdrawals):
        paper = withdrawal.paper and papers.name(withdrawal.paper)
        hit = [entry for entry in entries if entry.id == withdrawal.record or entry.paper == paper]
        if not hit and complete:
            stale.append(f"  the withdrawal of {withdrawal.record or withdrawal.paper}: it matches no record")
        for entry in hit:
            entry.record.say("warning", f"withdrawn: {withdrawal.reason}", excludes="withdrawn")
    if stale:
        heading = f"{CORRECTIONS_FILE} of {headers.study.name} does not fit the records; mend or remove:"
        raise CatalitError("\n".join([heading, *stale]))
