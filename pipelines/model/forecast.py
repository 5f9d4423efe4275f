"""What a model expects of some rows in one lab, as a distribution."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import ndtri

from pipelines.columns import Columns, take
from pipelines.model.lab import FREEDOM, LEVEL, quantile
from pipelines.model.links import Link


@dataclass(frozen=True)
class Forecast:
    columns: Columns
    links: tuple[Link, ...]
    centre: np.ndarray  # row × link, on the links' scales
    half: np.ndarray  # the half-width of the interval
    runs: np.ndarray  # for each link, how many own runs were shown
    raw: bool  # see Head.raw
    correlation: np.ndarray  # link × link, of the errors
    distance: np.ndarray  # to the nearest record; 1 is the edge of the domain
    levels: np.ndarray  # places in VERDICTS

    def __getitem__(self, rows: np.ndarray | slice) -> Self:
        parts = {name: getattr(self, name)[rows] for name in ("centre", "half", "distance", "levels")}
        return replace(self, columns=take(self.columns, rows), **parts)

    def values(self) -> Columns:
        """The prediction of each target."""
        # The mean lies above the median by the variance. Own runs carry that gap themselves.
        variance = (not self.raw) * (self.half / ndtri((1 + LEVEL) / 2)) ** 2 / (1 + self.runs)
        return self._back(self.centre, variance)

    def with_intervals(self) -> Columns:
        low, high = self._back(self.centre - self.half), self._back(self.centre + self.half)
        said: Columns = {}
        for name, values in self.values().items():
            said |= {name: values, f"{name}_low": low[name], f"{name}_high": np.maximum(high[name], values)}
        return said

    def draws(self, count: int, seed: int = 0) -> Columns:
        """Possible measurements of each target, draw × row. All rows meet the same luck."""
        rng, freedom = np.random.default_rng(seed), FREEDOM + self.runs.min()
        normal = rng.multivariate_normal(np.zeros(len(self.links)), self.correlation, count // 2)
        luck = normal * np.sqrt(freedom / rng.chisquare(freedom, (count // 2, 1)))
        return self._back(
            self.centre + np.vstack([luck, -luck])[:, None] * self.half / quantile(self.runs.min())
        )

    def _back(self, latent: np.ndarray, variance: np.ndarray | None = None) -> Columns:
        said: Columns = {}
        for place, link in enumerate(self.links):
            said |= link.back(latent[..., place], self.columns, 0 if variance is None else variance[:, place])
        return said
