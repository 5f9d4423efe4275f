"""A DataFrame as the file that it would be saved to, so that both give the same records."""

import csv
import hashlib
import math
import numbers
from typing import NamedTuple

import pandas as pd

from curation.readers.files import read_contents
from curation.readers.table import Contents, Grid


class Document(NamedTuple):
    """What a file or a DataFrame holds, and the name under which its records are stored."""

    name: str
    contents: Contents


def _is_number(value: object) -> bool:
    return isinstance(value, numbers.Real) and not isinstance(value, bool) and math.isfinite(value)


def _restore_numbers(grid: Grid, frame: pd.DataFrame) -> None:
    """Make the frame's numbers floats again, as a workbook's are, so that no decimal mark is in doubt."""
    body = grid.rows[frame.columns.nlevels :]
    for cells, values in zip(body, frame.itertuples(index=False, name=None), strict=False):
        for position, (cell, value) in enumerate(zip(cells, values, strict=False)):
            if _is_number(value):
                cells[position] = float(cell)


def read_dataframe(frame: pd.DataFrame, name: str | None = None) -> Document:
    """The frame as a sheet whose first row is the header. An index counts as a column if it has a name.

    Without a `name` the frame is named by its content: tables of one name are taken for versions of one
    table, of which the later may replace the earlier.
    """
    named_levels = [level for level in frame.index.names if level is not None and level not in frame]
    if named_levels:
        frame = frame.reset_index(named_levels)
    text = frame.to_csv(index=False, quoting=csv.QUOTE_ALL, lineterminator="\n")
    data = f"sep=,\n{text}".encode(errors="replace")
    name = name or f"table-{hashlib.sha256(data).hexdigest()[:8]}"
    contents = read_contents(data, name)
    _restore_numbers(contents.grids[0], frame)
    return Document(name, contents)
