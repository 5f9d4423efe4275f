"""Ways to part rows. Only `random_folds` lets a group cross a split, and it is for published protocols."""

import numpy as np

Fold = tuple[np.ndarray, np.ndarray]  # the rows to train on, and the rows held out


def members(groups: np.ndarray) -> list[np.ndarray]:
    """The rows of each group."""
    _, codes, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    return np.split(np.argsort(codes, kind="stable"), np.cumsum(sizes)[:-1])


def pieces(groups: np.ndarray, most: int) -> list[np.ndarray]:
    """The rows of each group, with large groups cut up so that their covariance stays cheap to invert."""
    return [piece for rows in members(groups) for piece in np.array_split(rows, -(-len(rows) // most))]


def group_folds(groups: np.ndarray, count: int, seed: int = 0) -> list[Fold]:
    """Folds of whole groups, with about as many rows in each. With few groups, one fold per group."""
    rng, parts = np.random.default_rng(seed), members(groups)
    # Placing large groups first balances the folds. The jitter makes each seed a different partition.
    priority = np.array([len(rows) for rows in parts]) * rng.uniform(0.5, 1.5, len(parts))
    sizes, fold = np.zeros(min(count, len(parts))), np.zeros(len(groups), dtype=int)
    for rows in (parts[place] for place in np.argsort(-priority)):
        fold[rows] = sizes.argmin()
        sizes[sizes.argmin()] += len(rows)
    return _folds(fold)


def random_folds(rows: int, count: int, seed: int = 0) -> list[Fold]:
    return _folds(np.random.default_rng(seed).permutation(rows) % count)


def _folds(fold: np.ndarray) -> list[Fold]:
    return [(np.flatnonzero(fold != held), np.flatnonzero(fold == held)) for held in np.unique(fold)]
