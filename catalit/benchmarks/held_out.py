"""The pipeline's own evaluation, measured afresh and timed."""

import statistics
import time
import timeit
from functools import partial
from typing import Any

import numpy as np

from pipelines.design.goal import Goal
from pipelines.design.search import suggest
from pipelines.evaluation.authors import TaskByAuthor, first_authors, share_with_author_in_training
from pipelines.evaluation.model_selection import select_model
from pipelines.evaluation.scores import catalyst_figures
from pipelines.explanation.explainer import explain
from pipelines.explanation.overview import Overview
from pipelines.model.subject import group_name
from pipelines.task import Task
from schemas.errors import CatalitError

REPEATS = 200


def held_out_scores(task: Task, by_author: bool = False) -> dict[str, Any]:
    """Of the study's first target. With `by_author`, no first author's name is on both sides of a fold."""
    held_out = group_name(task.study, task.records)
    if by_author:
        task = TaskByAuthor(task.study, task.records, task.params, task.waiting_for)
        held_out = "first authors"
    outcome = select_model(task).outcome
    target = task.study.targets[0]
    if target not in outcome.scores.model:
        raise CatalitError(f"{task.study.name} has too few {held_out} to hold any out")
    model = outcome.scores.model[target]
    mean = outcome.scores.mean[target]
    figures: dict[str, Any] = {"held_out": held_out, "groups": len(set(task.groups))}
    if task.study.holds_out_sources and first_authors(task).notna().any():
        figures["share_with_author_in_training"] = share_with_author_in_training(task)
    figures |= {"recipe": outcome.winner, **model.pooled.model_dump(), "mean_r2": mean.pooled.r2}
    figures |= catalyst_figures(model, mean)
    for runs, errors in model.own_runs.items():
        figures[f"r2_{runs}_runs"] = errors.r2
        figures[f"coverage_{runs}_runs"] = errors.coverage
        figures[f"mean_r2_{runs}_runs"] = mean.own_runs[runs].r2
    return figures


def speed(task: Task) -> dict[str, Any]:
    """One fit on all records, and predictions and explanations from Python."""
    started = time.perf_counter()
    model = task.fit(task.first_recipe)
    figures = {"fit_s": time.perf_counter() - started}
    many = task.records.sample(1000, replace=True, random_state=0)
    one = many[model.inputs][:1]
    runs = many[[*model.inputs, *model.targets]][:10]
    cases = {
        "one_row_ms": (one, None, REPEATS),
        "one_row_ten_runs_ms": (one, runs, REPEATS),
        "thousand_rows_ms": (many, None, 5),
    }
    for name, (conditions, my_runs, repeats) in cases.items():
        seconds = timeit.repeat(partial(model.predict, conditions, my_runs), number=1, repeat=repeats)
        figures[name] = 1000 * statistics.median(seconds)
    figures["explain_one_s"] = timeit.timeit(partial(explain, model, one), number=1)
    figures["explain_global_s"] = timeit.timeit(partial(Overview.of, model, private=True), number=1)
    return figures


def screening_speed(task: Task) -> dict[str, Any]:
    """One search of 100,000 candidates, after the fit."""
    model = task.fit(task.first_recipe)
    # Evenly drawn and all different, since the search drops repeats before it screens them.
    rng = np.random.default_rng(0)
    records = task.records[model.inputs]
    candidates = records.sample(100_000, replace=True, random_state=0)
    for name, values in records.select_dtypes("number").items():
        if values.nunique() > 1:
            candidates[name] = rng.uniform(values.min(), values.max(), len(candidates))
    constrained = model.targets[-1]
    goal = Goal(where=(f"{constrained} >= {task.records[constrained].median()}",))
    started = time.perf_counter()
    screened = suggest(model, goal, candidates).screened
    return {"candidates": screened, "seconds": time.perf_counter() - started}
