"""The papers' protocols: learners' raw outputs, tuned and blended on inner folds or on the scored one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from curation.harmonize.conditions import ConditionsReader
from pipelines.evaluation.scores import errors, r2
from pipelines.parallel import in_processes
from pipelines.splits import Fold
from pipelines.task import Task
from pipelines.training.ensemble import Split, fit_ensembles, tuned
from pipelines.training.fit import samples_of
from pipelines.training.recipe import Recipe
from pipelines.training.sample import FEWEST_GROUPS, Sample
from schemas.errors import CatalitError

BLEND = "blend"


def sample_of(task: Task) -> Sample:
    """The task's records, with their targets as measured."""
    if task.needs:
        raise CatalitError(f"{task.study.name} {task.needs}")
    sample = samples_of(
        task.study,
        task.records,
        ConditionsReader(task.study).conditions(task.records.filter(task.study.inputs)).columns,
    )[0][1]
    if sample.group_count < FEWEST_GROUPS + 2:
        raise CatalitError(
            f"nested folds need {FEWEST_GROUPS + 2} labs, and {task.study.name} has {sample.group_count}; "
            "add papers, or run this in the workspace that `catalit demo DIR` makes"
        )
    return replace(sample, y=sample.measured, doubt=np.zeros_like(sample.doubt))


def raw_lines(sample: Sample, recipe: Recipe, folds: list[Fold], peeking: bool) -> pd.DataFrame:
    """One line per row, target and entrant: each learner, and their blend.

    `peeking` tunes on the scored fold.
    """
    if recipe.targets != "raw":
        raise CatalitError(f"this protocol is for recipes with `targets: raw`, and {recipe.name} is not one")
    jobs = [
        partial(fold_lines, sample, recipe, fold, None if peeking else recipe.inner_folds) for fold in folds
    ]
    label = f"{recipe.name}, {'tuned on the scored fold' if peeking else 'nested'}"
    return pd.concat(part.assign(fold=number) for number, part in enumerate(in_processes(jobs, label), 1))


def fold_lines(sample: Sample, recipe: Recipe, fold: Fold, inner: int | None) -> pd.DataFrame:
    """Tuned and blended on the first `inner` inner folds; with None, on the scored fold itself."""
    outer, train = Split.of(sample, fold, recipe), sample[fold[0]]
    chooses = recipe.trials or recipe.grids or recipe.blend != "fixed"
    parts = train.inner_folds(recipe)[:inner] if chooses and inner else []
    splits = [outer] if inner is None else [Split.of(train, part, recipe) for part in parts]
    recipe = tuned(recipe, splits).model_copy(update={"trials": 0, "grids": {}})
    ensemble = fit_ensembles(recipe, outer.train, [] if recipe.blend == "fixed" else splits).final
    said = {name: outer.errors(member) + outer.held.measured for name, member in ensemble.members.items()}
    said[BLEND] = ensemble.predict(outer.held.columns, outer.x)[0]
    weights = ensemble.shares
    return pd.concat(
        pd.DataFrame(
            {"row": fold[1], "measured": outer.held.measured[:, place], "predicted": values[:, place]}
        ).assign(entrant=name, target=target, weight=weights.get(name, 1.0))
        for name, values in said.items()
        for place, target in enumerate(sample.targets)
    )


def fold_means(lines: pd.DataFrame, names: Iterable[str] = ("r2", "mse", "rmse", "mae")) -> dict[str, float]:
    """As the paper scores: each measure, averaged over targets and folds."""
    found = pd.DataFrame([errors(part) for _, part in lines.groupby(["fold", "target"])], dtype=float)
    return {name: float(found[name].mean()) for name in names}


def pooled_r2(lines: pd.DataFrame) -> float:
    """Over all folds at once, averaged over the targets. Of several entrants, the blend is scored."""
    lines = lines[lines["entrant"] == BLEND] if "entrant" in lines else lines
    return float(np.mean([r2(part["measured"], part["predicted"]) for _, part in lines.groupby("target")]))
