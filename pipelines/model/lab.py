"""How one lab departs from the literature.

It gives the interval, and carries own runs over to new conditions.

A lab's errors are a Student-t process: a response surface of its own, whose size is unknown too.
"""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np
from scipy.linalg import cholesky, solve, solve_triangular
from scipy.special import stdtrit

from pipelines.model.kernel import Kernel

LEVEL = 0.9
FREEDOM = 6  # of the Student-t: how much labs differ in the size of their errors
RUN_BANDS = (1, 4)  # intervals are calibrated apart for no own runs, for 1 to 3, and for more


@dataclass(frozen=True)
class Situation:
    """What the lab effect needs to know of some rows, for one target."""

    expected: np.ndarray  # the literature's prediction, on the link's scale
    features: np.ndarray  # rows that are close in these have similar errors
    signs: np.ndarray  # of a large error: see `pipelines.model.head.Head.situations`
    unknowns: np.ndarray  # loadings on unit normal variables that own runs can pin down

    def __getitem__(self, rows: np.ndarray) -> Self:
        return type(self)(*(getattr(self, part.name)[rows] for part in fields(self)))


@dataclass(frozen=True)
class Runs:
    situation: Situation
    measured: np.ndarray  # on the link's scale
    trained_on: np.ndarray  # these rows come first


def quantile(runs: np.ndarray | int) -> np.ndarray:
    """The interval's half-width, in scales, before calibration."""
    return stdtrit(FREEDOM + runs, (1 + LEVEL) / 2)


@dataclass(frozen=True)
class Unrooted:
    """A second view of a lab's errors, for a target whose link is a root: Gaussian, in the target's own
    units.

    It moves the prediction and not the interval's width. It serves where labs differ by adding, not
    multiplying.
    """

    kernel: Kernel
    share: float

    def weights(self, runs: Runs) -> np.ndarray:
        errors = runs.measured**2 - np.maximum(runs.situation.expected, 0) ** 2
        return solve(self.kernel.among(runs.situation.features), errors, assume_a="pos")

    def blend(self, centre: np.ndarray, rows: Situation, runs: Runs, weights: np.ndarray) -> np.ndarray:
        own = (
            np.maximum(rows.expected, 0) ** 2
            + self.kernel.between(rows.features, runs.situation.features) @ weights
        )
        return np.sqrt(self.share * np.maximum(own, 0) + (1 - self.share) * np.maximum(centre, 0) ** 2)


@dataclass(frozen=True)
class LabEffect:
    kernel: Kernel
    sign_range: np.ndarray  # (least, greatest) × sign, in training
    sign_slopes: np.ndarray  # of the log of the error's size
    log_size: float
    stretch: np.ndarray  # the calibration: one factor on the width per band of own runs
    target_spread: float  # the size that errors grow to, far from all data
    unrooted: Unrooted | None = None

    def size(self, signs: np.ndarray) -> np.ndarray:
        near = np.exp(self.log_size + np.clip(signs, *self.sign_range) @ self.sign_slopes)
        beyond = np.maximum(np.exp(signs[:, -1] - self.sign_range[1, -1]) - 1, 0)
        return np.sqrt(near**2 - np.expm1(-(beyond**2)) * self.target_spread**2)

    def covariance(self, rows: Situation) -> np.ndarray:
        size = self.size(rows.signs)
        return np.outer(size, size) * self.kernel.among(rows.features) + rows.unknowns @ rows.unknowns.T

    def adapted(self, runs: Runs | None) -> "Adapted":
        if runs is None or not len(runs.measured):
            return Adapted(self, None, np.zeros((0, 0)), np.zeros(0), 1.0)
        root = cholesky(self.covariance(runs.situation), lower=True)
        surprises = solve_triangular(root, runs.measured - runs.situation.expected, lower=True)
        # The model has already moved towards the runs it was trained on, so they are no test of its errors.
        fresh = surprises[~runs.trained_on]
        return Adapted(self, runs, root, surprises, (FREEDOM + fresh @ fresh) / (FREEDOM + len(fresh)))


@dataclass(frozen=True)
class Adapted:
    """A lab effect, given one lab's runs."""

    effect: LabEffect
    runs: Runs | None
    root: np.ndarray
    surprises: np.ndarray
    inflation: float

    @cached_property
    def _unrooted_weights(self) -> np.ndarray:
        return self.effect.unrooted.weights(self.runs) if self.effect.unrooted and self.runs else np.zeros(0)

    def predict(self, rows: Situation) -> tuple[np.ndarray, np.ndarray]:
        """The centre and the half-width of the interval, on the link's scale."""
        effect, size = self.effect, self.effect.size(rows.signs)
        centre = rows.expected
        variance = size**2 * effect.kernel.of_each(rows.features) + np.square(rows.unknowns).sum(axis=1)
        if self.runs is not None:
            shown = self.runs.situation
            shared = np.outer(effect.size(shown.signs), size) * effect.kernel.between(
                shown.features, rows.features
            )
            carried = solve_triangular(self.root, shared + shown.unknowns @ rows.unknowns.T, lower=True)
            centre = centre + self.surprises @ carried
            if effect.unrooted:
                centre = effect.unrooted.blend(centre, rows, self.runs, self._unrooted_weights)
            variance = np.maximum(variance - np.square(carried).sum(axis=0), 0)
        count = len(self.surprises)
        stretch = effect.stretch[np.digitize(count, RUN_BANDS)]
        return centre, stretch * quantile(count) * np.sqrt(self.inflation * variance)
