"""What every learner is given, and what it offers."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pydantic

from pipelines.columns import chunks
from pipelines.evaluation.splits import group_folds
from pipelines.learners.predictors import FeedScaling, MeanAndVariance, Predictor
from schemas.study import Declared

INFLUENCE_FOLDS = 4


@dataclass(frozen=True)
class DesignMatrix:
    """Training rows as scaled numbers."""

    x: np.ndarray  # (rows, features)
    y: np.ndarray  # (rows, targets)
    auxiliary: np.ndarray  # (rows, outcomes): measured but not predicted. A learner may learn from them too.
    groups: np.ndarray  # (rows,), each row's lab, numbered from 0
    # (rows,), the standard deviation of a bias that a row shares with its lab's other such rows, as when
    # a paper does not state the basis of its conversions.
    basis_bias: np.ndarray
    feature_kinds: np.ndarray  # (features,), see `Encoder.kind_numbers`
    is_condition: np.ndarray  # (features,), whether each is of the reactor's settings, and not the catalyst
    lower_bounds: np.ndarray  # (targets,), scaled as y is
    upper_bounds: np.ndarray
    target_units: np.ndarray  # (targets,), how many of a target's own units one scaled unit is
    feed_scaling: FeedScaling | None = None  # for targets that are declared `proportional_to` a feature

    def __len__(self) -> int:
        return len(self.x)

    def __getitem__(self, rows: np.ndarray) -> Self:
        return replace(
            self,
            x=self.x[rows],
            y=self.y[rows],
            auxiliary=self.auxiliary[rows],
            groups=self.groups[rows],
            basis_bias=self.basis_bias[rows],
        )

    @property
    def outcomes(self) -> np.ndarray:
        """The targets, and then the auxiliary outcomes."""
        return np.hstack([self.y, self.auxiliary])

    def with_features(self, features: np.ndarray) -> Self:
        """The same rows with only these columns of x."""
        scaling = self.feed_scaling
        if scaling is not None:
            scaling = replace(scaling, slopes=scaling.slopes[features])
        return replace(
            self,
            x=self.x[:, features],
            feature_kinds=self.feature_kinds[features],
            is_condition=self.is_condition[features],
            feed_scaling=scaling,
        )

    def sample_weights(self, balance: float) -> np.ndarray:
        """Weights with a mean of 1. At a `balance` of 0 every row counts the same, and at 1 every lab."""
        weights = np.bincount(self.groups)[self.groups] ** -float(balance)
        return weights / weights.mean()


class LeftOutFit(NamedTuple):
    """A learner fitted to all rows. Each array is (rows, targets)."""

    predictor: Predictor
    fitted: np.ndarray  # its predictions of those rows
    left_out: MeanAndVariance  # each row as it would be predicted without its lab
    self_influence: np.ndarray  # see `Learner.self_influence`


class Learner(Declared):
    """A learner's settings, as a recipe gives them. `fit` leaves them unchanged."""

    weight: float = pydantic.Field(1.0, gt=0)  # in a fixed blend

    @property
    def library(self) -> str | None:
        """The module that `fit` needs besides NumPy and SciPy, if any."""
        return None

    def with_settings(self, **settings: Any) -> Self:
        """A copy with these settings changed."""
        return self.model_validate(self.model_dump() | settings)

    def quicker(self) -> Self:
        """A rougher version that ranks sets of features in the same way."""
        return self

    def fit(self, design: DesignMatrix, seed: int) -> Predictor:
        """A predictor of `design.y` from `design.x`. The same arguments give the same predictor."""
        raise NotImplementedError

    def self_influence(self, design: DesignMatrix, predictor: Predictor, seed: int) -> np.ndarray:
        """Each training row's prediction, less what it would be without that row: (rows, targets).

        When a lab's stored runs are shown as own runs, this is taken off, so that what the learner has only
        memorized still counts as news. Here it is found by fitting again without random folds of rows.
        """
        influence = np.zeros_like(design.y)
        for fold in group_folds(np.arange(len(design)), INFLUENCE_FOLDS, seed):
            without = self.fit(design[fold.train], seed)
            for rows in (fold.test[chunk] for chunk in chunks(len(fold.test), 256)):
                influence[rows] = (
                    predictor.predict(design.x[rows]).mean - without.predict(design.x[rows]).mean
                )
        return influence

    @property
    def can_leave_labs_out(self) -> bool:
        """Whether it has `fit_leaving_labs_out`, which spares a recipe its inner folds."""
        return False

    def fit_leaving_labs_out(self, design: DesignMatrix, seed: int) -> LeftOutFit:
        """Fit once, and find from that fit what each lab's rows would be predicted as without it."""
        raise NotImplementedError
