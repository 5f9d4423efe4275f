"""The protocol of Li et al. 2026: learners' raw outputs, tuned and blended on inner folds or on the scored
one.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from threadpoolctl import threadpool_limits
from tqdm import tqdm

from pipelines.evaluation.scores import errors
from pipelines.model.conditions import read_conditions
from pipelines.splits import Fold, group_folds
from pipelines.task import Task
from pipelines.training.ensemble import FEWEST_GROUPS, Split, fit_ensembles
from pipelines.training.fit import samples_of
from pipelines.training.recipe import Recipe
from pipelines.training.sample import Sample
from schemas.errors import CatalitError

BLEND = "blend"


def sample_of(task: Task) -> Sample:
    """The task's records, with their targets as measured."""
    if task.needs:
        raise CatalitError(f"{task.study.name} {task.needs}")
    sample = samples_of(
        task.study, task.records, read_conditions(task.study, task.records.filter(task.study.inputs))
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
    jobs = (delayed(_fold)(sample, recipe, fold, number, peeking) for number, fold in enumerate(folds, 1))
    label = f"{recipe.name}, {'tuned on the scored fold' if peeking else 'nested'}"
    return pd.concat(
        tqdm(Parallel(n_jobs=-1, return_as="generator")(jobs), desc=label, total=len(folds), unit="fold")
    )


def _fold(sample: Sample, recipe: Recipe, fold: Fold, number: int, peeking: bool) -> pd.DataFrame:
    outer, train = Split.of(sample, fold, recipe), sample[fold[0]]
    inner = [
        Split.of(train, part, recipe) for part in group_folds(train.groups, recipe.inner_folds, recipe.seed)
    ]
    with threadpool_limits(1):
        ensemble = fit_ensembles(recipe, outer.train, [outer] if peeking else inner).final
    said = {name: outer.errors(member) + outer.held.measured for name, member in ensemble.members.items()}
    said[BLEND] = ensemble.predict(outer.held.columns, outer.x)[0]
    weights = dict(zip(ensemble.members, ensemble.weights, strict=True))
    return pd.concat(
        pd.DataFrame(
            {"row": fold[1], "measured": outer.held.measured[:, place], "predicted": values[:, place]}
        ).assign(fold=number, entrant=name, target=target, weight=weights.get(name, 1.0))
        for name, values in said.items()
        for place, target in enumerate(sample.targets)
    )


def fold_means(lines: pd.DataFrame, names: Iterable[str] = ("r2", "mse", "rmse", "mae")) -> dict[str, float]:
    """As the paper scores: each measure, averaged over targets and folds."""
    found = pd.DataFrame([errors(part) for _, part in lines.groupby(["fold", "target"])], dtype=float)
    return {name: float(found[name].mean()) for name in names}
