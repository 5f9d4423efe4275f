"""Ways to part rows. Without groups they let labs cross a split, which is for published protocols."""

import numpy as np
from scipy.spatial.distance import cdist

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


def stratified_folds(
    y: np.ndarray, count: int, seed: int = 0, groups: np.ndarray | None = None
) -> list[Fold]:
    """CVSR: folds that are alike in the deciles of a target. With groups, as far as whole groups allow."""
    from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

    count = count if groups is None else min(count, len(set(groups)))
    bands = np.argsort(np.argsort(y, kind="stable")) * min(max(len(y) // count, 1), 10) // len(y)
    splitter = (StratifiedKFold if groups is None else StratifiedGroupKFold)(
        count, shuffle=True, random_state=seed
    )
    return [fold for fold in splitter.split(y, bands, groups) if len(fold[1])]


def repeated_splits(groups: np.ndarray, repeats: int, seed: int = 0) -> list[Fold]:
    """Independent 9:1 splits of whole groups."""
    return [
        group_folds(groups, 10, seed + repeat)[repeat % min(10, len(set(groups)))]
        for repeat in range(repeats)
    ]


def spxy(x: np.ndarray, y: np.ndarray, held: int) -> Fold:
    """Train on the rows that lie farthest apart in inputs and targets together (Kennard and Stone's rule).

    The rows held out are then the easiest, so their score flatters.
    """
    distances = [cdist(*[(part - part.mean(axis=0)) / (part.std(axis=0) + 1e-12)] * 2) for part in (x, y)]
    joint = sum(table / max(table.max(), 1e-12) for table in distances)
    chosen = list(np.unravel_index(np.argmax(joint), (len(x), len(x))))
    while len(chosen) < len(x) - held:
        nearest = np.min(joint[chosen], axis=0)  # type: ignore[index]
        nearest[chosen] = -1
        chosen.append(nearest.argmax())
    return np.sort(chosen), np.setdiff1d(np.arange(len(x)), chosen)


def _folds(fold: np.ndarray) -> list[Fold]:
    return [(np.flatnonzero(fold != held), np.flatnonzero(fold == held)) for held in np.unique(fold)]
