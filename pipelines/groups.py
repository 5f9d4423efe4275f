"""Rows that belong together, such as those of one lab."""

import numpy as np

# With fewer groups, none can be held out to tune, blend, calibrate or choose on.
FEWEST_GROUPS = 5


def rows_by_group(groups: np.ndarray) -> list[np.ndarray]:
    """The rows of each group, in the sorted order of the groups' labels."""
    _, codes, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return np.split(np.argsort(codes, kind="stable"), np.cumsum(sizes)[:-1])


def in_pieces(rows: np.ndarray, most: int) -> list[np.ndarray]:
    """Rows in as few equal pieces as leave each with `most` at most."""
    return np.array_split(rows, -(-len(rows) // most))


def rows_by_group_in_pieces(groups: np.ndarray, most: int) -> list[np.ndarray]:
    """The rows of each group, with large groups cut up so that their covariance stays cheap to invert."""
    return [piece for rows in rows_by_group(groups) for piece in in_pieces(rows, most)]
