"""The plasma-photocatalysis paper's method: SPXY, screening, the hybrid, and a constrained choice."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from catalit.benchmarks.protocol import BLEND, fold_lines, pooled_r2, sample_of
from pipelines.design.goal import Goal
from pipelines.design.search import suggest
from pipelines.evaluation.scores import r2
from pipelines.parallel import in_processes
from pipelines.splits import group_folds, spxy
from pipelines.task import Task
from pipelines.training.recipe import LEARNERS
from pipelines.training.sample import prepare
from schemas.study import Study

CATALYST = "Mn-Na2WO4/SiO2"
SCREENED = ("gradient_boosting", "kernel_ridge", "random_forest", "svr", "ann", "knn", "decision_tree")
RATIO, WITHIN = 2.0, 0.2
CHOICE = Goal(maximize=("ch4_conversion_pct",), where=(f"C2H4/C2H6 = {RATIO} ± {WITHIN}",))


def one_catalyst(task: Task) -> Task:
    """The screening's reference catalyst as a study of its own, which holds out conditions."""
    numbers = [name for name in task.study.inputs if task.study.fields[name].type == "number"]
    fields = {name: task.study.fields[name] for name in (*numbers, *task.study.targets)}
    declared = task.study.model_dump(exclude_defaults=True) | {"fields": fields, "hold_out": numbers}
    records = task.records[task.records["catalyst"] == CATALYST].reset_index(drop=True)
    return replace(task, study=Study.model_validate(declared), records=records)


def paper_method(task: Task, repeats: int) -> dict[str, Any]:
    """Screening by repeated five-fold cross-validation within SPXY's training rows, then its test."""
    sample, hybrid = sample_of(task), task.recipe("photo-hybrid")
    split = spxy(
        prepare(sample, hybrid.model_copy(update={"features": "min_max"})).table.x,
        sample.measured,
        len(sample.y) // 5,
    )
    train = sample[split[0]]
    folds = [fold for seed in range(repeats) for fold in group_folds(train.groups, 5, seed)]
    jobs: dict[tuple[str, int], Any] = {}
    for name in SCREENED:
        alone = hybrid.model_copy(
            update={"learners": {name: hybrid.learners.get(name, LEARNERS[name]())}, "blend": "fixed"}
        )
        jobs |= {
            (f"screening_r2_{name}", at): partial(fold_lines, train, alone, fold, 0)
            for at, fold in enumerate(folds)
        }
    tests = {"spxy": [split], "folds": group_folds(sample.groups, 5)}
    for label, each in tests.items():
        jobs |= {
            (label, at): partial(fold_lines, sample, hybrid, fold, hybrid.inner_folds)
            for at, fold in enumerate(each)
        }
    parts = zip(jobs, in_processes(list(jobs.values()), "photo-hybrid"), strict=True)
    lines = dict(
        tuple(pd.concat(part.assign(entry=name) for (name, _), part in parts).groupby("entry", sort=False))
    )
    figures: dict[str, Any] = {name: pooled_r2(part) for name, part in lines.items() if name not in tests}
    for label in tests:
        for entrant, part in lines[label].groupby("entrant", sort=False):
            figures[f"{label}_r2_{'hybrid' if entrant == BLEND else entrant}"] = pooled_r2(
                part.drop(columns="entrant")
            )
    figures |= {
        f"weight_{name}": part["weight"].iloc[0]
        for name, part in lines["spxy"].groupby("entrant")
        if name != BLEND
    }
    said, held = task.fit(task.recipe("default"), task.records.iloc[split[0]]), task.records.iloc[split[1]]
    figures["spxy_r2_default"] = np.mean(
        [r2(held[name], said.predict(held)[name]) for name in sample.targets]
    )
    return figures


def constrained_choice(task: Task, repeats: int) -> dict[str, Any]:
    """Trained on a random half of the rows, it picks among the rest. The picks are checked against their
    measurements."""
    halves = [group_folds(np.arange(len(task.records)), 2, seed)[0] for seed in range(repeats)]
    jobs = [
        partial(_choose, task, recipe, *half) for recipe in ("default", "photo-hybrid") for half in halves
    ]
    means = (
        pd.concat(in_processes(jobs, "constrained choice")).groupby(["recipe", "choice"], sort=False).mean()
    )
    return {
        f"{recipe}_{choice}_{name}".replace("-", "_"): value
        for (recipe, choice, name), value in means.stack().items()
    }


def _choose(task: Task, recipe: str, train: np.ndarray, rest: np.ndarray) -> pd.DataFrame:
    model, others = task.fit(task.recipe(recipe), task.records.iloc[train]), task.records.iloc[rest]
    picks = suggest(model, CHOICE, others[model.inputs]).table[["choice", "chance", *model.inputs]]
    error = (others["c2h4_yield_pct"] / others["c2h6_yield_pct"] - RATIO).abs()
    found = picks.merge(others.assign(ratio_error=error), on=model.inputs)
    return found[["choice", "chance", "ratio_error", "ch4_conversion_pct"]].assign(
        recipe=recipe,
        met=found["ratio_error"] <= WITHIN,
        best_feasible_conversion_pct=others.loc[error <= WITHIN, "ch4_conversion_pct"].max(),
        met_by_a_random_row=(error <= WITHIN).mean(),
    )
