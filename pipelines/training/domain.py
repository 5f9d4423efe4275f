"""The extent of the training data."""

import numpy as np

from pipelines.columns import Columns, chunks, unknown
from pipelines.model.domain import Domain
from pipelines.model.kernel import squared_distances
from pipelines.training.sample import FEWEST_GROUPS, Prepared


def nearest_distances(x: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """From each row to the nearest of another group; with few groups, to the nearest other row."""
    x, labels = x.astype(np.float32), groups if groups.max() + 1 >= FEWEST_GROUPS else np.arange(len(x))
    nearest, norms = np.zeros(len(x)), np.square(x).sum(axis=1)
    for rows in chunks(len(x), 256):
        squared = squared_distances(x[rows], x, norms)
        nearest[rows] = np.sqrt(squared.min(axis=1, where=labels[rows, None] != labels, initial=np.inf))
    return nearest


def fit_domain(prepared: Prepared, columns: Columns) -> tuple[Domain, np.ndarray]:
    """The domain, and each row's distance from the other labs' rows.

    A query is at the edge if it is farther from the data than nine in ten of those, and outside if farther
    than 99 in 100. With few labs, the gaps between single rows set the scale.
    """
    mask = np.array([kind != "gap" for kind in prepared.scaling.encoder.kinds], dtype=float)
    x, groups = prepared.table.x * mask, prepared.table.groups
    many = groups.max() + 1 >= FEWEST_GROUPS
    distances = nearest_distances(x, groups)
    edge = max(float(np.quantile(distances, 0.9 if many else 1)), 0.05)
    outside = max(float(np.quantile(distances, 0.99)), (1.25 if many else 2) * edge)
    ranges = prepared.scaling.encoder.ranges(columns)
    usually_known = tuple(name for name, values in columns.items() if unknown(values).mean() < 0.02)
    return Domain(x, mask, ranges, edge, outside, usually_known), distances
