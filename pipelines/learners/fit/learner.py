"""What every learner is given, and what it offers."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pydantic

from pipelines.learners.predictors import FeedScaling, Predictor
from schemas.study import Declared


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
        kinds = self.feature_kinds[features]
        return replace(self, x=self.x[:, features], feature_kinds=kinds, feed_scaling=scaling)

    def sample_weights(self, balance: float) -> np.ndarray:
        """Weights with a mean of 1. At a `balance` of 0 every row counts the same, and at 1 every lab."""
        weights = np.bincount(self.groups)[self.groups] ** -float(balance)
        return weights / weights.mean()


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

    def self_influence(self, design: DesignMatrix, predictor: Predictor) -> np.ndarray:
        """Each training row's prediction, less what it would be without that row: (rows, targets).

        When a lab's stored runs are shown as own runs, this is taken off, so that what the learner has only
        memorized still counts as news. A smooth learner memorizes next to nothing.
        """
        return np.zeros_like(design.y)
