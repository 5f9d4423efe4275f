"""A Gaussian process that parts what all labs share from each lab's own response surface."""

import numpy as np
import pydantic
from scipy import linalg

from pipelines.columns import chunks
from pipelines.learners.base import Learner, Table
from pipelines.learners.descent import KernelSearch, even_weights
from pipelines.model.kernel import Kernel
from pipelines.model.predictors import KernelSum
from pipelines.splits import members, pieces


class Process(Learner):
    """k = k_shared(x, x′) + [same lab] · k_lab(x, x′). Only the shared part predicts."""

    steps: int = pydantic.Field(80, ge=1)
    batch: int = pydantic.Field(500, ge=10)  # rows in one step of the search for length scales
    exact_rows: int = pydantic.Field(5000, ge=1)  # with more rows than this, the process is sparse
    sparse_points: int = pydantic.Field(2000, ge=1)

    def uses(self, table: Table) -> list[np.ndarray]:
        """For each term of the shared kernel, the features in it."""
        return [np.ones(len(table.blocks), dtype=bool)]

    def fit(self, table: Table, seed: int) -> KernelSum:
        rng = np.random.default_rng([seed, len(self.uses(table))])
        shared, lab = self._search(table, rng)
        if len(table.x) <= max(self.exact_rows, self.sparse_points):
            return _exact(table, shared, lab)
        chances = table.weights(0.5) / len(table.x)
        return _sparse(
            table, shared, lab, table.x[rng.choice(len(table.x), self.sparse_points, False, chances)]
        )

    def _search(self, table: Table, rng: np.random.Generator) -> tuple[Kernel, Kernel]:
        x, y, groups = table.x.astype(np.float32), table.y.astype(np.float32), members(table.groups)
        shared, lab = (
            KernelSearch(start, table.blocks, self.steps) for start in _starts(table, self.uses(table))
        )
        # A few rows from many labs teach more about a new lab than many rows from a few.
        each = max(20, self.batch // len(groups))
        usable = sum(min(len(rows), each) for rows in groups)
        for _ in range(self.steps):
            rows = _draw(groups, each, self.batch, rng)
            same = table.groups[rows, None] == table.groups[rows]
            doubt = table.doubt[rows].astype(np.float32)
            covariance = shared.covariance(x[rows]) + same * (
                lab.covariance(x[rows]) + np.outer(doubt, doubt)
            )
            precision = _inverse(covariance)
            solved = precision @ y[rows]
            pull = (precision - solved @ solved.T / y.shape[1]) * (0.5 * usable / len(rows))
            shared.step(pull)
            lab.step(pull * same)
        return shared.kernel, lab.kernel


class AdditiveProcess(Process):
    """The same, with one more shared term in the numbers alone, and one in the categories and compositions.

    An effect of temperature then carries over to a catalyst that is unlike any other.
    """

    def uses(self, table: Table) -> list[np.ndarray]:
        numeric = table.blocks == 0
        return super().uses(table) + ([numeric, ~numeric] if numeric.any() and not numeric.all() else [])


def _starts(table: Table, uses: list[np.ndarray]) -> tuple[Kernel, Kernel]:
    weights = np.array([even_weights(table.x, used) for used in uses])
    shared = Kernel(("smooth",) * len(uses), weights, np.full(len(uses), 0.5 / len(uses)), 0.5, 0.0)
    return shared, Kernel(("smooth",), weights[:1], np.array([0.3]), 0.1, 0.05)


def _draw(groups: list[np.ndarray], each: int, count: int, rng: np.random.Generator) -> np.ndarray:
    rows: list[int] = []
    for place in rng.permutation(len(groups)):
        rows.extend(rng.permutation(groups[place])[:each])
        if len(rows) >= count:
            break
    return np.array(rows)


def _inverse(covariance: np.ndarray) -> np.ndarray:
    """Single precision is twice as fast, and serves unless the records have almost no noise."""
    root, failed = linalg.lapack.spotrf(covariance, lower=True)
    if failed:
        return np.linalg.inv(covariance.astype(float)).astype(np.float32)
    half = linalg.lapack.spotri(root, lower=True)[0]
    return half + np.tril(half, -1).T


def _own(table: Table, lab: Kernel, rows: np.ndarray) -> np.ndarray:
    return lab.among(table.x[rows]) + np.outer(table.doubt[rows], table.doubt[rows])


def _between(kernel: Kernel, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.concatenate([kernel.between(a[rows], b) for rows in chunks(len(a), 512)])


def _exact(table: Table, shared: Kernel, lab: Kernel) -> KernelSum:
    covariance = np.zeros((len(table.x), len(table.x)))
    for part in chunks(len(table.x), 256):  # the solver reads one triangle only
        covariance[part, : part.stop] = shared.between(table.x[part], table.x[: part.stop])
    for rows in members(table.groups):
        covariance[np.ix_(rows, rows)] += _own(table, lab, rows)
    factor = linalg.cho_factor(covariance.T, overwrite_a=True, check_finite=False)
    return KernelSum(
        shared, table.x, linalg.cho_solve(factor, table.y[:, : table.targets], check_finite=False)
    )


def _sparse(table: Table, shared: Kernel, lab: Kernel, points: np.ndarray) -> KernelSum:
    """Labs are tied together through `points` alone, and are exact within (PITC), so cost is linear in
    rows.
    """
    root = linalg.cholesky(_between(shared, points, points) + 1e-5 * np.eye(len(points)), lower=True)
    precision, projected = np.eye(len(points)), np.zeros((len(points), table.targets))
    parts = pieces(table.groups, 500)
    for batch in np.array_split(np.arange(len(parts)), min(len(parts), 1 + len(table.x) // 2000)):
        rows = np.concatenate([parts[place] for place in batch])
        basis = linalg.solve_triangular(root, _between(shared, table.x[rows], points).T, lower=True).T
        y, start = table.y[rows, : table.targets], 0
        for own in (parts[place] for place in batch):
            at, start = slice(start, start + len(own)), start + len(own)
            rest = shared.among(table.x[own]) - basis[at] @ basis[at].T + _own(table, lab, own)
            whiten = linalg.inv(linalg.cholesky(rest, lower=True), check_finite=False)
            basis[at], y[at] = whiten @ basis[at], whiten @ y[at]
        precision += basis.T @ basis
        projected += basis.T @ y
    weights = linalg.cho_solve(linalg.cho_factor(precision), projected)
    return KernelSum(shared, points, linalg.solve_triangular(root.T, weights))
