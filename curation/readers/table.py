"""What a file holds, before any of it is interpreted, and the limits on that."""

from dataclasses import dataclass, field
from typing import Literal

from schemas.errors import CatalitError

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 100_000_000
MAX_ROWS = 50_000
MAX_COLUMNS = 256
MAX_CELLS = 2_000_000
MAX_CELL_LENGTH = 5_000
MAX_PAGES = 200

# Marks text such as "0.2" in a percent format, which shows as 0.2 and may have been meant as 20%.
TEXT_AS_PERCENT = " (text in a percent format)"

# A float is a spreadsheet's own number. Everything else is text, and an empty cell is "".
Cell = str | float
Decimal = Literal[".", ","]


class Percentage(str):
    """A spreadsheet's number in a percent format, as `21.5%`. Its point says nothing about typed cells."""

    @classmethod
    def of(cls, fraction: float) -> "Percentage":
        return cls(f"{100 * fraction:.12g}%")


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def letter(index: int) -> str:
    """A spreadsheet's name for the column at this position, counted from 0."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def check_size(rows: int, columns: int) -> None:
    for count, limit, things in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise CatalitError(f"it has more than {limit:,} {things}, which is the limit; split it")


@dataclass(frozen=True)
class Remark:
    """What a reader left out of a grid, or is not sure of. An error refuses the grid's tables."""

    message: str
    # The row as a spreadsheet numbers it and the column's letter, where it is about one.
    row: int | None = None
    letter: str = ""
    level: Literal["error", "warning"] = "warning"


@dataclass
class Grid:
    """One sheet of a workbook, one table of a document, or a text file."""

    name: str
    rows: list[list[Cell]]
    delimiter: str = ""
    remarks: list[Remark] = field(default_factory=list)

    def fill(self, top: int, left: int, bottom: int, right: int) -> None:
        """Give every cell of a merged range its value. The ends are included, and counted from 0."""
        if top < len(self.rows) and left < len(self.rows[top]):
            value, right = self.rows[top][left], min(right, MAX_COLUMNS - 1)
            for row in self.rows[top : bottom + 1]:
                row.extend([""] * (right + 1 - len(row)))
                row[left : right + 1] = [value] * (right + 1 - left)


@dataclass
class Contents:
    """A file's tables, and the lines of text outside them."""

    grids: list[Grid]
    prose: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Column:
    header: str
    # Empty for a column that the sheet did not have: `--set` or a reference list gave it.
    letter: str = ""
    # What `--map` said that the header means.
    read_as: str = ""
    ignored: bool = False
    # The decimal mark of its text, where the sheet shows it.
    decimal: Decimal | None = None


@dataclass
class Table:
    """Rows under one header, as reported, by the numbers that a spreadsheet shows."""

    file: str
    sheet: str
    columns: list[Column]
    rows: dict[int, list[Cell]]

    def add_column(self, header: str, cells: dict[int, Cell]) -> None:
        self.columns = [*self.columns, Column(header)]
        self.rows = {number: [*row, cells.get(number, "")] for number, row in self.rows.items()}

    def only(self, numbers: list[int]) -> "Table":
        return Table(self.file, self.sheet, self.columns, {number: self.rows[number] for number in numbers})
