"""What follows from leaving out a table's hidden and struck cells.

An empty cell can mean more than "unknown": no packing, a pure feed, the paper of the row above. So each row
is read with and without what was left out of it, and is refused if the gap would be filled by another value.
"""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from curation.harmonize.findings import Finding, errors
from curation.harmonize.headers import Headers
from curation.harmonize.layout import SOURCES
from curation.harmonize.record import Record
from curation.harmonize.scope import OUT_OF_SCOPE
from curation.harmonize.tables import harmonize
from curation.readers.table import Cell, Concealment, Grid, Table, letter, text_of

DITTO = re.compile(r"(?i)[\"”“〃']{1,2}|ibid\.?|idem|ditto|same(?: as above)?|as above")
_REMEDIES: dict[Concealment, str] = {
    "hidden": "unhide the cell, or empty it",
    "struck through": "enter the right value, or empty the cell",
}


def _names(headers: Headers, table: Table) -> dict[str, str]:
    """The field or the kind of origin that each column holds, by its letter. That of `--set` is ""."""
    return {column.letter: meaning.name for column in table.columns if (meaning := headers.meaning(column))}


def _cells(table: Table, number: int) -> dict[str, Cell]:
    """The filled cells of a row that the sheet itself has, by their letters."""
    cells = zip(table.columns, table.rows[number], strict=True)
    return {column.letter: cell for column, cell in cells if column.letter and cell != ""}


def _reasons(grid: Grid, number: int) -> dict[str, Concealment]:
    """Why cells of a row are left out, by their letters."""
    return {letter(position): cell.reason for position, cell in grid.left_out.get(number, {}).items()}


def _withdrawn_rows(headers: Headers, grid: Grid, table: Table) -> list[int]:
    """The rows whose measurements are all struck through, though not their every cell."""
    study = headers.study
    names = _names(headers, table)
    fields = {place for place, name in names.items() if name in study.fields}
    targets = {place for place in fields if names[place] in study.targets}
    # A row says nothing without any field, without any target, or without a target that is required.
    essentials = [fields, targets, *({place} for place in targets if study.fields[names[place]].required)]
    withdrawn = []
    for number in table.rows:
        struck = {place for place, reason in _reasons(grid, number).items() if reason == "struck through"}
        shown = _cells(table, number).keys()
        if any(struck & places and not shown & places for places in essentials):
            withdrawn.append(number)
    return withdrawn


def _source(table: Table, number: int, places: list[str]) -> dict[str, Cell]:
    """The cells by which a row names its paper itself."""
    cells = _cells(table, number) if number in table.rows else {}
    return {
        place: cells[place]
        for place in places
        if place in cells and not DITTO.fullmatch(text_of(cells[place]))
    }


def _without_rows(table: Table, numbers: list[int], places: list[str]) -> Table:
    """A table without some rows. A paper that one of them names passes to the next row that names none."""
    dropped = set(numbers)
    rows = {}
    passed_on: dict[str, Cell] = {}
    for number, row in table.rows.items():
        source = _source(table, number, places)
        if number in dropped:
            passed_on = source or passed_on
            continue
        inherited = {} if source else passed_on
        rows[number] = [
            inherited.get(column.letter, cell) for column, cell in zip(table.columns, row, strict=True)
        ]
        passed_on = {}
    return replace(table, rows=rows)


def _orphaned_rows(grid: Grid, table: Table, restored: Table, places: list[str]) -> Iterator[Finding]:
    """Errors for the rows that would pass to an earlier paper, as their own is hidden or struck."""
    shown: dict[str, Cell] = {}
    held: dict[str, Cell] = {}
    held_in = 0
    for number in restored.rows:
        if source := _source(restored, number, places):
            held = source
            held_in = number
        own = _source(table, number, places)
        shown = own or shown
        reasons = [reason for place, reason in _reasons(grid, held_in).items() if place in held]
        is_another = not held.items() <= shown.items()
        if number in table.rows and not own and shown and reasons and is_another:
            message = (
                f"the paper is named only in row {held_in}, where it is {reasons[0]}, "
                "so the one above that would be taken; name the paper on this row"
            )
            yield Finding("error", message, table.file, table.sheet, row=number)


