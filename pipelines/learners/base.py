"""What every learner is given, and what it offers."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
import pydantic

from pipelines.model.predictors import Predictor
from schemas.study import Declared


@dataclass(frozen=True)
class Table:
    """Training rows as scaled numbers."""

    x: np.ndarray
    y: np.ndarray  # the targets, then other measured outcomes, which a learner may use as hints
    targets: int
    groups: np.ndarray  # numbered from 0
    doubt: np.ndarray  # the size of an error that a row shares with its group's other doubtful rows
    blocks: np.ndarray  # for each column of x, its kind
    bounds: np.ndarray  # (least, greatest) possible × target, scaled as y is
    units: np.ndarray  # for each target, how many of its own units one scaled unit is
    # See Proportional, for targets that are declared proportional to a feature.
    growth: np.ndarray | None = None
    floor: np.ndarray | None = None

    def __getitem__(self, rows: np.ndarray) -> Self:
        return replace(self, x=self.x[rows], y=self.y[rows], groups=self.groups[rows], doubt=self.doubt[rows])

    def narrowed(self, columns: np.ndarray) -> Self:
        growth = None if self.growth is None else self.growth[columns]
        return replace(self, x=self.x[:, columns], blocks=self.blocks[columns], growth=growth)

    def weights(self, balance: float) -> np.ndarray:
        """Row weights. At a balance of 0 every row counts the same, and at 1 every group."""
        weights = np.bincount(self.groups)[self.groups] ** -float(balance)
        return weights / weights.mean()


@dataclass(frozen=True)
class Span:
    """The range in which a tuner seeks one setting. Whole-number ends give whole numbers."""

    low: float
    high: float
    log: bool = False


class Learner(Declared):
    """A learner's settings. `fit` leaves them unchanged."""

    space: ClassVar[dict[str, Span]] = {}

    averages_trees: ClassVar[bool] = False  # then fewer trees give the same model, more roughly
    weight: float = pydantic.Field(1.0, gt=0)  # in a fixed blend

    @property
    def settings(self) -> dict[str, Any]:
        """Those that its library takes."""
        return self.model_dump(exclude={"weight", "balance", "most_leaves"})

    def fit(self, table: Table, seed: int) -> Predictor:
        raise NotImplementedError

    def memory(self, table: Table, predictor: Predictor) -> np.ndarray:
        """For each training row and target, the prediction less what it would be without that row.

        A smooth learner carries a row's influence over to its neighbours, so it recalls next to nothing.
        """
        return np.zeros((len(table.y), table.targets))
