"""Fitting a recipe's learners, with its tuning and its blend chosen on given splits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np

from pipelines.columns import chunks
from pipelines.learners.base import Learner, Table
from pipelines.learners.process import Process
from pipelines.model.ensemble import Ensemble
from pipelines.model.predictors import Predictor
from pipelines.parallel import in_threads
from pipelines.splits import Fold
from pipelines.training.blending import grid_weights, stack_weights
from pipelines.training.recipe import Recipe
from pipelines.training.sample import FEWEST_GROUPS, Prepared, Sample, prepare
from pipelines.training.tuning import tune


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

    def errors_of(self, learner: Learner, seed: int) -> np.ndarray:
        return self.errors(self.train.widened(learner.fit(self.train.narrow, seed)))

    def errors(self, predictor: Predictor) -> np.ndarray:
        scaling = self.train.scaling
        return (
            scaling.trend(self.held.columns)
            + scaling.spread * predictor.predict(self.x)[0]
            - self.held.measured
        )


@dataclass(frozen=True)
class Fitted:
    recipe: Recipe  # as tuned
    final: Ensemble
    inner: list[Ensemble]  # one on each split's training rows
    memory: Callable[[], np.ndarray]  # see Head.memory; it is worked out on demand


def tuned(recipe: Recipe, splits: list[Split]) -> Recipe:
    if not splits:
        return recipe
    learners = {name: tune(recipe, name, partial(_loss, recipe.seed, splits)) for name in recipe.learners}
    return recipe.model_copy(update={"learners": learners})


def fit_ensembles(recipe: Recipe, whole: Prepared, splits: list[Split]) -> Fitted:
    """The recipe on `whole`, tuned and blended on `splits`."""
    if not (share := _learners_share(whole)):
        return Fitted(
            recipe,
            Ensemble(whole.scaling, {}, np.zeros((1, 0))),
            [],
            partial(np.zeros, (len(whole.table.y), 1)),
        )
    recipe = tuned(recipe, splits)
    prepared = [whole, *(split.train for split in splits)]
    narrow, tables = zip(
        *in_threads([partial(_fit_members, recipe, part.narrow) for part in prepared]), strict=True
    )
    members = [
        {name: part.widened(member) for name, member in each.items()}
        for part, each in zip(prepared, narrow, strict=True)
    ]
    weights, intercept = _weights(recipe, whole, splits, members[1:])
    final, *inner = (
        Ensemble(part.scaling, each, share * weights, share * intercept)
        for part, each in zip(prepared, members, strict=True)
    )

    def memory() -> np.ndarray:
        each = [learner.memory(tables[0], narrow[0][name]) for name, learner in recipe.learners.items()]
        return whole.scaling.spread * (np.dstack(each) * final.weights).sum(axis=-1)

    return Fitted(recipe, final, inner, memory)


def _weights(
    recipe: Recipe, whole: Prepared, splits: list[Split], members: Sequence[dict[str, Predictor]]
) -> tuple[np.ndarray, np.ndarray]:
    """Target × learner, and an intercept for each target."""
    targets, weights = whole.table.targets, np.array([learner.weight for learner in recipe.learners.values()])
    if recipe.blend != "fixed" and splits:
        pairs = zip(splits, members, strict=True)
        errors = np.concatenate([np.dstack(list(map(split.errors, each.values()))) for split, each in pairs])
        measured = np.concatenate([split.held.measured for split in splits])
        if recipe.blend == "stack":
            trend, spread = (
                np.concatenate([whole.scaling.trend(split.held.columns) for split in splits]),
                whole.scaling.spread,
            )
            return stack_weights(errors / spread[:, None], (measured - trend) / spread)
        weights = grid_weights(
            errors, measured, weights / weights.sum() if recipe.blend == "cautious" else None
        )
    return np.tile(weights / weights.sum(), (targets, 1)), np.zeros(targets)


def _learners_share(whole: Prepared) -> float:
    """Beside a law, learners count for nothing below five labs, for half at 14 and for 0.9 at 94."""
    if whole.scaling.law is None:
        return 1.0
    beyond = max(int(whole.table.groups.max()) + 2 - FEWEST_GROUPS, 0)
    return beyond / (beyond + 10)


def _loss(seed: int, splits: list[Split], candidate: Learner) -> float:
    variance = np.maximum(np.concatenate([split.held.measured for split in splits]).var(axis=0), 1e-24)
    errors = in_threads([partial(split.errors_of, candidate, seed) for split in splits], or_cluster=True)
    return float(np.mean(np.concatenate(errors) ** 2 / variance))


def _fit_members(recipe: Recipe, table: Table) -> tuple[dict[str, Predictor], Table]:
    """The predictors, and the table that those after the processes were fitted to."""
    learners = recipe.learners
    first = {name: one.fit(table, recipe.seed) for name, one in learners.items() if isinstance(one, Process)}
    if recipe.denoise:
        y = table.y.copy()
        for rows in chunks(len(y), 256):
            shared = np.mean([process.predict(table.x[rows])[0] for process in first.values()], axis=0)
            y[rows, : table.targets] += recipe.denoise * (shared - y[rows, : table.targets])
        table = replace(table, y=y)
    return {name: first.get(name) or one.fit(table, recipe.seed) for name, one in learners.items()}, table
