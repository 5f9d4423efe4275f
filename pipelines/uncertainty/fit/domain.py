"""The extent of the training data."""

from typing import NamedTuple

import numpy as np

from pipelines.columns import Columns, chunks, unknown
from pipelines.features.encoder import Encoder
from pipelines.features.feature import MISSING
from pipelines.groups import FEWEST_GROUPS
from pipelines.learners.fit.learner import DesignMatrix
from pipelines.learners.kernels import squared_distances
from pipelines.uncertainty.domain import Domain

RARELY_MISSING = 0.02
LEAST_EDGE_DISTANCE = 0.05


class DomainFit(NamedTuple):
    domain: Domain
    relative_distance: np.ndarray  # (rows,), from each training row to the nearest of another lab


def fit_domain(encoder: Encoder, columns: Columns, design: DesignMatrix) -> DomainFit:
    """The domain of these training rows.

    A query is at the edge if it is farther from the data than nine in ten training rows are from any other
    lab's, and outside if farther than 99 in 100. With few labs, the gaps between single rows set the scale.
    """
    mask = np.array([feature.kind != MISSING for feature in encoder.features], dtype=float)
    points = design.x * mask
    if design.groups.max() + 1 >= FEWEST_GROUPS:
        distances = _distances_to_other_groups(points, design.groups)
        edge = max(float(np.quantile(distances, 0.9)), LEAST_EDGE_DISTANCE)
        outside = max(float(np.quantile(distances, 0.99)), 1.25 * edge)
    else:
        distances = _distances_to_other_groups(points, np.arange(len(points)))
        edge = max(float(distances.max()), LEAST_EDGE_DISTANCE)
        outside = 2 * edge
    least, greatest = encoder.scaled_ranges(columns)
    usually_known = tuple(name for name, values in columns.items() if unknown(values).mean() < RARELY_MISSING)
    return DomainFit(Domain(points, mask, least, greatest, edge, outside, usually_known), distances / edge)


def _distances_to_other_groups(x: np.ndarray, groups: np.ndarray) -> np.ndarray:
    x = x.astype(np.float32)
    squared_norms = np.square(x).sum(axis=1)
    distances = np.zeros(len(x))
    for rows in chunks(len(x), 256):
        squared = squared_distances(x[rows], x, squared_norms)
        distances[rows] = np.sqrt(squared.min(axis=1, where=groups[rows, None] != groups, initial=np.inf))
    return distances
