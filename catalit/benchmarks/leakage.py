"""The costly controls: what leaky protocols would have claimed, and that noise earns no score."""

from functools import partial
from typing import Any

import pandas as pd

from catalit.benchmarks.protocol import pooled_r2, raw_lines, sample_of
from pipelines.evaluation.contest import folds_of
from pipelines.evaluation.harness import held_out
from pipelines.splits import Fold, group_folds, random_folds
from pipelines.task import Task


def leakage(task: Task, tuned: str | None = None) -> dict[str, Any]:
    """Pooled R², averaged over the targets. `tuned` names the recipe whose tuning is tried both ways."""
    study, records, settings, sample = task.study, task.records, task.params.evaluation, sample_of(task)
    recipe, tuned_recipe = (
        task.candidates[0],
        task.recipe(tuned or ("dbd-hybrid" if study.physics else "xgboost")),
    )

    def score(label: str, rows: pd.DataFrame, folds: list[Fold]) -> float:
        return pooled_r2(held_out(study, rows, partial(task.fit, recipe), folds, label, own_runs=False))

    def tuned_score(peeking: bool) -> float:
        lines = raw_lines(
            sample, tuned_recipe, group_folds(sample.groups, settings.folds, settings.seed), peeking
        )
        return pooled_r2(lines)

    outcomes = [*study.targets, *study.with_role("outcome")]
    shuffled = records.assign(
        **records[outcomes].sample(frac=1, random_state=settings.seed).reset_index(drop=True)
    )
    noise = held_out(study, shuffled, partial(task.fit, recipe), folds_of(task), "shuffled", own_runs=False)
    return {
        "recipe": recipe.name,
        "r2_grouped": score("grouped", records, folds_of(task)),
        "r2_random_folds": score(
            "random folds", records, random_folds(len(records), settings.folds, settings.seed)
        ),
        "r2_shuffled": pooled_r2(noise[noise["target"] == study.targets[0]]),
        "tuned_recipe": tuned_recipe.name,
        "r2_tuned_nested": tuned_score(peeking=False),
        "r2_tuned_on_scored_fold": tuned_score(peeking=True),
    }
