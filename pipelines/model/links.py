"""Links between targets and the unbounded scale on which lab effects add up."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, logit

from pipelines.columns import Columns
from pipelines.features.numbers import skew
from schemas.physics import co2_splitting as physics


@dataclass(frozen=True)
class Root:
    """The square root of a target's height above its lower bound, or the target itself if not skewed.

    Most yields scatter more as they grow; their roots scatter evenly.
    """

    target: str
    low: float | None
    high: float | None
    shift: float | None  # None: no root is taken

    @classmethod
    def fit(cls, target: str, bounds: tuple[float, float], values: np.ndarray) -> Self:
        low, high = (bound if np.isfinite(bound) else None for bound in bounds)
        if low is None or skew(values) <= 0:
            return cls(target, low, high, None)
        return cls(target, low, high, 0.05 * float(values.mean() - low) - low)

    def forward(self, values: np.ndarray, columns: Columns) -> np.ndarray:
        return values if self.shift is None else np.sqrt(np.clip(values, self.low, None) + self.shift)

    def back(self, latent: np.ndarray, columns: Columns, variance: np.ndarray | float = 0.0) -> Columns:
        """With a variance, the mean of the target; without, the same quantile as `latent`."""
        values = latent if self.shift is None else np.maximum(latent, 0) ** 2 + variance - self.shift
        return {self.target: np.clip(values, self.low, self.high)}


def log_energy_limit(columns: Columns) -> np.ndarray:
    """The log of the conversion [%] that the energy input would give at 100% efficiency."""
    at_unit_inputs = physics.energy_limit_pct(physics.sei_kj_l(1, 1), 1)
    logs = [np.log(columns[name]) for name in ("power_w", "flow_ml_min", "co2_feed_fraction")]
    return np.log(at_unit_inputs) + logs[0] - logs[1] - logs[2]


def log_ceiling(log_limit: np.ndarray) -> np.ndarray:
    """The log of a smooth bound on conversion [%], below both 100 and the energy limit."""
    return -np.logaddexp(-4 * log_limit, -4 * np.log(100)) / 4


@dataclass(frozen=True)
class EnergyShare:
    """The log-odds of CO₂ conversion against its ceiling.

    Whatever the latent value, conversion and efficiency lie within 0–100% and satisfy their identity,
    and conversion goes to zero with the energy input.
    """

    target: str = "conversion_pct"

    def forward(self, values: np.ndarray, columns: Columns) -> np.ndarray:
        log_share = np.log(np.maximum(values, 1e-300)) - log_ceiling(log_energy_limit(columns))
        # A measured zero, as below ignition, has no log-odds: it counts as a small share.
        return logit(np.exp(np.clip(log_share, np.log(0.002), np.log(0.98))))

    def back(self, latent: np.ndarray, columns: Columns, variance: np.ndarray | float = 0.0) -> Columns:
        """The same quantile as `latent`. The median is served, since a wide prior would inflate a mean."""
        limit = log_energy_limit(columns)
        ceiling, share = log_ceiling(limit), expit(np.clip(latent, -25, 25))
        return {
            self.target: share * np.exp(ceiling),
            "energy_efficiency_pct": 100 * share * np.exp(ceiling - limit),
        }


Link = Root | EnergyShare
