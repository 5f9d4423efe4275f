"""A DataFrame, or a request's columns, as the cells that a sheet would have."""

import numbers
from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from curation.harmonize.cells import decimal_marks
from curation.harmonize.headers import Headers
from curation.harmonize.rows import Cells
from curation.readers.table import Cell, Column, Decimal

Frame: TypeAlias = pd.DataFrame | Mapping[str, Any]


def _cell(value: Any) -> Cell:
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if value is None or value is pd.NA or value is pd.NaT or value != value:
        return ""
    return float(value) if isinstance(value, numbers.Real) else str(value)


def _array(values: Any) -> np.ndarray:
    """A column as floats if it holds nothing but numbers and gaps, and otherwise as cells."""
    array = np.asarray(values, dtype=None if hasattr(values, "dtype") else object)
    if array.dtype.kind in "fiu":
        return array.astype(float)
    cells = [_cell(value) for value in array.astype(object).tolist()]
    if any(isinstance(cell, str) and cell for cell in cells):
        return np.array(cells, dtype=object)
    return np.array([np.nan if cell == "" else cell for cell in cells], dtype=float)


def _decimal(cells: np.ndarray) -> Decimal | None:
    """The decimal mark of numbers that are given as text: a point, unless one of them has a comma."""
    if cells.dtype == float or not any(isinstance(cell, str) and "," in cell for cell in cells):
        return "."
    marks = decimal_marks(cells)
    return marks.pop() if len(marks) == 1 else None


def as_cells(headers: Headers, frame: Frame, name: str) -> Cells:
    """The frame's columns, with its rows numbered from 1. `name` is what messages call it."""
    columns = []
    arrays = []
    for label, values in frame.items():
        header = str(label)
        meaning = headers.match(header)
        arrays.append(_array(values))
        is_number = meaning is None or headers.is_number(meaning.name)
        columns.append(Column(header, decimal=_decimal(arrays[-1]) if is_number else "."))
    count = len(arrays[0]) if arrays else len(frame)
    return Cells(name, "", columns, range(1, count + 1), arrays)