def _with_omissions(headers: Headers, table: Table, restored: Table, numbers: list[int]) -> Table:
    """These rows with their left-out cells, but for hidden columns whose field a visible one gives."""
    letters = {column.letter for column in table.columns}
    given = {meaning.name for column in table.columns if (meaning := headers.meaning(column))}
    superseded = {place for place, name in _names(headers, restored).items() if name in given} - letters
    columns = [
        replace(column, ignored=True) if column.letter in superseded else column
        for column in restored.columns
    ]
    return replace(restored.only(numbers), columns=columns)


def _agree(value: float | str, other: float | str | None) -> bool:
    """Whether two values are one, but for the rounding of what a number was derived from."""
    if isinstance(value, str) or not isinstance(other, int | float):
        return value == other
    return math.isclose(value, other, rel_tol=0.01)


def _substitution(headers: Headers, grid: Grid, seen: Record, whole: Record) -> Finding | None:
    """An error for a row that says something else without its left-out cells, and not merely less."""
    study = headers.study
    table = whole.table
    reasons = _reasons(grid, seen.row)
    names = {place: name for place, name in _names(headers, table).items() if place in reasons}
    changed = [
        name
        for name in (*study.inputs, *study.targets)
        if name in seen.values and not _agree(seen.values[name], whole.values.get(name))
    ]
    changed += [mark for mark in ("private", "simulated") if seen.is_marked(mark) != whole.is_marked(mark)]
    # Words can refuse a row, as a feed of "CO2/Ar" does. A number that is at fault is as well left out.
    refused = {finding.letter for finding in errors(whole.findings)}
    worded = [place for place, name in names.items() if place in refused and not headers.is_number(name)]
    if not names or not (changed or worded):
        return None
    suspects = [place for place, name in names.items() if name in changed] or worded or list(names)
    reason = reasons[suspects[0]]
    left_out = " and ".join(names[place] for place in suspects)
    message = f"the row would be misread without the {reason.split()[0]} {left_out}; {_REMEDIES[reason]}"
    return Finding("error", message, table.file, table.sheet, suspects[0], seen.row)


def settle_omissions(
    headers: Headers, grid: Grid, table: Table, restored: Table
) -> tuple[Table, list[Finding]]:
    """A table without its withdrawn rows, and the findings on what is left out of it.

    `restored` is the same table as it would be if nothing in the grid were hidden or struck.
    """
    withdrawn = _withdrawn_rows(headers, grid, table)
    message = "the row's measurements are struck through, so the row is left out"
    findings = [Finding("warning", message, table.file, table.sheet, row=number) for number in withdrawn]
    places = [place for place, name in _names(headers, table).items() if name in (*SOURCES, "lab")]
    table = _without_rows(table, withdrawn, places)
    if "" not in places:
        findings += _orphaned_rows(grid, table, restored, places)

    affected = [number for number in table.rows if number in grid.left_out]
    seen, _ = harmonize(headers, table.only(affected), "records")
    whole, _ = harmonize(headers, _with_omissions(headers, table, restored, affected), "records")
    for seen_record, whole_record in zip(seen, whole, strict=True):
        if fault := _substitution(headers, grid, seen_record, whole_record):
            findings.append(fault)
        # A column that is no field may still be one that cannot be passed over.
        reasons = _reasons(grid, seen_record.row)
        findings += [
            replace(fault, message=f"the cell is {reasons[fault.letter]}, and {fault.message}")
            for fault in whole_record.findings
            if fault.excludes == OUT_OF_SCOPE and fault.letter in reasons
        ]
    return table, findings
