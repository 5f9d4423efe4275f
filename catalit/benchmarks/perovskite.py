"""The method of the perovskite paper (10.3390/en19061388), on any study with a composition.

Figures that start with `random` follow its protocol of random 9:1 splits. Those with `unseen` hold out labs.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from catalit.benchmarks.protocol import BLEND, fold_lines, pooled_r2, sample_of
from pipelines.evaluation.scores import errors
from pipelines.parallel import in_processes
from pipelines.splits import Fold, group_folds, repeated_splits
from pipelines.task import Task
from pipelines.training.recipe import LEARNERS, Recipe
from pipelines.training.sample import Sample, prepare
from pipelines.training.selection import Selection, sweep

TREES = ("decision_tree", "bagging", "random_forest", "extra_trees", "gradient_boosting")
SHARES = (25, 50, 75)  # of the training rows, on the learning curve
SEARCH_FOLDS = 2


def paper_method(task: Task, repeats: int) -> dict[str, Any]:
    sample, sites = sample_of(task), any(field.structure for field in task.study.fields.values())
    sample = replace(sample, targets=sample.targets[:1], y=sample.y[:, :1])
    full = task.recipe("perovskite-forest" if sites else "selected-forest")
    random, labs = repeated_splits(np.arange(len(sample.y)), repeats), group_folds(sample.groups, 5)
    plain, rng = full.model_copy(update={"trials": 0}), np.random.default_rng(0)
    entries: dict[str, tuple[Sample, Recipe, list[Fold]]] = {}
    for name, recipe in _variants(full, plain).items():
        entries |= {f"random_{name}": (sample, recipe, random), f"unseen_{name}": (sample, recipe, labs)}
    entries["unseen_shuffled"] = replace(sample, y=rng.permutation(sample.y)), plain, labs
    for share in SHARES:
        fewer = [(rng.permutation(train)[: len(train) * share // 100], held) for train, held in labs]
        entries[f"unseen_all_features_{share}_pct_of_rows"] = sample, entries["unseen_all_features"][1], fewer
    jobs = {
        (name, number): partial(fold_lines, rows, recipe, fold, SEARCH_FOLDS)
        for name, (rows, recipe, folds) in entries.items()
        for number, fold in enumerate(folds)
    }
    parts = zip(jobs, in_processes(list(jobs.values()), task.study.name), strict=True)
    lines = pd.concat(part.assign(entry=name, fold=number) for (name, number), part in parts)
    lines = lines[lines["entrant"] == BLEND]
    figures: dict[str, Any] = {}
    for name, part in lines.groupby("entry", sort=False):
        figures |= _repeated(name, part) if name.startswith("random") else {f"{name}_r2": pooled_r2(part)}
    bands = task.study.fields[sample.targets[0]].bands or np.quantile(sample.y, [0.25, 0.5, 0.75])
    for protocol in ("random", "unseen"):
        figures |= _mape(protocol, lines[lines["entry"] == f"{protocol}_mrmr_tuned"], bands)
    return figures | _on_all_rows(sample, plain)


def _variants(full: Recipe, plain: Recipe) -> dict[str, Recipe]:
    unselected = plain.model_copy(update={"selection": None})
    variants = {"all_features": unselected}
    for method in ("mrmr", "lasso", "rfe"):
        variants[method] = plain.model_copy(update={"selection": _selection(plain, method)})
    for name in TREES:
        variants[name] = unselected.model_copy(update={"learners": {name: LEARNERS[name]()}})
    return variants | {"mrmr_tuned": full}


def _selection(recipe: Recipe, method: str) -> Selection:
    return (recipe.selection or Selection(method="mrmr")).model_copy(update={"method": method})


def _repeated(name: str, lines: pd.DataFrame) -> dict[str, float]:
    """Means over the splits, with the half-width of their 95% confidence interval."""
    found = pd.DataFrame([errors(part) for _, part in lines.groupby("fold")], dtype=float)[["r2", "mae"]]
    half = stats.t.ppf(0.975, len(found) - 1) * found.sem()
    return dict(
        pd.concat([found.mean().add_prefix(f"{name}_"), half.add_prefix(f"{name}_").add_suffix("_ci")])
    )


def _mape(protocol: str, lines: pd.DataFrame, edges: Any) -> dict[str, float]:
    lines = lines[lines["measured"] > 0]
    relative = 100 * (lines["predicted"] / lines["measured"] - 1).abs()
    bands = pd.cut(lines["measured"], np.unique([0, *edges, np.inf]))
    means = relative.groupby(bands, observed=True).mean()
    return {f"{protocol}_mape_{band.left:g}_to_{band.right:g}": value for band, value in means.items()}


def _on_all_rows(sample: Sample, recipe: Recipe) -> dict[str, Any]:
    """What each method selects, and the sweep over K with the ranking made inside each fold."""
    figures: dict[str, Any] = {}
    for method in ("lasso", "rfe", "mrmr"):
        prepared = prepare(sample, recipe.model_copy(update={"selection": _selection(recipe, method)}))
        labels = np.array(prepared.scaling.encoder.labels)
        figures |= {"features": len(labels), f"selected_by_{method}": ", ".join(labels[prepared.kept])}
    table, selection = prepared.table, _selection(recipe, "mrmr")
    learner, folds = (
        next(iter(recipe.learners.values())),
        group_folds(table.groups, selection.folds, recipe.seed),
    )
    orders = [selection.rank(table[train], recipe.seed) for train, _ in folds]
    most = min(map(len, orders))
    curves = (
        sweep(table, order[:most], learner, [fold], selection.sweep, recipe.seed)
        for order, fold in zip(orders, folds, strict=True)
    )
    curve = pd.DataFrame(curves).sum()
    total = len(table.y) * table.y[:, 0].var()
    return figures | {f"sweep_r2_{count}_features": 1 - error / total for count, error in curve.items()}
