"""Learners that predict from the distance to training rows."""

from typing import ClassVar, Literal

import numpy as np
import pydantic

from pipelines.learners.base import Learner, Span, Table
from pipelines.model.kernel import Kernel
from pipelines.model.predictors import KernelSum, Neighbours
from schemas.errors import CatalitError

MOST_ROWS = 15_000  # a kernel method's memory grows with their square


class Knn(Learner):
    space: ClassVar[dict[str, Span]] = {"n_neighbors": Span(1, 15), "p": Span(1, 3)}
    n_neighbors: int = pydantic.Field(5, ge=1)
    p: int = pydantic.Field(2, ge=1)  # of the Minkowski distance
    weights: Literal["uniform", "distance"] = "distance"

    def fit(self, table: Table, seed: int) -> Neighbours:
        count = min(self.n_neighbors, len(table.x))
        return Neighbours(table.x, table.y[:, : table.targets], count, self.p, self.weights == "distance")


class _Radial(Learner):
    """A Gaussian kernel on standardized features."""

    gamma: float = pydantic.Field(0.1, gt=0)

    def solve(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """Each row's coefficient for each target, and then a row of intercepts."""
        raise NotImplementedError

    def fit(self, table: Table, seed: int) -> KernelSum:
        if len(table.x) > MOST_ROWS:
            raise CatalitError(f"kernel_ridge and svr take at most {MOST_ROWS:,} records; use a process")
        spread = np.where(np.ptp(table.x, axis=0) > 0, table.x.std(axis=0), np.inf)
        solved = self.solve(table.x / spread, table.y[:, : table.targets])
        kernel = Kernel(("gaussian",), np.sqrt(self.gamma) / spread[None], np.ones(1), 0.0, 0.0)
        return KernelSum(kernel, table.x, solved[:-1], solved[-1])


class KernelRidge(_Radial):
    space: ClassVar[dict[str, Span]] = {
        "alpha": Span(1e-4, 3.0, log=True),
        "gamma": Span(3e-3, 1.0, log=True),
    }
    alpha: float = pydantic.Field(0.06, gt=0)

    def solve(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        from sklearn import kernel_ridge

        fitted = kernel_ridge.KernelRidge(kernel="rbf", **self.settings).fit(x, y)
        return np.vstack([fitted.dual_coef_, np.zeros(y.shape[1])])


class Svr(_Radial):
    space: ClassVar[dict[str, Span]] = {"c": Span(0.3, 100.0, log=True), "gamma": Span(3e-3, 1.0, log=True)}
    c: float = pydantic.Field(10.0, gt=0)
    epsilon: float = pydantic.Field(0.05, ge=0)

    def solve(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        from sklearn.svm import SVR

        solved = np.zeros((len(x) + 1, y.shape[1]))
        for place, column in enumerate(y.T):
            fitted = SVR(C=self.c, epsilon=self.epsilon, gamma=self.gamma).fit(x, column)
            solved[fitted.support_, place], solved[-1, place] = fitted.dual_coef_[0], fitted.intercept_[0]
        return solved
