"""How one lab departs from the literature. It gives the interval, and carries own runs to new conditions.

On the link's scale, a lab's residuals r = measured − expected are a Student-t process (Shah, Wilson and
Ghahramani, AISTATS 2014): a Gaussian process whose overall size differs from lab to lab.

    r | τ ~ N(0, τ K),   τ ~ inverse gamma(ν/2, ν/2),   K(x, x′) = s(x) s(x′) k(x, x′) + u(x) · u(x′)

Here k is a kernel with an offset and noise, s is the `ErrorScale`, and u are the rows' loadings. Given n
runs of the lab with covariance K and residuals r, a new measurement with covariances k* to them is Student-t
with ν + n degrees of freedom:

    centre = expected + k*ᵀ K⁻¹ r,   scale² = (ν + rᵀ K⁻¹ r) / (ν + n) · (K** − k*ᵀ K⁻¹ k*)

With no runs that is the prior, for a lab that the model has never seen. The interval is the centre ± the t
quantile times the scale, times a calibration factor that makes it cover held-out labs as often as it says.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg
from scipy.special import stdtrit

from pipelines.learners.kernels import Kernel
from pipelines.uncertainty.residuals import REMOTENESS, ResidualInputs

COVERAGE = 0.9
DEGREES_OF_FREEDOM = 6  # ν: the lower, the more labs differ in the size of their errors
RUN_BANDS = (1, 4)  # intervals are calibrated apart for no own runs, for 1 to 3, and for more


def t_quantile(runs: np.ndarray | int) -> np.ndarray:
    """The interval's half-width after so many own runs, in scales and before calibration."""
    return stdtrit(DEGREES_OF_FREEDOM + runs, (1 + COVERAGE) / 2)


class Interval(NamedTuple):
    """On the link's scale, each (rows,)."""

    centre: np.ndarray
    half_width: np.ndarray


@dataclass(frozen=True)
class OwnRuns:
    """One lab's measurements of one target. Those that the model was trained on come first."""

    inputs: ResidualInputs
    measured: np.ndarray  # (runs,), on the link's scale
    was_trained_on: np.ndarray  # (runs,)


@dataclass(frozen=True)
class ErrorScale:
    """s(x), log-linear in the scale features within their training range.

    Farther from the data than any training row was, it grows towards `far_scale`.
    """

    intercept: float
    slopes: np.ndarray  # (SCALE_FEATURES,)
    least: np.ndarray  # (SCALE_FEATURES,), in training
    greatest: np.ndarray
    far_scale: float

    def __call__(self, scale_features: np.ndarray) -> np.ndarray:
        within_range = np.exp(self.intercept + scale_features.clip(self.least, self.greatest) @ self.slopes)
        excess_distance = np.maximum(np.expm1(scale_features[:, REMOTENESS] - self.greatest[REMOTENESS]), 0)
        far_share = -np.expm1(-(excess_distance**2))
        return np.sqrt(within_range**2 + far_share * self.far_scale**2)


@dataclass(frozen=True)
class AdditiveEffect:
    """For a target with a root link, a second Gaussian process on the residuals in the target's own units.

    It serves where labs differ by adding, and not by multiplying. It moves the centre, and not the width.
    """

    kernel: Kernel
    share: float  # of the centre

    def coefficients(self, runs: OwnRuns) -> np.ndarray:
        residuals = runs.measured**2 - np.maximum(runs.inputs.expected, 0) ** 2
        return linalg.solve(self.kernel.covariance(runs.inputs.coordinates), residuals, assume_a="pos")

    def blend(
        self, centre: np.ndarray, rows: ResidualInputs, runs: OwnRuns, coefficients: np.ndarray
    ) -> np.ndarray:
        """The centre on the root's scale, with this process's share mixed in."""
        shift = self.kernel.cross_covariance(rows.coordinates, runs.inputs.coordinates) @ coefficients
        additive = np.maximum(np.maximum(rows.expected, 0) ** 2 + shift, 0)
        return np.sqrt(self.share * additive + (1 - self.share) * np.maximum(centre, 0) ** 2)


@dataclass(frozen=True)
class LabEffect:
    """The prior of the module's process, for one target."""

    kernel: Kernel
    scale: ErrorScale
    calibration: np.ndarray  # a factor on the width for each band of RUN_BANDS, and first for no runs
    additive: AdditiveEffect | None = None

    def covariance(self, rows: ResidualInputs) -> np.ndarray:
        """K among measurements in one lab, (rows, rows)."""
        scale = self.scale(rows.scale_features)
        loadings = rows.loadings
        return np.outer(scale, scale) * self.kernel.covariance(rows.coordinates) + loadings @ loadings.T

    def cross_covariance(self, a: ResidualInputs, b: ResidualInputs) -> np.ndarray:
        """K between two sets of measurements in one lab, (rows of a, rows of b)."""
        scales = np.outer(self.scale(a.scale_features), self.scale(b.scale_features))
        return scales * self.kernel.cross_covariance(a.coordinates, b.coordinates) + a.loadings @ b.loadings.T

    def variance(self, rows: ResidualInputs) -> np.ndarray:
        """The diagonal of `covariance`, (rows,)."""
        from_kernel = self.scale(rows.scale_features) ** 2 * self.kernel.variance(rows.coordinates)
        return from_kernel + np.square(rows.loadings).sum(axis=1)

    def half_width(self, variance: np.ndarray, runs: int) -> np.ndarray:
        return self.calibration[np.digitize(runs, RUN_BANDS)] * t_quantile(runs) * np.sqrt(variance)

    def predict(self, rows: ResidualInputs) -> Interval:
        """For a lab of which nothing is known."""
        return Interval(rows.expected, self.half_width(self.variance(rows), runs=0))


class LabPosterior:
    """A lab effect, given one lab's runs."""

    def __init__(self, effect: LabEffect, runs: OwnRuns) -> None:
        self._effect = effect
        self._runs = runs
        self._cholesky = linalg.cholesky(effect.covariance(runs.inputs), lower=True)
        residuals = runs.measured - runs.inputs.expected
        self._whitened = linalg.solve_triangular(self._cholesky, residuals, lower=True)
        # The model has already moved towards the runs it was trained on, so they are no test of its errors.
        fresh = self._whitened[~runs.was_trained_on]
        self._variance_factor = (DEGREES_OF_FREEDOM + fresh @ fresh) / (DEGREES_OF_FREEDOM + len(fresh))
        self._additive_coefficients = effect.additive.coefficients(runs) if effect.additive else np.zeros(0)

    @property
    def run_count(self) -> int:
        return len(self._whitened)

    def predict(self, rows: ResidualInputs) -> Interval:
        """For new measurements in this lab."""
        effect = self._effect
        to_runs = effect.cross_covariance(self._runs.inputs, rows)
        projected = linalg.solve_triangular(self._cholesky, to_runs, lower=True)
        centre = rows.expected + self._whitened @ projected
        if effect.additive:
            centre = effect.additive.blend(centre, rows, self._runs, self._additive_coefficients)
        variance = np.maximum(effect.variance(rows) - np.square(projected).sum(axis=0), 0)
        return Interval(centre, effect.half_width(self._variance_factor * variance, self.run_count))
