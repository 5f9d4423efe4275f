"""The papers' protocols on the pipeline's harness: learners' raw outputs, with no link or interval."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from curation.harmonize.conditions import ConditionsReader
from pipelines.columns import Columns
from pipelines.ensemble.ensemble import Ensemble
from pipelines.ensemble.fit.members import Split, fit_ensemble, tuned
from pipelines.ensemble.fit.training_set import TrainingSet, encode
from pipelines.evaluation.harness import cross_validate
from pipelines.evaluation.scores import errors, r2
from pipelines.evaluation.splits import Fold
from pipelines.groups import FEWEST_GROUPS
from pipelines.model.fit.model import training_sets
from pipelines.recipe import Recipe
from pipelines.task import Task
from schemas.errors import CatalitError

BLEND = "blend"
FEWEST_GROUPS_TO_NEST = FEWEST_GROUPS + 2


@dataclass(frozen=True)
class PaperData:
    """The records of a task on which all of a paper's targets were measured."""

    task: Task  # with only those records, in the order of `training`
    training: TrainingSet

    @classmethod
    def of(cls, task: Task, target: str | None = None) -> "PaperData":
        """For the group of targets that has the most records, or for one target of it."""
        study = task.require_records().study
        inputs = ConditionsReader(study).conditions(task.records.filter(study.inputs)).columns
        rows, training = training_sets(study, task.records, inputs)[0]
        if training.group_count < FEWEST_GROUPS_TO_NEST:
            raise CatalitError(
                f"nested folds need {FEWEST_GROUPS_TO_NEST} labs, and {study.name} has "
                f"{training.group_count}; add papers, or run this in the workspace of `catalit demo`"
            )
        if target is not None:
            training = replace(training, targets=(target,), y=training.values_of(target)[:, None])
        records = task.records.iloc[rows].reset_index(drop=True)
        records = records.assign(**dict(zip(training.targets, training.y.T, strict=True)))
        return cls(replace(task, records=records), training.as_published())

    def with_shuffled_targets(self, rng: np.random.Generator) -> "PaperData":
        y = rng.permutation(self.training.y)
        records = self.task.records.assign(**dict(zip(self.training.targets, y.T, strict=True)))
        return PaperData(replace(self.task, records=records), replace(self.training, y=y))


@dataclass(frozen=True)
class Protocol:
    """How a published recipe is tuned and blended in each fold."""

    recipe: Recipe
    inner_folds: int | None = None  # how many of the recipe's inner folds are used; by default, all
    peeks: bool = False  # whether the scored fold is used in their place, as some papers do

    def cross_validate(self, data: PaperData, folds: list[Fold], label: str | None = None) -> pd.DataFrame:
        """The harness's predictions, for each `entrant`: every learner with its `weight`, and their BLEND.

        Args:
            label: for the progress bar. By default, the recipe's name.
        """
        recipe = self.recipe
        if recipe.targets != "raw":
            raise CatalitError(
                f"this protocol is for recipes with `targets: raw`, and {recipe.name} is not one"
            )
        if recipe.lacks:
            raise CatalitError(f"the recipe {recipe.name} {recipe.lacks}")
        blend, members = cross_validate(
            data.task.study,
            data.task.records,
            partial(self._fit, data.training),
            folds,
            recipe.name if label is None else label,
            own_runs=False,
            probe=_RawPredictor.predict_by_member,
        )
        members = members.merge(blend.drop(columns="predicted"), on=["row", "fold", "target"])
        return pd.concat([members, blend.assign(entrant=BLEND, weight=1.0)], ignore_index=True)

    def _fit(self, everything: TrainingSet, records: pd.DataFrame) -> "_RawPredictor":
        recipe = self.recipe
        rows = records.index.to_numpy()
        training = everything[rows]
        if self.peeks:
            splits = [
                Split.of(everything, Fold(rows, np.setdiff1d(np.arange(len(everything)), rows)), recipe)
            ]
        elif recipe.trials or recipe.grids or recipe.blend != "fixed":
            splits = [
                Split.of(training, fold, recipe) for fold in training.inner_folds(recipe)[: self.inner_folds]
            ]
        else:
            splits = []
        recipe = tuned(recipe, splits).model_copy(update={"trials": 0, "grids": {}})
        fit = fit_ensemble(recipe, encode(training, recipe), [] if recipe.blend == "fixed" else splits)
        return _RawPredictor(fit.ensemble, everything)


@dataclass(frozen=True)
class _RawPredictor:
    ensemble: Ensemble
    everything: TrainingSet  # whose inputs are checked already; rows are asked for by their number

    def _inputs(self, rows: pd.DataFrame) -> tuple[Columns, np.ndarray]:
        inputs = self.everything[rows.index.to_numpy()].inputs
        return inputs, self.ensemble.scaling.encoder.transform(inputs)

    def predict(self, conditions: pd.DataFrame, my_runs: pd.DataFrame | None = None) -> pd.DataFrame:
        means = self.ensemble.predict(*self._inputs(conditions)).mean
        return pd.DataFrame(means, columns=self.ensemble.scaling.targets)

    def predict_by_member(self, held_out: pd.DataFrame) -> pd.DataFrame:
        inputs, x = self._inputs(held_out)
        scaling = self.ensemble.scaling
        tables = []
        for name, member in self.ensemble.members.items():
            means = scaling.baseline(inputs) + scaling.spread * member.predictor.predict(x).mean
            table = pd.DataFrame(means, columns=scaling.targets).assign(row=held_out.index)
            long = table.melt("row", var_name="target", value_name="predicted")
            tables.append(long.assign(entrant=name, weight=member.weights.mean()))
        return pd.concat(tables)


def of_blend(predictions: pd.DataFrame) -> pd.DataFrame:
    return predictions[predictions["entrant"] == BLEND]


def fold_means(
    predictions: pd.DataFrame, names: Iterable[str] = ("r2", "mse", "rmse", "mae")
) -> dict[str, float]:
    """As the DBD paper scores: each measure, averaged over targets and folds."""
    by_fold = [errors(rows).model_dump() for _, rows in predictions.groupby(["fold", "target"])]
    means = pd.DataFrame(by_fold, dtype=float).mean()
    return {name: float(means[name]) for name in names}


def pooled_r2(predictions: pd.DataFrame) -> float:
    """Of one entrant over all folds at once, averaged over the targets."""
    return float(
        np.mean([r2(rows["measured"], rows["predicted"]) for _, rows in predictions.groupby("target")])
    )
