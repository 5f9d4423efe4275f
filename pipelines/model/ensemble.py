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
    # Target × member. A blend's add up to 1, or to less while a law carries part of the prediction.
    weights: np.ndarray
    intercept: np.ndarray | float = 0.0  # of a stack

    def predict(self, columns: Columns, x: np.ndarray) -> Guess:
        """The blend, and the variance among all of its parts. `x` is the encoded `columns`."""
        trend = self.scaling.trend(columns)
        if not self.members:
            return trend, np.zeros_like(trend)
        guesses = [member.predict(x) for member in self.members.values()]
        means, variances = (np.stack(parts, axis=-1) for parts in zip(*guesses, strict=True))
        mean = (means * self.weights).sum(axis=-1) + self.intercept
        variance = ((variances + (means - mean[..., None]) ** 2) * np.abs(self.weights)).sum(axis=-1)
        return trend + self.scaling.spread * mean, self.scaling.spread**2 * variance

    def each(self, columns: Columns, x: np.ndarray) -> list[np.ndarray]:
        """What it would predict if one member had all the weight."""
        trend, scale = self.scaling.trend(columns), self.scaling.spread * self.weights.sum(axis=1)
        return [trend + scale * member.predict(x)[0] for member in self.members.values()] or [trend]

    @property
    def shares(self) -> dict[str, float]:
        """Each member's weight, averaged over the targets."""
        return dict(zip(self.members, self.weights.mean(axis=0).tolist(), strict=True))
