"""The predictor to beat."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from pipelines.uncertainty.lab_effect import COVERAGE


@dataclass(frozen=True)
class MeanBaseline:
    """Predicts the training mean, or the mean of the own runs that it is shown.

    Its interval is that of the training values, moved with the mean.
    """

    mean: pd.Series  # by target
    low: pd.Series
    high: pd.Series

    @classmethod
    def fit(cls, targets: list[str], records: pd.DataFrame) -> Self:
        measured = records[targets]
        tail = (1 - COVERAGE) / 2
        return cls(measured.mean(), measured.quantile(tail), measured.quantile(1 - tail))

    def predict(self, conditions: pd.DataFrame, my_runs: pd.DataFrame | None = None) -> pd.DataFrame:
        shift = 0 if my_runs is None else (my_runs[self.mean.index].mean() - self.mean).fillna(0)
        columns = [
            self.mean + shift,
            (self.low + shift).add_suffix("_low"),
            (self.high + shift).add_suffix("_high"),
        ]
        return pd.DataFrame(pd.concat(columns).to_dict(), index=conditions.index)
