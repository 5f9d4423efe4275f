"""Points read off a figure, as WebPlotDigitizer and Engauge Digitizer export them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise

from curation.readers.table import Cell, Column, Grid, Table, letter, text_of

# The column that holds each series' name.
SERIES = "Dataset"
_COORDINATE = re.compile(r"[−+-]?[.,]?\d\S*(?: ?%)?")
_DEFAULT_CURVE = re.compile(r"Curve ?\d+")

NumberedRows = list[tuple[int, list[Cell]]]


@dataclass
class Series:
    name: str
    # The positions of its coordinates in a row.
    x: int
    y: int
    x_header: str = "X"
    # Whether `--map` names it, so that its name is the header of its values.
    is_mapped: bool = False
    points: dict[int, tuple[Cell, Cell]] = field(default_factory=dict)

    def take(self, number: int, row: list[Cell]) -> None:
        x, y = (row[position] if position < len(row) else "" for position in (self.x, self.y))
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


def _filled_with(series: list[Series], rows: NumberedRows) -> list[Series]:
    for curve in series:
        for number, row in rows:
            curve.take(number, row)
    return series


def _bare_pairs(rows: NumberedRows) -> list[Series]:
    is_pairs = all(_is_points(row) and "" not in row[:2] and len(_texts(row)) == 2 for _, row in rows)
    return _filled_with([Series("", 0, 1)], rows) if is_pairs else []


def _side_by_side(rows: NumberedRows) -> list[Series]:
    """WebPlotDigitizer's export of all data sets: a row of names over a row of X and Y."""
    axes = "".join(map(text_of, rows[1][1])) if len(rows) > 2 else ""
    if not re.fullmatch("(?:XY)+", axes):
        return []
    names = [*_texts(rows[0][1]), *[""] * len(axes)]
    return _filled_with([Series(names[left], left, left + 1) for left in range(0, len(axes), 2)], rows[2:])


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


def _under_headers(rows: NumberedRows, known: Callable[[str], str | None]) -> list[Series]:
    """Engauge's export: all curves under one header, or each under its own."""
    series: list[Series] = []
    curves: list[Series] = []
    for number, row in rows:
        if not _is_points(row):
            curves = _curves(_texts(row), known)
            series += curves
        elif curves and len(_texts(row)) <= curves[-1].y + 1:
            _filled_with(curves, [(number, row)])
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
    rows = [(number, row) for number, row in enumerate(grid.rows, start=1) if any(cell != "" for cell in row)]
    series = _bare_pairs(rows) or _side_by_side(rows) or _under_headers(rows, known)
    return [curve for curve in series if curve.points]


def looks_interpolated(series: list[Series]) -> bool:
    """Whether several curves have a value at every x of one column, as Engauge gives them by default."""
    return any(
        first.x == second.x and first.points.keys() == second.points.keys()
        for first, second in pairwise(series)
    )
