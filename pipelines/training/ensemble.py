"""Fitting a recipe's learners, with its tuning and its blend chosen on given splits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self, TypeVar

import numpy as np
from joblib import Parallel, delayed

from pipelines.columns import chunks
from pipelines.learners.base import Learner
from pipelines.learners.process import Process
from pipelines.model.ensemble import Ensemble
from pipelines.model.predictors import Predictor
from pipelines.splits import Fold
from pipelines.training.blending import grid_weights
from pipelines.training.recipe import Recipe
from pipelines.training.sample import Prepared, Sample, prepare
from pipelines.training.tuning import tune_bayesian

FEWEST_GROUPS = 5  # for an inner split. With fewer, nothing is tuned, blended or calibrated.

Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Split:
    """Rows to train on, and rows to judge the result by."""

    train: Prepared
    held: Sample
    x: np.ndarray  # the held rows, encoded as training has it

    @classmethod
    def of(cls, sample: Sample, fold: Fold, recipe: Recipe) -> Self:
        train, held = prepare(sample[fold[0]], recipe), sample[fold[1]]
        return cls(train, held, train.scaling.encoder.transform(held.columns))

    def errors(self, predictor: Predictor) -> np.ndarray:
        scaling = self.train.scaling
        return (
            scaling.trend(self.held.columns)
            + scaling.spread * predictor.predict(self.x)[0]
            - self.held.measured
        )


def side_by_side(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """In threads: the heavy parts release the interpreter lock, and the tables need no copying."""
    return Parallel(n_jobs=-1, backend="threading")(delayed(work)(item) for item in items)


def fit_ensembles(
    recipe: Recipe, whole: Prepared, splits: list[Split]
) -> tuple[Recipe, Ensemble, list[Ensemble]]:
    """The recipe as tuned on `splits`, its ensemble on `whole`, and its ensemble on each split's training rows."""
    share = _learners_share(whole)
    if not share:
        return recipe, Ensemble(whole.scaling, {}, np.zeros(0)), []
    if splits:
        learners = {name: _tuned(learner, recipe, splits) for name, learner in recipe.learners.items()}
        recipe = recipe.model_copy(update={"learners": learners})
    prepared = [whole, *(split.train for split in splits)]
    fitted = side_by_side(lambda part: _fit_members(recipe, part), prepared)
    weights = np.array([learner.weight for learner in recipe.learners.values()])
    if recipe.blend == "grid" and splits:
        errors = [
            np.dstack([split.errors(members[name]) for name in members])
            for split, members in zip(splits, fitted[1:], strict=True)
        ]
        weights = grid_weights(
            np.concatenate(errors), np.concatenate([split.held.measured for split in splits])
        )
    weights = share * weights / weights.sum()
    final, *inner = (
        Ensemble(part.scaling, members, weights) for part, members in zip(prepared, fitted, strict=True)
    )
    return recipe, final, inner


def _learners_share(whole: Prepared) -> float:
    """Beside a law, learners count for nothing below five labs, for half at 14 and for 0.9 at 94."""
    if whole.scaling.law is None:
        return 1.0
    beyond = max(int(whole.table.groups.max()) + 2 - FEWEST_GROUPS, 0)
    return beyond / (beyond + 10)


def _tuned(learner: Learner, recipe: Recipe, splits: list[Split]) -> Learner:
    variance = np.maximum(np.concatenate([split.held.measured for split in splits]).var(axis=0), 1e-24)

    def loss(candidate: Learner) -> float:
        errors = side_by_side(
            lambda split: split.errors(candidate.fit(split.train.table, recipe.seed)), splits
        )
        return float(np.mean(np.concatenate(errors) ** 2 / variance))

    return tune_bayesian(learner, loss, recipe.trials, recipe.seed)


def _fit_members(recipe: Recipe, prepared: Prepared) -> dict[str, Predictor]:
    table, learners = prepared.table, recipe.learners
    processes = {
        name: learner.fit(table, recipe.seed)
        for name, learner in learners.items()
        if isinstance(learner, Process)
    }
    if recipe.denoise:
        y = table.y.copy()
        for rows in chunks(len(y), 256):
            shared = np.mean([process.predict(table.x[rows])[0] for process in processes.values()], axis=0)
            y[rows, : table.targets] += recipe.denoise * (shared - y[rows, : table.targets])
        table = replace(table, y=y)
    return {
        name: processes.get(name) or learner.fit(table, recipe.seed) for name, learner in learners.items()
    }
