"""Points read off a figure, as WebPlotDigitizer and Engauge Digitizer export them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from curation.readers.table import Cell, Column, Grid, Table, letter, text_of

# The column that holds each series' name.
SERIES = "Dataset"
_COORDINATE = re.compile(r"[−+-]?[.,]?\d\S*(?: ?%)?")
_DEFAULT_CURVE = re.compile(r"Curve ?\d+")


class Row(NamedTuple):
    """A row with its number in the sheet."""

    number: int
    cells: list[Cell]


@dataclass
class Series:
    """One curve of a figure, with its points by row number."""

    name: str
    # The positions of its coordinates in a row.
    x: int
    y: int
    x_header: str = "X"
    # Whether `--map` names it, so that its name is the header of its values.
    is_mapped: bool = False
    points: dict[int, tuple[Cell, Cell]] = field(default_factory=dict)

    def take(self, number: int, row: list[Cell]) -> None:
        """Add a row's point, if it has one for this series."""
        x = row[self.x] if self.x < len(row) else ""
        y = row[self.y] if self.y < len(row) else ""
        # Curves that share a column of x have gaps where another curve has a point.
        if y != "":
            self.points[number] = (x, y)

    def table(self, file: str, sheet: str, is_alone: bool) -> Table:
        """Its points under X and Y, and its name in a third column unless that says nothing."""
        y_header = self.name if self.is_mapped else "Y"
        columns = [Column(self.x_header, letter(self.x)), Column(y_header, letter(self.y))]
        rows = {number: [*point] for number, point in self.points.items()}
        if self.name and not (is_alone and _DEFAULT_CURVE.fullmatch(self.name)):
            columns.append(Column(SERIES, letter(self.x)))
            rows = {number: [*row, self.name] for number, row in rows.items()}
        return Table(file, self.name or sheet, columns, rows)


def _is_points(row: list[Cell]) -> bool:
    return all(not isinstance(cell, str) or not cell or _COORDINATE.fullmatch(cell) for cell in row)


def _texts(row: list[Cell]) -> list[str]:
    """A header's texts, without the `#` that gnuplot's form puts before them."""
    texts = [" ".join(text_of(cell).split()) for cell in row]
    while texts and not texts[-1]:
        texts.pop()
    first, *others = texts or [""]
    return others if first == "#" and others else [first.removeprefix("#").strip(), *others]


def _filled_with(series: list[Series], rows: list[Row]) -> list[Series]:
    for curve in series:
        for number, row in rows:
            curve.take(number, row)
    return series


def _is_one_point(row: list[Cell]) -> bool:
    return _is_points(row) and "" not in row[:2] and len(_texts(row)) == 2


def _bare_pairs(rows: list[Row]) -> list[Series]:
    """WebPlotDigitizer's export of one data set: two columns of numbers, and no header."""
    is_pairs = all(_is_one_point(row.cells) for row in rows)
    return _filled_with([Series("", x=0, y=1)], rows) if is_pairs else []


def _side_by_side(rows: list[Row]) -> list[Series]:
    """WebPlotDigitizer's export of all data sets: a row of names over a row of X and Y."""
    if len(rows) <= 2:
        return []
    name_row, axis_row, *point_rows = rows
    axes = "".join(map(text_of, axis_row.cells))
    if not re.fullmatch("(?:XY)+", axes):
        return []
    names = _texts(name_row.cells) + [""] * len(axes)
    series = [Series(names[left], x=left, y=left + 1) for left in range(0, len(axes), 2)]
    return _filled_with(series, point_rows)


def _curves(header: list[str], known: Callable[[str], str | None]) -> list[Series]:
    """The curves under one of Engauge's headers: `x,Curve1,Curve2`, or `x,Curve1,x,Curve2`."""
    x_label = header[0]
    names = [text for text in header if text != x_label]
    is_plain_x = x_label.casefold() == "x"
    has_default_names = all(map(_DEFAULT_CURVE.fullmatch, names))
    if not has_default_names and (not is_plain_x or not all(names) or any(map(known, names))):
        return []
    curves = []
    x = 0
    for position, text in enumerate(header):
        if text == x_label:
            x = position
        else:
            name = "" if text.casefold() == "y" else text
            curves.append(Series(name, x, position, "X" if is_plain_x else x_label))
    return curves


def _under_headers(rows: list[Row], known: Callable[[str], str | None]) -> list[Series]:
    """Engauge's export: all curves under one header, or each under its own."""
    series: list[Series] = []
    curves: list[Series] = []
    for number, row in rows:
        if not _is_points(row):
            curves = _curves(_texts(row), known)
            series += curves
        elif curves and len(_texts(row)) <= curves[-1].y + 1:
            _filled_with(curves, [Row(number, row)])
        else:
            return []
        if not curves:
            return []
    # Curves that `--map` gives to several fields are the columns of an ordinary table.
    if len({known(curve.name) for curve in series if curve.name} - {None}) > 1:
        return []
    return [replace(curve, is_mapped=bool(curve.name and known(curve.name))) for curve in series]


def find_series(grid: Grid, known: Callable[[str], str | None]) -> list[Series]:
    """The series in a grid, if it is a digitizer's export. `known` gives the field that a header names."""
    numbered = [Row(number, cells) for number, cells in enumerate(grid.rows, start=1)]
    rows = [row for row in numbered if any(cell != "" for cell in row.cells)]
    series = _bare_pairs(rows) or _side_by_side(rows) or _under_headers(rows, known)
    return [curve for curve in series if curve.points]


def looks_interpolated(series: list[Series]) -> bool:
    """Whether several curves have a value at every x of one column, as Engauge gives them by default."""
    return any(
        first.x == second.x and first.points.keys() == second.points.keys()
        for first, second in pairwise(series)
    )
