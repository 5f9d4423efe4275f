"""Ways to part rows. Those without groups let labs cross a split, and are for published protocols."""

from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from pipelines.groups import rows_by_group

STRATA = 10


class Fold(NamedTuple):
    """Row numbers, as scikit-learn's splitters yield them."""

    train: np.ndarray
    test: np.ndarray


def group_folds(groups: np.ndarray, count: int, seed: int = 0) -> list[Fold]:
    """Folds of whole groups, with about as many rows in each. With few groups, one fold per group.

    scikit-learn's `GroupKFold` either balances the folds or shuffles them. This does both: it places large
    groups first, after a jitter on their sizes that makes each seed a different partition.
    """
    members = rows_by_group(groups)
    jitter = np.random.default_rng(seed).uniform(0.5, 1.5, len(members))
    priority = np.array([len(rows) for rows in members]) * jitter
    fold_sizes = np.zeros(min(count, len(members)))
    fold_of_row = np.zeros(len(groups), dtype=int)
    for group in np.argsort(-priority):
        smallest = fold_sizes.argmin()
        fold_of_row[members[group]] = smallest
        fold_sizes[smallest] += len(members[group])
    is_held_out = [fold_of_row == fold for fold in np.unique(fold_of_row)]
    return [Fold(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in is_held_out]


def random_folds(rows: int, count: int, seed: int = 0) -> list[Fold]:
    """Folds of single rows."""
    from sklearn.model_selection import KFold

    return [Fold(*fold) for fold in KFold(count, shuffle=True, random_state=seed).split(np.arange(rows))]


def stratified_folds(
    y: np.ndarray, count: int, seed: int = 0, groups: np.ndarray | None = None
) -> list[Fold]:
    """The OCM paper's CVSR: folds that are alike in a target's deciles, as far as whole groups allow."""
    from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

    if groups is None:
        splitter = StratifiedKFold(count, shuffle=True, random_state=seed)
    else:
        count = min(count, len(set(groups)))
        splitter = StratifiedGroupKFold(count, shuffle=True, random_state=seed)
    ranks = np.argsort(np.argsort(y, kind="stable"))
    strata = ranks * np.clip(len(y) // count, 1, STRATA) // len(y)
    return [Fold(train, test) for train, test in splitter.split(y, strata, groups) if len(test)]


def repeated_splits(groups: np.ndarray, repeats: int, seed: int = 0) -> list[Fold]:
    """Independent 9:1 splits of whole groups."""
    folds = min(10, len(set(groups)))
    return [group_folds(groups, 10, seed + repeat)[repeat % folds] for repeat in range(repeats)]


def spxy(x: np.ndarray, y: np.ndarray, held_out: int) -> Fold:
    """Train on the rows that lie farthest apart in inputs and targets together (Kennard and Stone's rule).

    The rows held out are then the easiest, so their score flatters.
    """
    distances = _relative_distances(x) + _relative_distances(y)
    chosen = list(np.unravel_index(np.argmax(distances), distances.shape))
    while len(chosen) < len(x) - held_out:
        to_nearest_chosen = distances[chosen].min(axis=0)
        to_nearest_chosen[chosen] = -1
        chosen.append(to_nearest_chosen.argmax())
    return Fold(np.sort(chosen), np.setdiff1d(np.arange(len(x)), chosen))


def _relative_distances(values: np.ndarray) -> np.ndarray:
    """Between standardized rows, as a share of the greatest."""
    standardized = (values - values.mean(axis=0)) / (values.std(axis=0) + 1e-12)
    distances = cdist(standardized, standardized)
    return distances / max(distances.max(), 1e-12)
