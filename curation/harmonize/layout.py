"""Finding the tables in a grid: their headers, their rows of data, and what is neither."""

import re
from dataclasses import dataclass, field
from typing import Protocol

from curation.harmonize.cells import is_blank
from curation.harmonize.citations import find_doi
from curation.harmonize.findings import Finding, Level
from curation.readers.table import Cell, Column, Grid, Table, letter, text_of
from schemas.units import is_unit

SERIES = "Dataset"
_NUMBER = re.compile(r"[<>~≈≤≥(−+-]?\s?[.,]?\d")
_SUMMARY = re.compile(
    r"(?i)(?:grand )?(?:totals?|sum|mean|average|avg|median|min(?:imum)?|max(?:imum)?|st(?:an)?d(?:ard)?\.? ?"
    r"(?:dev(?:iation)?)?)[.:]?"
)


class Vocabulary(Protocol):
    def __call__(self, header: str) -> str | None:
        """The name of what a header stands for, if it is known."""


@dataclass
class Layout:
    tables: list[Table] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    # Titles and footnotes.
    notes: list[str] = field(default_factory=list)


def is_numeric(cell: Cell) -> bool:
    return not isinstance(cell, str) or bool(_NUMBER.match(cell))


def _filled(row: list[Cell]) -> list[Cell]:
    return [cell for cell in row if cell != ""]


def _at(row: list[Cell], index: int) -> str:
    return " ".join(text_of(row[index]).split()) if index < len(row) else ""


def _bare(unit: str) -> str:
    return re.sub(r"^[(\[](.*)[)\]]$|^/ ?(.*)|^in (.*)", r"\1\2\3", unit)


def _is_units(row: list[Cell], header: list[Cell]) -> bool:
    own = [_at(row, at) for at in range(len(row)) if _at(row, at) not in ("", _at(header, at))]
    if any(is_numeric(text) and not text.startswith("1/") for text in own):
        return False
    units = [text for text in own if text[0] in "([" or is_unit(_bare(text))]
    return len(units) > len(own) / 2 - 0.5 and not all(map(is_blank, units))


def _joined(upper: list[Cell], lower: list[Cell], known: Vocabulary) -> list[Cell]:
    """Two rows of headings as one. A group's heading stays only where the lower one needs it."""
    headers: list[Cell] = []
    for index in range(max(len(upper), len(lower))):
        top, bottom = _at(upper, index), _at(lower, index)
        both = top if top == bottom else f"{top} {bottom}".strip()
        stands_alone = bottom and known(bottom) and lower.count(bottom) == 1
        headers.append(bottom if stands_alone and not known(both) else both)
    return headers


def _with_units(header: list[Cell], units: list[Cell]) -> list[Cell]:
    headers: list[Cell] = []
    for index in range(max(len(header), len(units))):
        name, unit = _at(header, index), _bare(_at(units, index))
        said = unit in ("", name) or f"({unit})" in name or re.fullmatch("(?i)units?:?|[-–—]", unit)
        headers.append(name if said else f"{name} ({unit})")
    return headers


def _score(row: list[Cell], known: Vocabulary) -> int:
    return len({known(cell) for cell in row if isinstance(cell, str) and cell} - {None})


def _is_wording(row: list[Cell]) -> bool:
    filled = _filled(row)
    return bool(filled) and sum(map(is_numeric, filled)) <= len(filled) / 4


def _header_at(rows: list[list[Cell]], index: int, known: Vocabulary) -> tuple[list[Cell], int] | None:
    """The header that starts at this row, and how many rows it takes."""
    header, height = rows[index], 1
    if not _is_wording(header) or (len(set(_filled(header))) < 2 and not _score(header, known)):
        return None
    below = rows[index + 1] if index + 1 < len(rows) else []
    if _is_wording(below) and not _is_units(below, header):
        joined = _joined(header, below, known)
        # The lower row stands alone if the upper one adds no field, fills no gap and parts no twins.
        under = [_at(below, at) for at in range(len(header)) if _at(header, at)]
        gaps = any(not text or below.count(text) > 1 for text in under)
        if _score(joined, known) > max(_score(header, known), _score(below, known) - gaps):
            header, height = joined, 2
    below = rows[index + height] if index + height < len(rows) else []
    if _filled(below) and _is_units(below, rows[index + height - 1]):
        header, height = _with_units(header, below), height + 1
    return (header, height) if _score(header, known) else None


