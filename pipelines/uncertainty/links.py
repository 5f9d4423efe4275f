"""Links between a target and the unbounded scale on which errors and lab effects add up."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from scipy.special import expit, logit

from pipelines.columns import Columns
from pipelines.features.numbers import skewness
from pipelines.laws.law import Law
from schemas.study import LARGEST

LOG_DECADES = 3
SATURATION = 0.7  # of a bounded target's range: if a twentieth of its values pass this, it gets a logit
LOGIT_MARGIN = 0.04  # of that range


class Link(Protocol):
    """An increasing function of one target, which may depend on the row's inputs."""

    @property
    def target(self) -> str: ...

    def forward(self, values: np.ndarray, columns: Columns) -> np.ndarray:
        """Measured values (rows,) on the link's scale."""

    def inverse(self, latent: np.ndarray, columns: Columns) -> np.ndarray:
        """Values (..., rows) of the link's scale in the target's units, and within its bounds."""

    def point_prediction(self, centre: np.ndarray, variance: np.ndarray, columns: Columns) -> np.ndarray:
        """The one value to report for a distribution on the link's scale."""


@dataclass(frozen=True)
class RootLink:
    """z = √(y + shift) for a right-skewed target with a lower bound, and z = y for any other.

    Most yields scatter more as they grow, and their roots scatter evenly.
    """

    target: str
    low: float | None
    high: float | None
    shift: float | None  # None: no root is taken

    def forward(self, values: np.ndarray, columns: Columns) -> np.ndarray:
        return values if self.shift is None else np.sqrt(np.clip(values, self.low, None) + self.shift)

    def inverse(self, latent: np.ndarray, columns: Columns) -> np.ndarray:
        return self.point_prediction(latent, np.zeros(()), columns)

    def point_prediction(self, centre: np.ndarray, variance: np.ndarray, columns: Columns) -> np.ndarray:
        """The mean: E[z²] = centre² + variance."""
        values = centre if self.shift is None else np.maximum(centre, 0) ** 2 + variance - self.shift
        return np.clip(values, self.low, self.high)


@dataclass(frozen=True)
class LogLink:
    """z = log(y + shift), for a target that spans decades, so that its errors are relative ones."""

    target: str
    low: float
    high: float | None
    shift: float

    def forward(self, values: np.ndarray, columns: Columns) -> np.ndarray:
        return np.log(np.maximum(values + self.shift, 1 / LARGEST))

    def inverse(self, latent: np.ndarray, columns: Columns) -> np.ndarray:
        return np.clip(np.exp(np.minimum(latent, np.log(LARGEST))) - self.shift, self.low, self.high)

    def point_prediction(self, centre: np.ndarray, variance: np.ndarray, columns: Columns) -> np.ndarray:
        """The median, since the mean of so skewed a distribution is not a typical value."""
        return self.inverse(centre, columns)


@dataclass(frozen=True)
class LogitLink:
    """z = logit of y's place between its bounds, for a target such as a conversion that nears both.

    The bounds are widened by a margin, so that a value at one of them is finite.
    """

    target: str
    low: float
    high: float
    margin: float

    def forward(self, values: np.ndarray, columns: Columns) -> np.ndarray:
        height = np.clip(values, self.low, self.high) - self.low + self.margin
        return logit(height / (self.high - self.low + 2 * self.margin))

    def inverse(self, latent: np.ndarray, columns: Columns) -> np.ndarray:
        height = expit(latent) * (self.high - self.low + 2 * self.margin)
        return np.clip(self.low - self.margin + height, self.low, self.high)

    def point_prediction(self, centre: np.ndarray, variance: np.ndarray, columns: Columns) -> np.ndarray:
        """The median. The ensemble learns the mean apart: see `as_measured`."""
        return self.inverse(centre, columns)


@dataclass(frozen=True)
class CeilingLink:
    """z = logit(y / ceiling), where a physical law gives each row's ceiling. No prediction can pass it."""

    target: str
    law: Law

    def forward(self, values: np.ndarray, columns: Columns) -> np.ndarray:
        log_share = np.log(np.maximum(values, 1e-300)) - self.law.log_ceiling(self.target, columns)
        # A measured zero, as below ignition, has no log-odds: it counts as a small share.
        return logit(np.exp(np.clip(log_share, np.log(0.002), np.log(0.98))))

    def inverse(self, latent: np.ndarray, columns: Columns) -> np.ndarray:
        return expit(np.clip(latent, -25, 25)) * np.exp(self.law.log_ceiling(self.target, columns))

    def point_prediction(self, centre: np.ndarray, variance: np.ndarray, columns: Columns) -> np.ndarray:
        """The median, since a law's wide priors would inflate a mean."""
        return self.inverse(centre, columns)


def choose_link(target: str, bounds: tuple[float, float], values: np.ndarray) -> Link:
    """The link on which a target's training values should scatter evenly, from its bounds and their shape."""
    low, high = (bound if np.isfinite(bound) else None for bound in bounds)
    if low is None:
        return RootLink(target, low, high, shift=None)
    heights = values - low
    if _spans_decades(heights):
        has_zero = heights.min() <= 0
        return LogLink(target, low, high, shift=has_zero * float(heights[heights > 0].min()) / 2 - low)
    if high is not None and np.quantile(heights, 0.95) > SATURATION * (high - low):
        return LogitLink(target, low, high, margin=LOGIT_MARGIN * (high - low))
    if skewness(values) <= 0:
        return RootLink(target, low, high, shift=None)
    # The lower bound lands a twentieth of the mean above zero, where the root is not steep.
    return RootLink(target, low, high, shift=0.05 * float(heights.mean()) - low)


def _spans_decades(heights: np.ndarray) -> bool:
    """Whether values spread over several decades, and evenly enough for a root to leave them skewed."""
    positive = heights[heights > 0]
    if len(positive) < max(0.9 * len(heights), 1):
        return False
    least, greatest = np.quantile(positive, [0.02, 0.98])
    is_log_even = abs(skewness(np.log(positive))) < skewness(np.sqrt(positive)) / 2
    return bool(greatest > 10**LOG_DECADES * least and is_log_even)
