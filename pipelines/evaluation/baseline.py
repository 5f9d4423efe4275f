"""The entrant to beat."""

from dataclasses import dataclass
from typing import Self

import pandas as pd

from pipelines.model.lab import LEVEL


@dataclass(frozen=True)
class MeanBaseline:
    """Predicts the training mean, or the mean of the own runs that it is shown."""

    summary: pd.DataFrame

    @classmethod
    def fit(cls, targets: list[str], records: pd.DataFrame) -> Self:
        measured = records[targets]
        ends = {
            "": measured.mean(),
            "_low": measured.quantile((1 - LEVEL) / 2),
            "_high": measured.quantile((1 + LEVEL) / 2),
        }
        return cls(pd.DataFrame(ends))

    def predict(self, conditions: pd.DataFrame, my_runs: pd.DataFrame | None = None) -> pd.DataFrame:
        said: dict[str, float] = {}
        for target, row in self.summary.iterrows():
            shift = 0 if my_runs is None or my_runs[target].isna().all() else my_runs[target].mean() - row[""]
            said |= {f"{target}{end}": value + shift for end, value in row.items()}
        return pd.DataFrame(said | {"domain": ""}, index=conditions.index)
