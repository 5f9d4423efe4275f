"""A Gaussian process that parts what all labs share from each lab's own response surface."""

from typing import NamedTuple

import numpy as np
import pydantic
from scipy import linalg

from pipelines.columns import chunks
from pipelines.groups import rows_by_group, rows_by_group_in_pieces
from pipelines.learners.fit.kernel_fit import DifferentiableCovariance, KernelFit, isotropic_scales
from pipelines.learners.fit.learner import DesignMatrix, Learner
from pipelines.learners.kernels import Kernel, KernelTerm
from pipelines.learners.predictors import KernelExpansion

FEWEST_ROWS_PER_LAB = 20  # in a minibatch, of a lab that has as many
MOST_ROWS_PER_BLOCK = 500  # of the sparse process


class LabKernels(NamedTuple):
    """k(x, x′) = shared(x, x′) + [same lab] · lab(x, x′)."""

    shared: Kernel
    lab: Kernel


class LabGaussianProcess(Learner):
    """y = f(x) + g_lab(x) + noise, where f and each lab's g are independent Gaussian processes.

    It predicts the posterior mean of f, which is the best guess for a lab that it has not seen. The kernels
    maximize the marginal likelihood of minibatches of whole labs.
    """

    steps: int = pydantic.Field(80, ge=1)
    batch: int = pydantic.Field(500, ge=10)  # rows in one step
    exact_rows: int = pydantic.Field(5000, ge=1)  # with more rows than this, the process is sparse
    sparse_points: int = pydantic.Field(2000, ge=1)

    def features_by_term(self, design: DesignMatrix) -> list[np.ndarray]:
        """For each term of the shared kernel, a mask of the features in it."""
        return [np.ones(len(design.feature_kinds), dtype=bool)]

    def fit(self, design: DesignMatrix, seed: int) -> KernelExpansion:
        rng = np.random.default_rng([seed, len(self.features_by_term(design))])
        kernels = self._fit_kernels(design, rng)
        if len(design) <= max(self.exact_rows, self.sparse_points):
            return exact_posterior_mean(design, kernels)
        chances = design.sample_weights(balance=0.5) / len(design)
        inducing_rows = rng.choice(len(design), self.sparse_points, replace=False, p=chances)
        return sparse_posterior_mean(design, kernels, design.x[inducing_rows])

    def _starting_kernels(self, design: DesignMatrix) -> LabKernels:
        scales = [isotropic_scales(design.x, used) for used in self.features_by_term(design)]
        terms = tuple(KernelTerm("matern32", scale, 0.5 / len(scales)) for scale in scales)
        return LabKernels(
            shared=Kernel(terms, offset=0.5, noise=0.0),
            lab=Kernel((KernelTerm("matern32", scales[0], 0.3),), offset=0.1, noise=0.05),
        )

    def _fit_kernels(self, design: DesignMatrix, rng: np.random.Generator) -> LabKernels:
        x = design.x.astype(np.float32)
        y = design.outcomes.astype(np.float32)
        basis_bias = design.basis_bias.astype(np.float32)
        start = self._starting_kernels(design)
        shared_fit = KernelFit(start.shared, design.feature_kinds, self.steps)
        lab_fit = KernelFit(start.lab, design.feature_kinds, self.steps)

        # A few rows from many labs teach more about a new lab than many rows from a few.
        labs = rows_by_group(design.groups)
        rows_per_lab = max(FEWEST_ROWS_PER_LAB, self.batch // len(labs))
        effective_rows = sum(min(len(rows), rows_per_lab) for rows in labs)
        for _ in range(self.steps):
            rows = _minibatch(labs, rows_per_lab, self.batch, rng)
            same_lab = design.groups[rows, None] == design.groups[rows]
            shared = DifferentiableCovariance(shared_fit.kernel, x[rows])
            lab = DifferentiableCovariance(lab_fit.kernel, x[rows])
            within_labs = lab.matrix + np.outer(basis_bias[rows], basis_bias[rows])
            by_entry = likelihood_gradient(shared.matrix + same_lab * within_labs, y[rows])
            by_entry *= effective_rows / len(rows)
            shared_fit.step(shared.gradient(by_entry))
            lab_fit.step(lab.gradient(by_entry * same_lab))
        return LabKernels(shared_fit.kernel, lab_fit.kernel)


class AdditiveLabGaussianProcess(LabGaussianProcess):
    """With one more shared term in the numbers alone, and one in the categories and compositions.

    An effect of temperature then carries over to a catalyst that is unlike any other.
    """

    def features_by_term(self, design: DesignMatrix) -> list[np.ndarray]:
        everything = super().features_by_term(design)
        is_number = design.feature_kinds == 0
        if is_number.all() or not is_number.any():
            return everything
        return [*everything, is_number, ~is_number]


def _minibatch(labs: list[np.ndarray], rows_per_lab: int, size: int, rng: np.random.Generator) -> np.ndarray:
    """Random rows of random labs, until there are `size` of them."""
    rows: list[int] = []
    for lab in rng.permutation(len(labs)):
        rows.extend(rng.permutation(labs[lab])[:rows_per_lab])
        if len(rows) >= size:
            break
    return np.array(rows)


def likelihood_gradient(covariance: np.ndarray, y: np.ndarray) -> np.ndarray:
    """∂/∂K of the negative log marginal likelihood, ½ (K⁻¹ − ααᵀ) with α = K⁻¹y, over y's columns."""
    precision = _inverse(covariance)
    alpha = precision @ y
    return 0.5 * (precision - alpha @ alpha.T / y.shape[1])


def _inverse(covariance: np.ndarray) -> np.ndarray:
    """Single precision is twice as fast, and serves unless the records have almost no noise."""
    cholesky, failed = linalg.lapack.spotrf(covariance, lower=True)
    if failed:
        return np.linalg.inv(covariance.astype(float)).astype(np.float32)
    lower = linalg.lapack.spotri(cholesky, lower=True)[0]
    return lower + np.tril(lower, -1).T


def _within_lab(design: DesignMatrix, kernels: LabKernels, rows: np.ndarray) -> np.ndarray:
    """What the rows of one lab share besides the shared kernel."""
    bias = design.basis_bias[rows]
    return kernels.lab.covariance(design.x[rows]) + np.outer(bias, bias)


def _cross_covariance(kernel: Kernel, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.concatenate([kernel.cross_covariance(a[rows], b) for rows in chunks(len(a), 512)])


def exact_posterior_mean(design: DesignMatrix, kernels: LabKernels) -> KernelExpansion:
    """E[f(x)] = shared(x, X) K⁻¹ y, where K is the full covariance of the training rows."""
    x = design.x
    lower = np.zeros((len(x), len(x)))  # the solver reads one triangle only
    for rows in chunks(len(x), 256):
        lower[rows, : rows.stop] = kernels.shared.cross_covariance(x[rows], x[: rows.stop])
    for lab in rows_by_group(design.groups):
        lower[np.ix_(lab, lab)] += _within_lab(design, kernels, lab)
    cholesky = linalg.cho_factor(lower.T, overwrite_a=True, check_finite=False)
    return KernelExpansion(kernels.shared, x, linalg.cho_solve(cholesky, design.y, check_finite=False))


def sparse_posterior_mean(design: DesignMatrix, kernels: LabKernels, inducing: np.ndarray) -> KernelExpansion:
    """The partially independent training conditional (PITC), whose cost is linear in the rows.

    Labs are tied together through the `inducing` points Z alone, and the covariance within a lab is exact.
    With LLᵀ = shared(Z, Z) and Φ = shared(X, Z) L⁻ᵀ, it is the regression y = Φw + ε with w ~ N(0, I), where
    ε has the covariance K − ΦΦᵀ within each lab. See Quiñonero-Candela and Rasmussen, JMLR 6 (2005) 1939.
    """
    identity = np.eye(len(inducing))
    among_inducing = _cross_covariance(kernels.shared, inducing, inducing) + 1e-5 * identity
    inducing_cholesky = linalg.cholesky(among_inducing, lower=True)

    precision = identity.copy()
    projected_targets = np.zeros((len(inducing), design.y.shape[1]))
    blocks = rows_by_group_in_pieces(design.groups, MOST_ROWS_PER_BLOCK)
    # Small labs are projected together, since one large product is much faster than many thin ones.
    for batch in np.array_split(np.arange(len(blocks)), min(len(blocks), 1 + len(design) // 2000)):
        rows = np.concatenate([blocks[index] for index in batch])
        to_inducing = _cross_covariance(kernels.shared, design.x[rows], inducing)
        basis = linalg.solve_triangular(inducing_cholesky, to_inducing.T, lower=True).T
        y = design.y[rows]
        start = 0
        for block in (blocks[index] for index in batch):
            part = slice(start, start + len(block))
            start = part.stop
            unexplained = kernels.shared.covariance(design.x[block]) - basis[part] @ basis[part].T
            noise = unexplained + _within_lab(design, kernels, block)
            whitening = linalg.inv(linalg.cholesky(noise, lower=True), check_finite=False)
            basis[part] = whitening @ basis[part]
            y[part] = whitening @ y[part]
        precision += basis.T @ basis
        projected_targets += basis.T @ y

    weights = linalg.cho_solve(linalg.cho_factor(precision), projected_targets)
    return KernelExpansion(kernels.shared, inducing, linalg.solve_triangular(inducing_cholesky.T, weights))
