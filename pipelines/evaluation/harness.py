"""The one path by which recipes, baselines, users' estimators and papers' protocols meet held-out rows."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol

import numpy as np
import pandas as pd

from pipelines.evaluation.splits import Fold
from pipelines.groups import rows_by_group
from pipelines.parallel import in_processes
from schemas.errors import CatalitWarning
from schemas.records import groups
from schemas.study import Study

RUN_COUNTS = (0, 1, 2, 3, 5, 10)
ALL_ROWS = -1  # in place of a number of runs: the prediction of every held-out row, with none shown
FEWEST_QUERIES = 3
MOST_QUERIES = 60
MOST_LABS = 40  # per fold, that the own-runs curve is drawn from
DRAWS_PER_LAB = 2


class Predictor(Protocol):
    def predict(self, conditions: pd.DataFrame, my_runs: pd.DataFrame | None = None) -> pd.DataFrame:
        """A column for each target, and any of the `_low`, `_high` and `domain` of `Model.predict`."""


Fit = Callable[[pd.DataFrame], Predictor]  # from training records
Probe = Callable[[Any, pd.DataFrame], pd.DataFrame]  # of a fold's predictor and its held-out records


class HeldOut(NamedTuple):
    """What cross-validation found.

    Attributes:
        predictions: a line for each prediction of a target: its `row` among the records, `fold` (from 1),
            `group`, `target`, `measured`, `predicted`, `low`, `high` and `domain`. `runs` is ALL_ROWS, or
            the number of its own group's runs that were shown, on rows that are the same for each number.
        probed: the probe's tables, with their `fold`.
    """

    predictions: pd.DataFrame
    probed: pd.DataFrame


def without_own_runs(predictions: pd.DataFrame) -> pd.DataFrame:
    """The one prediction of each held-out row for which nothing of its group was shown."""
    return predictions[predictions["runs"] == ALL_ROWS]


def cross_validate(
    study: Study,
    records: pd.DataFrame,
    fit: Fit,
    folds: list[Fold],
    label: str = "",
    own_runs: bool = True,
    probe: Probe | None = None,
) -> HeldOut:
    """Fit on each fold's training rows, and predict its held-out ones.

    Args:
        label: for the progress bar. With none, the work is too quick to be worth other processes.
        own_runs: whether to predict again with a few of each held-out group's runs shown.
        probe: something more to measure on each fold.
    """
    records = records.reset_index(drop=True)
    labels = groups(study, records)
    harness = _Harness(study, records, labels, _run_counts(labels) if own_runs else (), fit, probe)
    jobs = [partial(harness.run, fold, number) for number, fold in enumerate(folds, 1)]
    by_fold = list(in_processes(jobs, label)) if label else [job() for job in jobs]
    return HeldOut(
        predictions=pd.concat([result.predictions for result in by_fold], ignore_index=True),
        probed=pd.concat([result.probed for result in by_fold], ignore_index=True),
    )


def _run_counts(labels: np.ndarray) -> tuple[int, ...]:
    """As many own runs as each of the three largest groups has to spare."""
    sizes = sorted(map(len, rows_by_group(labels)), reverse=True)
    spare = min(sizes[:3]) - FEWEST_QUERIES
    counts = tuple(count for count in RUN_COUNTS if count <= spare)
    return counts if len(counts) > 1 else ()


class _Trial(NamedTuple):
    runs: int
    shown: np.ndarray  # row numbers
    asked: np.ndarray


@dataclass(frozen=True)
class _Harness:
    study: Study
    records: pd.DataFrame
    labels: np.ndarray
    run_counts: tuple[int, ...]
    fit: Fit
    probe: Probe | None

    def run(self, fold: Fold, number: int) -> HeldOut:
        predictor = self.fit(self.records.iloc[fold.train])
        trials = [
            _Trial(ALL_ROWS, fold.test[:0], fold.test),
            *self._own_run_trials(fold.test, seed=number - 1),
        ]
        predictions = pd.concat(table for trial in trials for table in self._predict(predictor, trial))
        predictions = predictions.dropna(subset=["measured", "predicted"])
        probed = self.probe(predictor, self.records.iloc[fold.test]) if self.probe else pd.DataFrame()
        return HeldOut(predictions.assign(fold=number), probed.assign(fold=number))

    def _predict(self, predictor: Predictor, trial: _Trial) -> Iterator[pd.DataFrame]:
        study = self.study
        asked = self.records.iloc[trial.asked]
        runs = self.records.iloc[trial.shown].filter([*study.inputs, *study.targets, "value_confirmed"])
        # A run that looks like a slip is left out, as it would be for a user.
        with warnings.catch_warnings(action="ignore", category=CatalitWarning):
            answer = predictor.predict(asked.filter(study.inputs), runs if len(runs) else None)

        def column(table: pd.DataFrame, name: str, absent: Any = np.nan) -> Any:
            return table[name].to_numpy() if name in table else absent

        for target in study.targets:
            yield pd.DataFrame(
                {
                    "row": trial.asked,
                    "group": self.labels[trial.asked],
                    "runs": trial.runs,
                    "domain": column(answer, "domain", absent=""),
                    "target": target,
                    "measured": column(asked, target),
                    "predicted": column(answer, target),
                    "low": column(answer, f"{target}_low"),
                    "high": column(answer, f"{target}_high"),
                }
            )

    def _own_run_trials(self, held_out: np.ndarray, seed: int) -> Iterator[_Trial]:
        if not self.run_counts:
            return
        rng = np.random.default_rng(seed)
        most_runs = self.run_counts[-1]
        labs = [held_out[rows] for rows in rows_by_group(self.labels[held_out])]
        large_labs = [rows for rows in labs if len(rows) >= most_runs + FEWEST_QUERIES]
        for lab in rng.permutation(len(large_labs))[:MOST_LABS]:
            for _ in range(DRAWS_PER_LAB):
                rows = rng.permutation(large_labs[lab])
                asked = rows[most_runs : most_runs + MOST_QUERIES]
                yield from (_Trial(count, rows[:count], asked) for count in self.run_counts)
