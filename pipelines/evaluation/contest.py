"""A study's candidate recipes and the baseline, on the same held-out groups."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from pipelines.evaluation.baseline import MeanBaseline
from pipelines.evaluation.harness import held_out, probed_held_out
from pipelines.evaluation.scores import scores
from pipelines.explanation import importance
from pipelines.splits import Fold, group_folds
from pipelines.task import Task
from pipelines.training.fit import FEWEST_ROWS
from schemas.records import groups


@dataclass(frozen=True)
class Contest:
    winner: str
    lines: pd.DataFrame  # the headline predictions; empty if nothing could be held out
    report: dict[str, Any]


def folds_of(task: Task) -> list[Fold]:
    settings = task.params.evaluation
    folds = group_folds(groups(task.study, task.records), settings.folds, settings.seed)
    return [fold for fold in folds if len(fold[0]) >= FEWEST_ROWS]


def run_contest(task: Task) -> Contest:
    study, folds = task.study, folds_of(task)
    if not folds:
        return Contest(task.candidates[0].name, pd.DataFrame(), {})
    probe = partial(importance.permutation_importance, variances=task.records[study.targets].var())
    found = {
        recipe.name: probed_held_out(
            study, task.records, partial(task.fit, recipe), folds, f"{study.name}, {recipe.name}", probe=probe
        )
        for recipe in task.candidates
    }
    entries = {name: lines for name, (lines, _) in found.items()}
    baseline = held_out(study, task.records, partial(MeanBaseline.fit, study.targets), folds)
    winner, lines = choose(entries)
    report = {"folds": len(folds), "model": scores(lines), "mean": scores(baseline)}
    report["importance"] = importance.summary(found[winner][1])
    if len(entries) > 1:
        report["candidates"] = {
            name: {target: found["pooled"] for target, found in scores(entry).items()}
            for name, entry in entries.items()
        }
    return Contest(winner, lines, report)


def choose(entries: dict[str, pd.DataFrame]) -> tuple[str, pd.DataFrame]:
    """The best entry, and predictions that are fair to score it by.

    The best of several scores flatters. So each fold's predictions are those of the entry that did best
    on the other folds.
    """
    losses = pd.DataFrame({name: _loss_by_fold(lines) for name, lines in entries.items()})
    picks = (losses.sum() - losses).idxmin(axis=1)
    parts = [entries[name][entries[name]["fold"] == fold] for fold, name in picks.items()]
    return losses.sum().idxmin(), pd.concat(parts, ignore_index=True)


def _loss_by_fold(lines: pd.DataFrame) -> pd.Series:
    plain = lines[lines["runs"] < 0]
    variance = np.maximum(plain.groupby("target")["measured"].transform("var").fillna(0), 1e-24)
    return ((plain["predicted"] - plain["measured"]) ** 2 / variance).groupby(plain["fold"]).sum()
