"""The Pareto front of candidates, and the convex hull of records."""

import numpy as np
from scipy.optimize import nnls

from pipelines.columns import Columns, length
from pipelines.model.model import Model


def pareto_front(first: np.ndarray, second: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` of the rows that no other beats in both gains, spread evenly along the front."""
    order = np.lexsort((-second, -first))
    best_second_so_far = np.maximum.accumulate(second[order])
    front = order[np.diff(best_second_so_far, prepend=-np.inf) > 0]
    if len(front) <= count:
        return front
    steps = [np.diff(gains[front]) / np.ptp(gains[front]) for gains in (first, second)]
    arc_length = np.concatenate([[0], np.hypot(*steps).cumsum()])
    wanted = np.linspace(0, arc_length[-1], count)
    return front[np.unique(np.abs(arc_length - wanted[:, None]).argmin(axis=1))]


def in_hull(model: Model, columns: Columns, private: bool = True) -> np.ndarray:
    """Whether each row's known numeric inputs are a mixture of those of the records."""
    numbers = [name for name in model.inputs if model.study.fields[name].type == "number"]

    def matrix(rows: Columns) -> np.ndarray:
        return np.array([rows[name] for name in numbers]).reshape(len(numbers), length(rows)).T

    records = matrix(model.shown(private))
    return np.array([_is_mixture(point, records) for point in matrix(columns)], dtype=bool)


def _is_mixture(point: np.ndarray, records: np.ndarray) -> bool:
    """Whether weights w ≥ 0 with Σw = 1 give Σ w (record − point) = 0, by non-negative least squares."""
    is_known = np.isfinite(point)
    if not is_known.any():
        return True
    records = records[:, is_known]
    offsets = np.unique(records[np.isfinite(records).all(axis=1)], axis=0) - point[is_known]
    if not len(offsets):
        return False
    offsets /= np.maximum(np.abs(offsets).max(axis=0), 1e-300)
    equations = np.vstack([offsets.T, np.ones(len(offsets))])
    right_side = np.append(np.zeros(offsets.shape[1]), 1)
    _, residual = nnls(equations, right_side, maxiter=10_000)
    return bool(residual < 1e-7)
