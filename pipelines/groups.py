"""Rows that belong together, such as those of one lab."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from schemas.study import Study

# With fewer groups, none can be held out to tune, blend, calibrate or choose on.
FEWEST_GROUPS = 5


def rows_by_group(groups: np.ndarray) -> list[np.ndarray]:
    """The rows of each group, in the sorted order of the groups' labels."""
    _, codes, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return np.split(np.argsort(codes, kind="stable"), np.cumsum(sizes)[:-1])


def combinations_of(records: pd.DataFrame, names: Iterable[str]) -> np.ndarray:
    """For each record, a number that it shares with those that agree in these columns, gaps included."""
    table = records.reindex(columns=list(dict.fromkeys(names)))
    if table.columns.empty:
        return np.zeros(len(records), dtype=int)
    return table.groupby(list(table), dropna=False, sort=False).ngroup().to_numpy()


def setting_columns(study: Study) -> list[str]:
    """The columns in which records agree if only their catalysts differ: the source and the conditions."""
    source = study.hold_out if study.holds_out_sources else ("lab",)
    return [*source, *(name for name in study.inputs if name not in study.catalyst_inputs)]


def in_pieces(rows: np.ndarray, most: int) -> list[np.ndarray]:
    """Rows in as few equal pieces as leave each with `most` at most."""
    return np.array_split(rows, -(-len(rows) // most))


def rows_by_group_in_pieces(groups: np.ndarray, most: int) -> list[np.ndarray]:
    """The rows of each group, with large groups cut up so that their covariance stays cheap to invert."""
    return [piece for rows in rows_by_group(groups) for piece in in_pieces(rows, most)]


class Padded(NamedTuple):
    rows: np.ndarray  # (groups, width), with row 0 in the places that a group has no row for
    is_present: np.ndarray  # (groups, width)


def padded(groups: list[np.ndarray]) -> Padded:
    """Groups of rows as one array, so that their small matrices are worked out in one batch."""
    sizes = np.array([len(rows) for rows in groups])
    is_present = np.arange(sizes.max()) < sizes[:, None]
    rows = np.zeros(is_present.shape, dtype=int)
    rows[is_present] = np.concatenate(groups)
    return Padded(rows, is_present)
