"""Links between a target and the unbounded scale on which errors and lab effects add up."""

from dataclasses import dataclass
from typing import Protocol, Self

import numpy as np
from scipy.special import expit, logit

from pipelines.columns import Columns
from pipelines.features.numbers import skewness
from pipelines.laws.law import Law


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

    @classmethod
    def fit(cls, target: str, bounds: tuple[float, float], values: np.ndarray) -> Self:
        """The shift puts the lower bound a twentieth of the mean above zero, where the root is not steep."""
        low, high = (bound if np.isfinite(bound) else None for bound in bounds)
        if low is None or skewness(values) <= 0:
            return cls(target, low, high, shift=None)
        return cls(target, low, high, shift=0.05 * float(values.mean() - low) - low)

    def forward(self, values: np.ndarray, columns: Columns) -> np.ndarray:
        return values if self.shift is None else np.sqrt(np.clip(values, self.low, None) + self.shift)

    def inverse(self, latent: np.ndarray, columns: Columns) -> np.ndarray:
        return self.point_prediction(latent, np.zeros(()), columns)

    def point_prediction(self, centre: np.ndarray, variance: np.ndarray, columns: Columns) -> np.ndarray:
        """The mean: E[z²] = centre² + variance."""
        values = centre if self.shift is None else np.maximum(centre, 0) ** 2 + variance - self.shift
        return np.clip(values, self.low, self.high)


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


def is_rooted(link: Link) -> bool:
    """Whether the link's scale is the square root of its target."""
    return isinstance(link, RootLink) and link.shift is not None
