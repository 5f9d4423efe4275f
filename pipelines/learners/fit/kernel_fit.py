"""Fitting a kernel's length scales and variances by stochastic gradient descent.

The caller owns the loss. It asks for a covariance matrix K, and hands back ∂loss/∂K; the chain rule from
there to the parameters is written out here. So the default model needs no torch, whose import
alone outlasts a small fit. The tests check it against finite differences.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pipelines.learners.kernels import CUSP_ROUNDING, Kernel, Shape, matern12, squared_distances

# Standard deviations of the normal priors on the logs of the factors by which a parameter leaves its start.
KIND_PRIOR = 1.0
FEATURE_PRIOR = 0.6
VARIANCE_PRIOR = 2.0
# Of the terms' total variance. Replicates that agree exactly would make the matrix singular.
LEAST_NOISE = 2e-4


class Adam:
    """Adam (Kingma and Ba 2015) on one array. Its rate falls to zero over the second half of the steps."""

    def __init__(self, start: np.ndarray, steps: int, rate: float = 0.1) -> None:
        self.value = start.astype(float)
        self._steps = steps
        self._rate = rate
        self._taken = 0
        self._first_moment = np.zeros_like(self.value)
        self._second_moment = np.zeros_like(self.value)

    def step(self, gradient: np.ndarray) -> None:
        rate = self._rate * min(1, 2 * (1 - self._taken / self._steps))
        self._taken += 1
        self._first_moment += 0.15 * (gradient - self._first_moment)
        self._second_moment += 0.02 * (gradient**2 - self._second_moment)
        first_moment = self._first_moment / (1 - 0.85**self._taken)
        second_moment = self._second_moment / (1 - 0.98**self._taken)
        self.value -= rate * first_moment / (np.sqrt(second_moment) + 1e-8)


def isotropic_scales(x: np.ndarray, used: np.ndarray | float = 1.0) -> np.ndarray:
    """Equal inverse length scales for the `used` features, that put two typical rows about one apart."""
    mean_squared_distance = 2 * (x.var(axis=0) * used).sum()
    return np.ones(x.shape[1]) * used / np.sqrt(mean_squared_distance + 1)


class KernelGradient(NamedTuple):
    """A loss's derivatives by the logs of a kernel's parameters."""

    inverse_length_scales: np.ndarray  # (terms, features)
    variances: np.ndarray  # (terms,)
    offset: float
    noise: float


class _EvaluatedTerm(NamedTuple):
    z: np.ndarray  # the rows, in length scales
    correlation: np.ndarray
    slope: np.ndarray | None  # of the correlation by the squared distance; None for a linear term


class DifferentiableCovariance:
    """A kernel's covariance among rows (..., rows, features), in their precision, and its chain rule."""

    def __init__(self, kernel: Kernel, x: np.ndarray) -> None:
        self._kernel = kernel
        self._terms = [
            _evaluate(term.shape, x * term.inverse_length_scales.astype(x.dtype)) for term in kernel.terms
        ]
        self.matrix = kernel.offset + kernel.noise * np.eye(x.shape[-2], dtype=x.dtype)
        for term, evaluated in zip(kernel.terms, self._terms, strict=True):
            self.matrix = self.matrix + float(term.variance) * evaluated.correlation

    def gradient(self, by_entry: np.ndarray) -> KernelGradient:
        """The gradient of a loss, given its derivative by each entry of `matrix`, which is symmetric."""
        kernel = self._kernel
        variances = np.array([term.variance for term in kernel.terms])
        by_scales = [_by_log_inverse_length_scales(term, by_entry) for term in self._terms]
        by_variances = [np.vdot(by_entry, term.correlation) for term in self._terms]
        return KernelGradient(
            inverse_length_scales=variances[:, None] * by_scales,
            variances=variances * by_variances,
            offset=kernel.offset * float(by_entry.sum()),
            noise=kernel.noise * float(by_entry.diagonal(0, -1, -2).sum()),
        )


