"""Numeric inputs, centred and scaled."""

from dataclasses import dataclass
from typing import Self

import numpy as np

REACH = 4.0  # scaled values are cut off here, so that one wild value cannot dominate a distance


def skew(values: np.ndarray) -> float:
    spread = values.std()
    return float(np.mean(((values - values.mean()) / spread) ** 3)) if spread > 0 else 0.0


@dataclass(frozen=True)
class Number:
    """One input or derived quantity. An unknown value becomes the training median."""

    name: str
    log_offset: float | None  # None: the value is used as it is
    centre: float
    spread: float
    fill: float
    marks_gaps: bool

    @classmethod
    def standard(cls, name: str, values: np.ndarray) -> Self:
        """In standard deviations from the median, of the logarithm where that is more symmetric."""
        known = values[np.isfinite(values)]
        offset = _log_offset(known)
        used = known if offset is None else np.log(known + offset)
        spread = float(used.std()) if np.ptp(used) > 0 else 1.0
        return cls(name, offset, float(np.median(used)), spread, 0.0, len(known) < len(values))

    @classmethod
    def min_max(cls, name: str, values: np.ndarray) -> Self:
        """From 0 at the least training value to 1 at the greatest."""
        known = values[np.isfinite(values)]
        least, span = float(known.min()), float(np.ptp(known)) or 1.0
        return cls(
            name, None, least, span, (float(np.median(known)) - least) / span, len(known) < len(values)
        )

    def scaled(self, values: np.ndarray) -> np.ndarray:
        with np.errstate(all="ignore"):
            if self.log_offset is not None:
                values = np.log(np.maximum(values + self.log_offset, 0))
            return (values - self.centre) / self.spread

    def encode(self, values: np.ndarray) -> list[np.ndarray]:
        gaps = np.isnan(values)
        scaled = np.where(gaps, self.fill, np.minimum(np.maximum(self.scaled(values), -REACH), REACH))
        return [scaled, gaps] if self.marks_gaps else [scaled]


def _log_offset(known: np.ndarray) -> float | None:
    if known.min() < 0 or known.max() <= 0:
        return None
    offset = 0.0 if known.min() > 0 else float(np.quantile(known[known > 0], 0.05))
    return offset if abs(skew(np.log(known + offset))) <= abs(skew(known)) + 1e-9 else None
