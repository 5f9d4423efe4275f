"""The one path by which recipes, baselines, users' estimators and papers' protocols meet held-out rows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol, runtime_checkable

import numpy as np
import pandas as pd

from curation.harmonize.conditions import ConditionsReader
from pipelines.columns import Columns, take
from pipelines.evaluation import trials
from pipelines.evaluation.splits import Fold
from pipelines.evaluation.trials import ALL_ROWS
from pipelines.groups import combinations_of, setting_columns
from pipelines.parallel import in_processes
from schemas.records import as_arrays, groups
from schemas.study import Study


class Predictor(Protocol):
    def predict(self, conditions: pd.DataFrame) -> pd.DataFrame:
        """A column for each target, and any of the `_low`, `_high` and `domain` of `Model.predict`."""


@runtime_checkable
class Adaptable(Protocol):
    """A predictor that can be shown own runs."""

    def predict_for_each(self, columns: Columns, sets_of_runs: Iterable[Columns]) -> Iterator[Columns]:
        """For each set of checked runs, the targets with `_low` and `_high` at these checked conditions."""


Fit = Callable[[pd.DataFrame], Predictor]  # from training records
Probe = Callable[[Any, pd.DataFrame], pd.DataFrame]  # of a fold's predictor and its held-out records


class HeldOut(NamedTuple):
    """What cross-validation found.

    Attributes:
        predictions: a line for each prediction of a target: its `row` among the records, `fold` (from 1),
            `group`, `target`, `measured`, `predicted`, `low`, `high` and `domain`. `runs` is ALL_ROWS,
            NEW_CATALYSTS, or the number of its own group's runs that were shown, on rows that are the same
            for each number. Rows with one `catalyst` share that number, and those of one source at equal
            conditions share a `setting`.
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
        own_runs: whether to predict again with a few of each held-out group's runs shown, if the
            predictor is `Adaptable`. Those are not screened for slips, as the store has done that.
        probe: something more to measure on each fold.
    """
    records = records.reset_index(drop=True)
    labels = groups(study, records)
    run_counts = trials.run_counts(labels) if own_runs else ()
    checked = as_arrays(study, records, study.targets)
    if run_counts:
        checked |= ConditionsReader(study).conditions(records.filter(study.inputs), "records").columns
    facts = {
        "row": np.arange(len(records)),
        "group": labels,
        "catalyst": combinations_of(records, study.catalyst_inputs),
        "setting": combinations_of(records, setting_columns(study)),
    }
    harness = _Harness(study, records, checked, facts, run_counts, fit, probe)
    jobs = [partial(harness.run, fold, number) for number, fold in enumerate(folds, 1)]
    by_fold = list(in_processes(jobs, label)) if label else [job() for job in jobs]
    return HeldOut(
        predictions=pd.concat([result.predictions for result in by_fold], ignore_index=True),
        probed=pd.concat([result.probed for result in by_fold], ignore_index=True),
    )


class _Answer(NamedTuple):
    runs: int  # as in `HeldOut.predictions`
    asked: np.ndarray  # row numbers
    columns: Columns  # what the predictor gave for them


@dataclass(frozen=True)
class _Harness:
    study: Study
    records: pd.DataFrame
    checked: Columns  # the records' targets, and their inputs as read if there are trials
    facts: Columns  # of each record, which its predictions repeat
    run_counts: tuple[int, ...]
    fit: Fit
    probe: Probe | None

    def run(self, fold: Fold, number: int) -> HeldOut:
        predictor = self.fit(self.records.iloc[fold.train])
        held_out = self.records.iloc[fold.test]
        plain = predictor.predict(held_out.filter(self.study.inputs))
        answers = [_Answer(ALL_ROWS, fold.test, {name: plain[name].to_numpy() for name in plain.columns})]
        if self.run_counts and isinstance(predictor, Adaptable):
            for trial in self._trials(fold.test, seed=number - 1):
                answers += self._answers(predictor, trial)
        predictions = pd.concat(self._lines(answers, target) for target in self.study.targets)
        predictions = predictions.dropna(subset=["measured", "predicted"])
        probed = self.probe(predictor, held_out) if self.probe else pd.DataFrame()
        return HeldOut(predictions.assign(fold=number), probed.assign(fold=number))

    def _trials(self, held_out: np.ndarray, seed: int) -> Iterator[trials.Trial]:
        for rows in trials.shuffled_groups(held_out, self.facts["group"], self.run_counts[-1], seed):
            yield trials.own_runs_trial(rows, self.run_counts)
            trial = trials.new_catalysts_trial(rows, self.facts["catalyst"])
            if trial and self.study.holds_out_sources:
                yield trial

    def _answers(self, predictor: Adaptable, trial: trials.Trial) -> Iterator[_Answer]:
        conditions = {name: self.checked[name][trial.asked] for name in self.study.inputs}
        sets_of_runs = [take(self.checked, rows) for rows in trial.shown.values()]
        predicted = predictor.predict_for_each(conditions, sets_of_runs)
        for runs, columns in zip(trial.shown, predicted, strict=True):
            yield _Answer(runs, trial.asked, columns)

    def _lines(self, answers: list[_Answer], target: str) -> pd.DataFrame:
        def joined(name: str, absent: float | str = np.nan) -> np.ndarray:
            parts = [answer.columns.get(name, np.full(len(answer.asked), absent)) for answer in answers]
            return np.concatenate(parts)

        rows = np.concatenate([answer.asked for answer in answers])
        lines = {
            "runs": np.concatenate([np.full(len(answer.asked), answer.runs) for answer in answers]),
            "domain": joined("domain", absent=""),
            "target": target,
            "measured": self.checked[target][rows],
            "predicted": joined(target),
            "low": joined(f"{target}_low"),
            "high": joined(f"{target}_high"),
        }
        return pd.DataFrame(take(self.facts, rows) | lines)
