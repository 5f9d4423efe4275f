"""The predictor to beat."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from pipelines.columns import Columns, length
from pipelines.uncertainty.lab_effect import COVERAGE


@dataclass(frozen=True)
class MeanBaseline:
    """Predicts the training mean, or the mean of the own runs that it is shown.

    Its interval is that of the training values, moved with the mean.
    """

    mean: dict[str, float]  # by target
    low: dict[str, float]
    high: dict[str, float]

    @classmethod
    def fit(cls, targets: list[str], records: pd.DataFrame) -> Self:
        measured = records[targets]
        tail = (1 - COVERAGE) / 2
        return cls(dict(measured.mean()), dict(measured.quantile(tail)), dict(measured.quantile(1 - tail)))

    def predict(self, conditions: pd.DataFrame) -> pd.DataFrame:
        return pd.DataFrame(self._columns(len(conditions), runs={}), index=conditions.index)

    def predict_for_each(self, columns: Columns, sets_of_runs: Iterable[Columns]) -> Iterator[Columns]:
        return (self._columns(length(columns), runs) for runs in sets_of_runs)

    def _columns(self, rows: int, runs: Columns) -> Columns:
        columns = {}
        for target, mean in self.mean.items():
            measured = runs.get(target, np.zeros(0))
            shift = np.nanmean(measured) - mean if np.isfinite(measured).any() else 0
            columns[target] = np.full(rows, mean + shift)
            columns[f"{target}_low"] = np.full(rows, self.low[target] + shift)
            columns[f"{target}_high"] = np.full(rows, self.high[target] + shift)
        return columns
