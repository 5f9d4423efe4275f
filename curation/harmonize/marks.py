"""Raised digits behind a table's numbers, which only the notes around the table can explain."""

import re
from collections.abc import Iterator

from curation.harmonize.cells import raised_mark
from curation.harmonize.findings import Finding
from curation.readers.table import Table
from schemas.units import plain_text


def _footnote_numbers(notes: list[str]) -> set[str]:
    """The numbers that start a note, as in "² after 2 h" or "2) after 2 h", or are raised within one."""
    numbers = set()
    for note in map(plain_text, notes):
        numbers.update(re.findall(r"(?:^\(?|(?:^|\s)\^)(\d\d?)(?![\d,])[).]? ?[^\W\d]", note))
    return numbers


def raised_digits(table: Table, numeric: list[bool], notes: list[str]) -> Iterator[Finding]:
    """Findings on how raised digits in `numeric` columns are read. 10² beside a footnote 2 is an error."""
    footnotes = _footnote_numbers(notes)
    for position in (position for position, is_number in enumerate(numeric) if is_number):
        letter = table.columns[position].letter
        for number, row in table.rows.items():
            cell = row[position]
            mark = raised_mark(cell) if isinstance(cell, str) and not cell.isascii() else None
            if mark is None:
                continue
            if mark.is_power and mark.digits in footnotes:
                message = f'"{cell}" could be a power of ten, or 10 with a footnote; write the number out'
                yield Finding("error", message, table.file, table.sheet, letter, number)
            else:
                meaning = "a power of ten" if mark.is_power else "the mark of a footnote"
                message = f'the raised {mark.digits} in "{cell}" is read as {meaning}'
                yield Finding("warning", message, table.file, table.sheet, letter, number)
