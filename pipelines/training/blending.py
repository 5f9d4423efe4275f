"""Weights for a blend of learners."""

from itertools import combinations

import numpy as np

STEPS = 100


def grid_weights(errors: np.ndarray, measured: np.ndarray) -> np.ndarray:
    """The weights, in steps of 0.01 and adding up to 1, with the best mean R² over the targets.

    `errors` is row × target × learner.
    """
    count = errors.shape[-1]
    bars = np.array(list(combinations(range(STEPS + count - 1), count - 1)), dtype=int)
    grid = (np.diff(bars, prepend=-1, append=STEPS + count - 1, axis=1) - 1) / STEPS
    scaled = (errors / np.maximum(measured.std(axis=0), 1e-12)[:, None]).reshape(-1, count)
    return grid[np.argmin((grid @ (scaled.T @ scaled) * grid).sum(axis=1))]
