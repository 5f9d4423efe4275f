"""The four experiments of the OCM descriptor paper, under its protocol and on unseen groups."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from catalit.benchmarks.protocol import PaperData, Protocol, of_blend, pooled_r2
from pipelines.ensemble.fit.members import Split, tuned
from pipelines.evaluation.splits import random_folds, stratified_folds
from pipelines.recipe import Recipe, read_recipe
from pipelines.task import Task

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

    def recipes(self) -> Iterator[Recipe]:
        """One for each of EXPERIMENTS."""
        final = self.task.recipe(FINAL[self.letter])
        best = next(iter(final.learners))
        for learner in REGRESSORS:
            yield _untuned(learner, features="min_max", stratify=False)
        yield _untuned(best, features="min_max", stratify=True)
        yield _untuned(best, features="acpd", stratify=True)
        yield final


def _untuned(learner: str, **settings: Any) -> Recipe:
    return read_recipe(learner, settings | {"targets": "raw", "learners": {learner: REGRESSORS[learner]}})


def datasets(ocm: Task, stored: pd.DataFrame, screening: Task) -> list[Dataset]:
    """Only the fetched rows. A and B are whole, with the `stored` rows that we flag, such as repeats."""
    whole = _fetched(replace(ocm, records=stored.dropna(subset=TARGET)))
    early = replace(whole, records=whole.records[whole.records["source_row"] <= LAST_ROW_OF_A])
    return [Dataset("a", early), Dataset("b", whole), Dataset("c", _fetched(screening))]


def _fetched(task: Task) -> Task:
    return replace(task, records=task.records[task.records["source_file"] == task.study.sources[0].file])


def experiments(dataset: Dataset) -> dict[str, float]:
    """R² of each experiment: as published, under the paper's protocol, and on unseen groups."""
    letter = dataset.letter
    data = PaperData.of(dataset.task, TARGET)
    training = data.training
    y = training.values_of(TARGET)
    settings = dataset.task.params.evaluation
    figures = {}
    for name, recipe, published in zip(EXPERIMENTS, dataset.recipes(), PUBLISHED[letter], strict=True):
        if recipe.stratify:
            random = stratified_folds(y, FOLDS)
            grouped = stratified_folds(y, settings.folds, settings.seed, training.groups)
        else:
            random = random_folds(len(y), FOLDS)
            grouped = data.task.folds
        # The paper searches once, on the folds that it then scores.
        searched = [Split.of(training, fold, recipe) for fold in random[:SEARCH_FOLDS] if recipe.grids]
        theirs = Protocol(tuned(recipe, searched), inner_folds=0)
        ours = Protocol(recipe, SEARCH_FOLDS)
        label = f"dataset {letter.upper()}, {name}"
        figures[f"published_r2_{letter}_{name}"] = published
        figures[f"r2_{letter}_{name}"] = pooled_r2(of_blend(theirs.cross_validate(data, random, label)))
        figures[f"unseen_r2_{letter}_{name}"] = pooled_r2(of_blend(ours.cross_validate(data, grouped, label)))
    return {f"r2_{letter}": figures[f"r2_{letter}_smbo"], f"rows_{letter}": len(y)} | figures


def as_table(figures: dict[str, Any]) -> tuple[list[str], list[list[Any]]]:
    """The header and the rows of the paper's tables, side by side."""
    letters = [letter for letter in PUBLISHED if f"r2_{letter}" in figures]
    kinds = {"published_r2": "published", "r2": "its protocol", "unseen_r2": "unseen"}
    titles = [*(f"1. {name}" for name in REGRESSORS), "2. + CVSR", "3. + ACPD", "4. + SMBO"]
    header = ["R²", *(f"{letter.upper()} {kind}" for letter in letters for kind in kinds.values())]
    rows = [
        [title, *(f"{figures[f'{kind}_{letter}_{name}']:.3f}" for letter in letters for kind in kinds)]
        for title, name in zip(titles, EXPERIMENTS, strict=True)
    ]
    return header, rows