def _evaluate(shape: Shape, z: np.ndarray) -> _EvaluatedTerm:
    if shape == "linear":
        return _EvaluatedTerm(z, z @ z.swapaxes(-1, -2), None)
    squared = squared_distances(z, z)
    if shape == "matern12":
        correlation = matern12(squared)
        return _EvaluatedTerm(z, correlation, -0.5 * correlation / np.sqrt(squared + CUSP_ROUNDING**2))
    if shape == "matern32":
        distance = np.sqrt(3 * squared)
        decay = np.exp(-distance)
        return _EvaluatedTerm(z, (1 + distance) * decay, -1.5 * decay)
    raise NotImplementedError(f"no gradient is written for a {shape} kernel")


def _by_log_inverse_length_scales(term: _EvaluatedTerm, by_entry: np.ndarray) -> np.ndarray:
    """With G = ∂loss/∂K: ∂loss/∂zᵢ is 2 Σⱼ Gᵢⱼ zⱼ if linear, and else 4 Σⱼ Gᵢⱼ slopeᵢⱼ (zᵢ − zⱼ)."""
    if term.slope is None:
        by_z = 2 * by_entry @ term.z
    else:
        by_squared_distance = by_entry * term.slope
        by_z = 4 * (by_squared_distance.sum(axis=-1, keepdims=True) * term.z - by_squared_distance @ term.z)
    return (by_z * term.z).reshape(-1, term.z.shape[-1]).sum(axis=0)


class KernelFit:
    """A kernel on its way from `start` to its most probable parameters, under log-normal priors.

    An inverse length scale is its start times two factors: one of its own, and one that it shares with all
    features of its kind. So a rare element, of which the data say little, gets the length scale that
    suits elements in general.

    Args:
        start: the first kernel, which is also the median of the priors.
        feature_kinds: (features,), a number from 0 for each feature's kind.
        steps: how often `step` will be called.
    """

    def __init__(self, start: Kernel, feature_kinds: np.ndarray, steps: int) -> None:
        terms = len(start.terms)
        self._start = start
        self._is_of_kind = np.eye(feature_kinds.max() + 1)[feature_kinds]  # (features, kinds)
        self._log_kind_factors = Adam(np.zeros((terms, self._is_of_kind.shape[1])), steps)
        self._log_feature_factors = Adam(np.zeros((terms, len(feature_kinds))), steps)
        self._log_variance_factors = Adam(np.zeros(terms), steps, rate=0.15)
        self._log_offset_factor = Adam(np.zeros(()), steps, rate=0.15)
        self._log_noise_factor = Adam(np.zeros(()), steps, rate=0.15)

    @property
    def kernel(self) -> Kernel:
        """The kernel after the steps so far."""
        start = self._start
        log_factors = self._log_kind_factors.value @ self._is_of_kind.T + self._log_feature_factors.value
        variance_factors = np.exp(self._log_variance_factors.value)
        terms = tuple(
            replace(
                term,
                inverse_length_scales=term.inverse_length_scales * np.exp(log_factors[index]),
                variance=float(term.variance * variance_factors[index]),
            )
            for index, term in enumerate(start.terms)
        )
        offset = start.offset * np.exp(self._log_offset_factor.value)
        noise = start.noise * np.exp(self._log_noise_factor.value)
        if noise:
            noise = max(noise, LEAST_NOISE * sum(term.variance for term in terms))
        return Kernel(terms, float(offset), float(noise))

    def step(self, gradient: KernelGradient) -> None:
        """Descend on the negative log posterior, given the gradient of the negative log likelihood."""
        _descend(self._log_kind_factors, gradient.inverse_length_scales @ self._is_of_kind, KIND_PRIOR)
        _descend(self._log_feature_factors, gradient.inverse_length_scales, FEATURE_PRIOR)
        _descend(self._log_variance_factors, gradient.variances, VARIANCE_PRIOR)
        _descend(self._log_offset_factor, gradient.offset, VARIANCE_PRIOR)
        _descend(self._log_noise_factor, gradient.noise, VARIANCE_PRIOR)


def _descend(parameter: Adam, gradient: np.ndarray | float, prior_deviation: float) -> None:
    parameter.step(gradient + parameter.value / prior_deviation**2)
