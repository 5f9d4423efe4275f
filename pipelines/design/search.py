"""Screening candidate conditions: the robust and the best one, a Pareto front, or a batch to explore with."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from curation.harmonize.conditions import Runs, Table
from pipelines.columns import Columns, length
from pipelines.design.acquisition import SHORTLIST, Acquisition
from pipelines.design.geometry import in_hull, pareto_front
from pipelines.design.goal import Goal
from pipelines.design.space import space_of
from pipelines.model.model import Lab, Model, as_frame
from pipelines.model.verdict import cautions
from pipelines.uncertainty.domain import Verdict
from pipelines.uncertainty.forecast import Forecast
from schemas.records import EXPECTED
from schemas.study import Study

NEAREST_MISS = "nearest miss"
BATCH_SIZE = 5
FRONT_SIZE = 20


@dataclass(frozen=True)
class Suggestions:
    """Conditions to run.

    Attributes:
        notes: what was searched, what was held, any constraint that nothing met, and any target that is
            predicted no better than by the mean.
        screened: the number of candidates.
        feasible: how many of them are predicted to meet the constraints.
    """

    columns: Columns
    notes: list[str]
    screened: int
    feasible: int
    objectives: list[str]

    @property
    def table(self) -> pd.DataFrame:
        """The kind of `choice`, the columns of `Model.predict`, then `chance` and `in_hull`."""
        return as_frame(self.columns)

    def sheet(self, study: Study) -> Columns:
        """To fill in: the targets are empty, and every prediction has a name that is never read as one."""
        inputs = {name: self.columns[name] for name in study.inputs}
        empty = {name: np.full(length(self.columns), np.nan) for name in study.measured_targets}
        expected = {
            EXPECTED + name: values
            for name, values in self.columns.items()
            if name not in (*inputs, "choice")
        }
        return inputs | empty | expected


def suggest(
    model: Model,
    goal: Goal,
    candidates: Table | None = None,
    my_runs: Table | Runs | None = None,
    private: bool = True,
) -> Suggestions:
    """The best of the candidates, or of random conditions, for a goal.

    Args:
        private: whether the search may draw on private records.
    """
    acquisition = Acquisition.of(model, goal)
    lab = model.adapt(my_runs)
    space = space_of(model, goal, candidates, lab.runs, private)
    forecast = model.forecast(space.columns, lab)
    violation = acquisition.violation(forecast.columns | forecast.values())
    is_feasible = violation == 0
    notes = [*space.notes, *(f"Constraint: {constraint}." for constraint in acquisition.constraints)]
    if not is_feasible.any():
        notes.append(f"None of the {len(forecast):,} candidates is predicted to meet the constraints.")

    # What lies outside the domain is offered only if the user asked for it, or if nothing else will do.
    is_eligible = (forecast.verdicts < Verdict.OUTSIDE) | space.may_extrapolate
    if not (is_eligible & is_feasible).any():
        is_eligible = np.ones(len(forecast), dtype=bool)
    if goal.mode != "explore":
        is_eligible &= is_feasible
    if is_eligible.any():
        eligible = np.flatnonzero(is_eligible)
        among_eligible = _pick(acquisition, goal, forecast[eligible], lab, space.choices)
        picks = {choice: eligible[rows] for choice, rows in among_eligible.items()}
    else:
        picks = {NEAREST_MISS: np.argsort(violation, kind="stable")[: goal.count or 1]}

    chosen = forecast[np.concatenate(list(picks.values()))]
    columns = {"choice": np.array([choice for choice, rows in picks.items() for _ in rows], dtype=object)}
    columns |= model.table(chosen)
    columns["chance"] = acquisition.chance_of_feasibility(chosen)
    columns["in_hull"] = in_hull(model, chosen.columns, private)
    notes += cautions(model.card).values()
    return Suggestions(columns, notes, len(forecast), int(is_feasible.sum()), list(acquisition.objectives))


def _pick(
    acquisition: Acquisition, goal: Goal, forecast: Forecast, lab: Lab, choices: list[str]
) -> dict[str, np.ndarray]:
    """The rows for each kind of choice. A ranking shows each combination of the inputs in `choices` once."""
    if goal.mode == "explore":
        return {"next": acquisition.batch(forecast, lab, goal.count or BATCH_SIZE)}
    gains = acquisition.gains(forecast.columns | forecast.values())
    if len(gains) == 2:
        return {"front": pareto_front(gains[0], gains[1], goal.count or FRONT_SIZE)}

    combination = np.arange(len(forecast))
    if choices:
        chosen_inputs = pd.DataFrame({name: forecast.columns[name] for name in choices})
        combination = chosen_inputs.groupby(choices, dropna=False).ngroup().to_numpy()

    def first_of_each(rows: np.ndarray) -> np.ndarray:
        return rows[~pd.Series(combination[rows]).duplicated()]

    best = np.argsort(-gains[0], kind="stable")
    # The best of each combination is on the shortlist, however far behind it is.
    shortlist = np.union1d(best[:SHORTLIST], first_of_each(best)[:SHORTLIST])
    robust = shortlist[
        np.argsort(-acquisition.robust_score(forecast[shortlist], goal.penalties), kind="stable")
    ]
    count = goal.count or 1
    return {"robust": first_of_each(robust)[:count], "best": first_of_each(best)[:count]}