def _series(grid: Grid, file: str) -> list[Table]:
    """WebPlotDigitizer's exports: bare pairs of numbers, or named X and Y columns side by side."""
    numbered = [(number, row) for number, row in enumerate(grid.rows, start=1) if _filled(row)]
    if numbered and all(len(_filled(row)) == 2 and all(map(is_numeric, row[:2])) for _, row in numbered):
        rows = {number: row[:2] for number, row in numbered}
        return [Table(file, grid.name, [Column("X", "A"), Column("Y", "B")], rows)]
    axes = "".join(map(text_of, numbered[1][1])) if len(numbered) > 2 else ""
    if not re.fullmatch("(?:XY)+", axes):
        return []
    tables = []
    for left in range(0, len(axes), 2):
        name = _at(numbered[0][1], left)
        columns = [Column("X", letter(left)), Column("Y", letter(left + 1)), Column(SERIES, letter(left))]
        pairs = {number: [*row[left : left + 2], "", ""][:2] for number, row in numbered[2:]}
        tables.append(
            Table(file, name, columns, {at: [*xy, name] for at, xy in pairs.items() if _filled(xy)})
        )
    return tables


class _Scan:
    """One pass down a grid."""

    def __init__(self, grid: Grid, file: str, known: Vocabulary) -> None:
        self.grid, self.file, self.known = grid, file, known
        self.layout = Layout()
        self.header: list[Cell] = []
        self.rows: dict[int, list[Cell]] = {}
        self.source_above: tuple[int, Cell] | None = None

    def say(self, level: Level, message: str, number: int) -> None:
        self.layout.findings.append(Finding(level, message, self.file, self.grid.name, row=number))

    def close(self) -> None:
        width = max(map(len, [self.header, *self.rows.values()]))
        used = [
            at
            for at in range(width)
            if _at(self.header, at) or any(_at(row, at) for row in self.rows.values())
        ]
        columns = [Column(_at(self.header, at), letter(at)) for at in used]
        rows = {
            number: [row[at] if at < len(row) else "" for at in used] for number, row in self.rows.items()
        }
        if rows:
            self.layout.tables.append(Table(self.file, self.grid.name, columns, rows))
        self.rows = {}

    def source_column(self) -> int | None:
        names = [self.known(_at(self.header, at)) for at in range(len(self.header))]
        return next((at for at, name in enumerate(names) if name in ("doi", "paper", "citation")), None)

    def take_lone_text(self, number: int, row: list[Cell]) -> None:
        """A line of text alone names the paper of the rows below, or is a remark."""
        text, source = text_of(_filled(row)[0]), self.source_column()
        cited = find_doi(text) or (re.search(r"\b(19|20)\d\d\b", text) and not text.startswith("#"))
        if source is not None and _at(row, source) and cited:
            self.source_above = source, text
        else:
            self.say("warning", f'"{text[:60]}" is read as a remark, not as a record', number)
        self.layout.notes.append(text)

    def take(self, number: int, row: list[Cell]) -> None:
        filled = _filled(row)
        alone = len(set(filled)) == 1 and len(_filled(self.header)) > 1
        remark = text_of(filled[0]).startswith("# ") or (
            not any(map(is_numeric, filled)) and len(filled) <= 2
        )
        if (alone and (find_doi(text_of(filled[0])) or not is_numeric(filled[0]))) or (
            remark and len(self.header) > 3
        ):
            self.take_lone_text(number, row)
        elif _SUMMARY.fullmatch(text_of(filled[0])):
            self.say("warning", f'the row "{filled[0]}" sums up others, and is left out', number)
        elif self.grid.delimiter and _filled(row[len(self.header) :]):
            self.say(
                "error",
                f"the row has {len(row)} cells under {len(self.header)} headers; "
                f'put quotation marks around any cell that holds "{self.grid.delimiter}"',
                number,
            )
        else:
            if self.source_above and not _at(row, self.source_above[0]):
                at, text = self.source_above
                row = [*row, *[""] * (at + 1 - len(row))]
                row[at] = text
            self.rows[number], self.source_above = row, None

    def run(self) -> Layout:
        numbers = [number for number, row in enumerate(self.grid.rows, start=1) if _filled(row)]
        rows = [self.grid.rows[number - 1] for number in numbers]
        first = [_header_at(rows, index, self.known) for index in range(min(len(rows), 60))]
        best = max((_score(found[0], self.known) for found in first if found), default=0)
        index = 0
        while index < len(rows):
            header, height = _header_at(rows, index, self.known) or ([], 1)
            if header and _score(header, self.known) >= max(min(best, 2), 0.6 * best):
                if _filled(header) != _filled(self.header) or header[0] != self.header[0]:
                    self.close()
                self.header, index = header, index + height
                continue
            if not self.header:
                self.layout.notes.append(" ".join(dict.fromkeys(map(text_of, _filled(rows[index])))))
            elif not all(isinstance(cell, str) and re.fullmatch(r"[-=: ]*", cell) for cell in rows[index]):
                self.take(numbers[index], rows[index])
            index += 1
        self.close()
        return self.layout


def find_tables(grid: Grid, file: str, known: Vocabulary) -> Layout:
    series = _series(grid, file)
    return Layout(series) if series else _Scan(grid, file, known).run()
