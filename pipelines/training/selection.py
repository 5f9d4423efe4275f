"""Choosing features, on training rows alone."""

import warnings
from typing import Literal

import numpy as np
import pydantic

from pipelines.learners.base import Learner, Table
from pipelines.splits import Fold, group_folds
from schemas.study import Declared

MOST_ROWS = 1500  # for mutual information
SWEEP_TREES = 20


class Selection(Declared):
    # mrmr: rank by relevance less redundancy, and drop near-copies. rfe: rank by recursive elimination.
    # Both then keep the best number of features. lasso: keep those with a coefficient.
    method: Literal["mrmr", "lasso", "rfe"]
    correlation: float = pydantic.Field(0.9, gt=0, le=1)
    sweep: int = pydantic.Field(12, ge=1)  # how many numbers of features are tried
    folds: int = pydantic.Field(4, ge=2)

    def choose(self, table: Table, learner: Learner, seed: int) -> np.ndarray:
        """The columns to keep, the best first. With too few groups for folds, all of them."""
        varied, folds = _varied(table), group_folds(table.groups, self.folds, seed)
        if len(folds) < self.folds or len(varied) < 2:
            return np.arange(table.x.shape[1])
        if self.method == "lasso":
            return varied[_lasso(table.x[:, varied], table.y[:, : table.targets], folds)]
        order = self.rank(table, seed)
        errors = sweep(table, order, learner, folds, self.sweep, seed)
        return order[: min(errors, key=errors.__getitem__)]

    def rank(self, table: Table, seed: int) -> np.ndarray:
        varied = _varied(table)
        x, y = table.x[:, varied], table.y[:, : table.targets]
        return varied[_mrmr(x, y, self.correlation, seed) if self.method == "mrmr" else _rfe(x, y, seed)]


def _varied(table: Table) -> np.ndarray:
    return np.flatnonzero(np.ptp(table.x, axis=0) > 0)


def sweep(
    table: Table, order: np.ndarray, learner: Learner, folds: list[Fold], steps: int, seed: int
) -> dict[int, float]:
    """The held-out squared error with the first K features. Small values of K lie closer together."""
    counts = np.geomspace(1, len(order), steps) if steps < len(order) else np.arange(len(order)) + 1
    if learner.averages_trees:
        learner = learner.model_copy(update={"n_estimators": SWEEP_TREES})

    def error(count: int, fold: Fold) -> float:
        narrow = table.narrowed(order[:count])
        said = learner.fit(narrow[fold[0]], seed).predict(narrow.x[fold[1]])[0]
        return float(np.square(said - table.y[fold[1], : table.targets]).sum())

    return {count: sum(error(count, fold) for fold in folds) for count in sorted(set(map(round, counts)))}


def _mrmr(x: np.ndarray, y: np.ndarray, limit: float, seed: int) -> np.ndarray:
    """Relevance is mutual information, as the correlation that would give it, so that it meets redundancy
    on one scale."""
    from sklearn.feature_selection import mutual_info_regression

    rows = np.random.default_rng(seed).permutation(len(x))[:MOST_ROWS]
    information = [mutual_info_regression(x[rows], column, random_state=seed) for column in y[rows].T]
    linear = np.abs(np.nan_to_num(np.corrcoef(x, y, rowvar=False)))
    count = x.shape[1]
    relevance = np.maximum(np.sqrt(-np.expm1(-2 * np.array(information))), linear[count:, :count]).mean(
        axis=0
    )
    order, left = [], np.arange(count)  # type: ignore[var-annotated]
    while len(left):
        redundancy = linear[np.ix_(left, order)].mean(axis=1) if order else 0
        order.append(left[np.argmax(relevance[left] - redundancy)])
        left = left[(left != order[-1]) & (linear[left, order[-1]] <= limit)]
    return np.array(order)


def _rfe(x: np.ndarray, y: np.ndarray, seed: int) -> np.ndarray:
    from sklearn.ensemble import RandomForestRegressor
    from sklearn.feature_selection import RFE

    forest = RandomForestRegressor(SWEEP_TREES, max_features=0.33, min_samples_leaf=2, random_state=seed)
    ranks = RFE(forest, n_features_to_select=1, step=max(x.shape[1] // 15, 1)).fit(x, y.squeeze()).ranking_
    return np.argsort(ranks, kind="stable")


def _lasso(x: np.ndarray, y: np.ndarray, folds: list[Fold]) -> np.ndarray:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.linear_model import LassoCV

    standard = (x - x.mean(axis=0)) / x.std(axis=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        sizes = np.abs([LassoCV(alphas=30, eps=0.01, cv=folds).fit(standard, one).coef_ for one in y.T]).max(
            axis=0
        )
    return np.argsort(-sizes, kind="stable")[: max(np.count_nonzero(sizes), 1)]
