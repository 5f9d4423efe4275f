"""Fitting a kernel's length scales and variances by stochastic descent on a marginal likelihood."""

import numpy as np

from pipelines.model.kernel import Kernel, correlation_with_slope, squared_distances


class Adam:
    """Adam on one array, with a rate that falls to zero over the second half of the steps."""

    def __init__(self, start: np.ndarray, steps: int, rate: float = 0.1) -> None:
        self.value = start.astype(float)
        self._steps, self._rate, self._taken = steps, rate, 0
        self._mean, self._square = np.zeros_like(self.value), np.zeros_like(self.value)

    def step(self, gradient: np.ndarray) -> None:
        rate = self._rate * min(1, 2 * (1 - self._taken / self._steps))
        self._taken += 1
        self._mean += 0.15 * (gradient - self._mean)
        self._square += 0.02 * (gradient**2 - self._square)
        mean, square = self._mean / (1 - 0.85**self._taken), self._square / (1 - 0.98**self._taken)
        self.value -= rate * mean / (np.sqrt(square) + 1e-8)


def even_weights(x: np.ndarray, used: np.ndarray | float = 1.0) -> np.ndarray:
    """Weights on the `used` features that put two typical rows one length scale apart."""
    return np.ones(x.shape[1]) * used / np.sqrt(2 * (x.var(axis=0) * used).sum() + 1)


class KernelSearch:
    """A kernel on its way from `start`, which is also the centre of its log-normal prior.

    Features of one block share a factor on their weights. So a rare element, of which the data say little,
    gets the length scale that suits elements in general.
    """

    def __init__(self, start: Kernel, blocks: np.ndarray, steps: int, freedom: float = 1.0) -> None:
        self._start, self._blocks = start, np.eye(blocks.max() + 1)[blocks]
        self._by_block = Adam(np.zeros((len(start.shapes), self._blocks.shape[1])), steps)
        self._by_feature = Adam(np.zeros_like(start.weights), steps)
        self._by_variance = Adam(np.zeros(len(start.shapes) + 2), steps, rate=0.15)
        self._prior_variances = np.square(freedom * np.array([1.0, 0.6, 2.0]))
        self._terms: list[tuple[np.ndarray, np.ndarray, np.ndarray | None]] = []

    @property
    def kernel(self) -> Kernel:
        start, factors = self._start, np.exp(self._by_variance.value)
        weights = start.weights * np.exp(self._by_block.value @ self._blocks.T + self._by_feature.value)
        variances = start.variances * factors[:-2]
        # Replicates that agree exactly would drive the noise to zero, and the matrix to singularity.
        noise = max(start.noise * factors[-1], 2e-4 * variances.sum()) if start.noise else 0.0
        return Kernel(start.shapes, weights, variances, float(start.offset * factors[-2]), float(noise))

    def covariance(self, x: np.ndarray) -> np.ndarray:
        """Among these rows, in their precision. What `step` needs is kept."""
        kernel, self._terms = self.kernel, []
        total = kernel.offset + kernel.noise * np.eye(x.shape[-2], dtype=x.dtype)
        for shape, weights, variance in zip(kernel.shapes, kernel.weights, kernel.variances, strict=True):
            z = x * weights.astype(x.dtype)
            near, slope = (
                (z @ z.swapaxes(-1, -2), None)
                if shape == "linear"
                else correlation_with_slope(shape, squared_distances(z, z))
            )
            self._terms.append((z, near, slope))
            total = total + float(variance) * near
        return total

    def step(self, pull: np.ndarray) -> None:
        """Move downhill, given the loss's derivative by each entry of the last covariance."""
        kernel = self.kernel
        by_weight = kernel.variances[:, None] * [
            _by_log_weight(pull, z, slope) for z, _, slope in self._terms
        ]
        sums = [np.vdot(pull, near) for _, near, _ in self._terms] + [
            pull.sum(),
            pull.diagonal(0, -1, -2).sum(),
        ]
        gradients = (
            by_weight @ self._blocks,
            by_weight,
            np.array([*kernel.variances, kernel.offset, kernel.noise]) * sums,
        )
        parts = self._by_block, self._by_feature, self._by_variance
        for part, gradient, prior in zip(parts, gradients, self._prior_variances, strict=True):
            part.step(gradient + part.value / prior)


def _by_log_weight(pull: np.ndarray, z: np.ndarray, slope: np.ndarray | None) -> np.ndarray:
    if slope is None:
        by_z = 2 * pull @ z
    else:
        pairs = pull * slope
        by_z = 4 * (pairs.sum(axis=-1, keepdims=True) * z - pairs @ z)
    return (by_z * z).reshape(-1, z.shape[-1]).sum(axis=0)
