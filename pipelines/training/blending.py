"""Weights for a blend of learners."""

from itertools import combinations

import numpy as np

STEPS = 100


def grid_weights(errors: np.ndarray, measured: np.ndarray, stated: np.ndarray | None = None) -> np.ndarray:
    """The weights, in steps of 0.01 and adding up to 1, with the best mean R² over the targets.

    `errors` is row × target × learner. `stated` weights stand unless the best halve their squared error:
    between labs, a smaller gain is mostly chance.
    """
    count = errors.shape[-1]
    bars = np.array(list(combinations(range(STEPS + count - 1), count - 1)), dtype=int)
    grid = (np.diff(bars, prepend=-1, append=STEPS + count - 1, axis=1) - 1) / STEPS
    scaled = (errors / np.maximum(measured.std(axis=0), 1e-12)[:, None]).reshape(-1, count)
    products = scaled.T @ scaled
    losses = (grid @ products * grid).sum(axis=1)
    return (
        grid[losses.argmin()] if stated is None or 2 * losses.min() < stated @ products @ stated else stated
    )


def stack_weights(errors: np.ndarray, measured: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each target, a linear model of the learners' predictions: its slopes and its intercept."""
    said = np.dstack([measured[..., None] + errors, np.ones_like(measured)])
    solved = np.array([np.linalg.lstsq(said[:, place], column)[0] for place, column in enumerate(measured.T)])
    return solved[:, :-1], solved[:, -1]
