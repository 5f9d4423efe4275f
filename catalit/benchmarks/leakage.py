"""The costly controls: what leaky protocols would have claimed, and that noise earns no score."""

from functools import partial
from typing import Any

import pandas as pd

from catalit.benchmarks.protocol import PaperData, Protocol, of_blend, pooled_r2
from pipelines.evaluation.harness import cross_validate
from pipelines.evaluation.splits import Fold, random_folds
from pipelines.task import Task

# The recipe whose tuning is tried both ways: that of the study's own paper, if it has one.
TUNED_RECIPES = {"dbd": "dbd-hybrid"}


def leakage(task: Task, tuned: str | None = None) -> dict[str, Any]:
    """Pooled R², averaged over the targets. `tuned` names the recipe whose tuning is tried both ways."""
    study = task.study
    records = task.records
    settings = task.params.evaluation
    data = PaperData.of(task)
    recipe = task.first_recipe
    tuned_recipe = task.recipe(tuned or TUNED_RECIPES.get(study.name, "xgboost"))

    def held_out(label: str, rows: pd.DataFrame, folds: list[Fold]) -> pd.DataFrame:
        return cross_validate(
            study, rows, partial(task.fit, recipe), folds, label, own_runs=False
        ).predictions

    def tuned_r2(label: str, peeks: bool) -> float:
        predictions = Protocol(tuned_recipe, peeks=peeks).cross_validate(data, data.task.folds, label)
        return pooled_r2(of_blend(predictions))

    outcomes = [*study.targets, *study.with_role("outcome")]
    shuffled_outcomes = records[outcomes].sample(frac=1, random_state=settings.seed).reset_index(drop=True)
    noise = held_out("shuffled", records.assign(**shuffled_outcomes), task.folds)
    random = random_folds(len(records), settings.folds, settings.seed)
    return {
        "recipe": recipe.name,
        "r2_grouped": pooled_r2(held_out("grouped", records, task.folds)),
        "r2_random_folds": pooled_r2(held_out("random folds", records, random)),
        "r2_shuffled": pooled_r2(noise[noise["target"] == study.targets[0]]),
        "tuned_recipe": tuned_recipe.name,
        "r2_tuned_nested": tuned_r2("nested", peeks=False),
        "r2_tuned_on_scored_fold": tuned_r2("tuned on the scored fold", peeks=True),
    }
