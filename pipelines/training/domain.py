"""The extent of the training data."""

import numpy as np

from pipelines.columns import Columns, chunks, unknown
from pipelines.model.domain import Domain
from pipelines.model.kernel import squared_distances
from pipelines.training.ensemble import FEWEST_GROUPS
from pipelines.training.sample import Prepared


def nearest_distances(x: np.ndarray, points: np.ndarray, apart: np.ndarray | None = None) -> np.ndarray:
    """From each row to its nearest point. With `apart`, rows are the points, and one label is never near itself."""
    x, points = x.astype(np.float32), points.astype(np.float32)
    nearest, norms = np.zeros(len(x)), np.square(points).sum(axis=1)
    for rows in chunks(len(x), 256):
        squared = squared_distances(x[rows], points, norms)
        if apart is not None:
            squared[apart[rows, None] == apart] = np.inf
        nearest[rows] = np.sqrt(squared.min(axis=1))
    return nearest


def fit_domain(prepared: Prepared, columns: Columns) -> Domain:
    """A query is at the edge if it is farther from the data than nine in ten rows are from any other lab,
    and outside if farther than 99 in 100. With few labs, the gaps between single rows set the scale."""
    x, groups = prepared.table.x, prepared.table.groups
    many = groups.max() + 1 >= FEWEST_GROUPS
    distances = nearest_distances(x, x, groups if many else np.arange(len(x)))
    edge = max(float(np.quantile(distances, 0.9 if many else 1)), 0.05)
    outside = max(float(np.quantile(distances, 0.99)), (1.25 if many else 2) * edge)
    numbers = np.ma.masked_invalid(prepared.scaling.encoder.scaled_numbers(columns))
    ranges = np.array([numbers.min(axis=0).filled(0), numbers.max(axis=0).filled(0)])
    usually_known = tuple(name for name, values in columns.items() if unknown(values).mean() < 0.02)
    return Domain(x, ranges, edge, outside, usually_known)
