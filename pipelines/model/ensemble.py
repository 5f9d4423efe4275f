"""What the literature expects, whatever the lab: a trend, plus a blend of learners on what it leaves."""

from dataclasses import dataclass

import numpy as np

from pipelines.columns import Columns, length
from pipelines.features.encoder import Encoder
from pipelines.model.law import SplittingLaw
from pipelines.model.predictors import Guess, Predictor


@dataclass(frozen=True)
class Scaling:
    """What stands between a study's fields and the numbers that learners see."""

    encoder: Encoder
    law: SplittingLaw | None
    centre: np.ndarray  # one per target
    spread: np.ndarray

    def trend(self, columns: Columns) -> np.ndarray:
        """What is predicted, row × target, when the learners say zero."""
        if self.law is None:
            return np.tile(self.centre, (length(columns), 1))
        return self.law.evaluate(columns)[0][:, None] + self.centre


@dataclass(frozen=True)
class Ensemble:
    scaling: Scaling
    members: dict[str, Predictor]
    weights: np.ndarray  # they add up to 1, or to less while a law carries part of the prediction

    def predict(self, columns: Columns, x: np.ndarray) -> Guess:
        """The blend, and the variance among all of its parts. `x` is the encoded `columns`."""
        trend = self.scaling.trend(columns)
        if not self.members:
            return trend, np.zeros_like(trend)
        guesses = [member.predict(x) for member in self.members.values()]
        means, variances = (np.stack(parts, axis=-1) for parts in zip(*guesses, strict=True))
        mean = means @ self.weights
        variance = (variances + (means - mean[..., None]) ** 2) @ self.weights
        return trend + self.scaling.spread * mean, self.scaling.spread**2 * variance
