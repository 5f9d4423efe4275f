"""The four experiments of the OCM descriptor paper, under its protocol and on unseen groups."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd

from catalit.benchmarks.protocol import fold_lines, pooled_r2, sample_of
from pipelines.parallel import in_processes
from pipelines.splits import group_folds, random_folds, stratified_folds
from pipelines.task import Task
from pipelines.training.ensemble import Split, tuned
from pipelines.training.recipe import Recipe, read_recipe
from pipelines.training.sample import Sample

TARGET = "c2_yield_pct"
LAST_ROW_OF_A = 1803  # of the source's sheet: publications 1 to 421
FOLDS = 10
SEARCH_FOLDS = 2  # the folds on which each setting of the search is scored
# The libraries' own defaults.
REGRESSORS: dict[str, dict[str, Any]] = {
    "lightgbm": {},
    "random_forest": {},
    "xgboost": {"n_estimators": 100, "learning_rate": 0.3, "max_depth": 6},
    "extra_trees": {},
    "gradient_boosting": {},
}
# R² in its Tables 1 to 4: each of REGRESSORS, then the best of them with each further method.
PUBLISHED = {
    "a": (0.5594, 0.5575, 0.5501, 0.5360, 0.4625, 0.5639, 0.6047, 0.6168),
    "b": (0.6682, 0.7034, 0.6731, 0.7064, 0.4974, 0.7220, 0.7578, 0.7588),
    "c": (0.8401, 0.8984, 0.8538, 0.9129, 0.6236, 0.9133, 0.9196, 0.9204),
}
EXPERIMENTS = (*REGRESSORS, "cvsr", "acpd", "smbo")
FINAL = {"a": "ocm-lightgbm", "b": "ocm-extra-trees", "c": "ocm-extra-trees"}


@dataclass(frozen=True)
class Dataset:
    letter: str
    task: Task

    def sample(self) -> Sample:
        sample = sample_of(self.task)
        return replace(sample, targets=(TARGET,), y=sample.y[:, [sample.targets.index(TARGET)]])

    def recipes(self) -> Iterator[Recipe]:
        """One for each of EXPERIMENTS."""
        final = self.task.recipe(FINAL[self.letter])
        best = next(iter(final.learners))
        steps = [
            *((name, "min_max", False) for name in REGRESSORS),
            (best, "min_max", True),
            (best, "acpd", True),
        ]
        for learner, features, stratify in steps:
            settings = {"features": features, "targets": "raw", "stratify": stratify}
            yield read_recipe(learner, settings | {"learners": {learner: REGRESSORS[learner]}})
        yield final


def datasets(ocm: Task, stored: pd.DataFrame, screening: Task) -> list[Dataset]:
    """Only the fetched rows. A and B are whole, with the `stored` rows that we flag, such as repeats."""
    ocm = replace(ocm, records=stored.dropna(subset=TARGET))
    ocm, screening = (
        replace(task, records=task.records[task.records["source_file"] == task.study.sources[0].file])
        for task in (ocm, screening)
    )
    early = replace(ocm, records=ocm.records[ocm.records["source_row"] <= LAST_ROW_OF_A])
    return [Dataset("a", early), Dataset("b", ocm), Dataset("c", screening)]


def experiments(dataset: Dataset) -> dict[str, float]:
    sample, letter, settings = dataset.sample(), dataset.letter, dataset.task.params.evaluation
    y, jobs = sample.y[:, 0], {}
    for name, recipe in zip(EXPERIMENTS, dataset.recipes(), strict=True):
        theirs = stratified_folds(y, FOLDS) if recipe.stratify else random_folds(len(y), FOLDS)
        ours = (
            stratified_folds(y, settings.folds, settings.seed, sample.groups)
            if recipe.stratify
            else group_folds(sample.groups, settings.folds, settings.seed)
        )
        peeked = tuned(
            recipe, [Split.of(sample, fold, recipe) for fold in theirs[: SEARCH_FOLDS * bool(recipe.grids)]]
        )
        for protocol, used, folds, inner in (
            ("r2", peeked, theirs, 0),
            ("unseen_r2", recipe, ours, SEARCH_FOLDS),
        ):
            for number, fold in enumerate(folds):
                jobs[f"{protocol}_{letter}_{name}", number] = partial(fold_lines, sample, used, fold, inner)
    parts = in_processes(list(jobs.values()), f"dataset {letter.upper()}")
    lines = pd.concat(part.assign(figure=figure) for (figure, _), part in zip(jobs, parts, strict=True))
    figures = {str(figure): pooled_r2(part) for figure, part in lines.groupby("figure", sort=False)}
    published = {
        f"published_r2_{letter}_{name}": value
        for name, value in zip(EXPERIMENTS, PUBLISHED[letter], strict=True)
    }
    return {f"r2_{letter}": figures[f"r2_{letter}_smbo"], f"rows_{letter}": len(y)} | published | figures


def as_table(figures: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
    letters = [letter for letter in PUBLISHED if f"r2_{letter}" in figures]
    kinds = {"published_r2": "published", "r2": "its protocol", "unseen_r2": "unseen"}
    titles = [*(f"1. {name}" for name in REGRESSORS), "2. + CVSR", "3. + ACPD", "4. + SMBO"]
    return ["R²", *(f"{letter.upper()} {kind}" for letter in letters for kind in kinds.values())], [
        [title, *(f"{figures[f'{kind}_{letter}_{name}']:.3f}" for letter in letters for kind in kinds)]
        for title, name in zip(titles, EXPERIMENTS, strict=True)
    ]
