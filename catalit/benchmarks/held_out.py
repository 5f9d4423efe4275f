"""The pipeline's own evaluation, measured afresh and timed."""

import statistics
import time
import timeit
from functools import partial
from typing import Any

import numpy as np

from pipelines.design.goal import Goal
from pipelines.design.search import suggest
from pipelines.evaluation.contest import run_contest
from pipelines.explanation.overview import Overview
from pipelines.explanation.shapley import explain
from pipelines.task import Task
from schemas.errors import CatalitError

REPEATS = 200


def held_out_scores(task: Task) -> dict[str, Any]:
    """Of the study's first target."""
    contest, target = run_contest(task), task.study.targets[0]
    if not contest.report:
        raise CatalitError(f"{task.study.name} has too few groups to hold any out")
    found, mean = contest.report["model"][target], contest.report["mean"][target]
    figures = {"recipe": contest.winner, **found["pooled"], "mean_r2": mean["pooled"]["r2"]}
    for runs, scores in found["own_runs"].items():
        figures |= {f"r2_{runs}_runs": scores["r2"], f"coverage_{runs}_runs": scores["coverage"]}
        figures |= {f"mean_r2_{runs}_runs": mean["own_runs"][runs]["r2"]}
    return figures


def speed(task: Task) -> dict[str, Any]:
    """One fit on all records, and predictions and explanations from Python."""
    started = time.perf_counter()
    model = task.fit(task.candidates[0])
    figures = {"fit_s": time.perf_counter() - started}
    many = task.records.sample(1000, replace=True, random_state=0)
    one, runs = many[model.inputs][:1], many[[*model.inputs, *model.targets]][:10]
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
    model = task.fit(task.candidates[0])
    # Evenly drawn and all different, since the search drops repeats before it screens them.
    rng, records = np.random.default_rng(0), task.records[model.inputs]
    candidates = records.sample(100_000, replace=True, random_state=0)
    for name, values in records.select_dtypes("number").items():
        candidates[name] = (
            rng.uniform(values.min(), values.max(), len(candidates))
            if values.nunique() > 1
            else candidates[name]
        )
    started = time.perf_counter()
    found = suggest(
        model, Goal(where=(f"{model.targets[-1]} >= {task.records[model.targets[-1]].median()}",)), candidates
    )
    return {"candidates": found.screened, "seconds": time.perf_counter() - started}
