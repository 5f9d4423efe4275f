"""Acquisition functions: how good a candidate is for a goal, given the model's forecast of it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd

from pipelines.columns import Columns, chunks
from pipelines.design.constraints import Constraint, finite, quantity_named, read_constraint, value_of
from pipelines.design.goal import Goal, Penalties
from pipelines.learners.kernels import squared_distances
from pipelines.model.model import Lab, Model
from pipelines.uncertainty.forecast import Forecast
from schemas.errors import CatalitError

SHORTLIST = 3000
FEASIBILITY_DRAWS = 2000
IMPROVEMENT_DRAWS = 200
MAXIMIZE = 1
MINIMIZE = -1


@dataclass(frozen=True)
class Acquisition:
    """A goal's objectives and constraints. `outcomes` below are inputs with predicted or drawn targets."""

    model: Model
    objectives: dict[str, int]  # MAXIMIZE or MINIMIZE, by quantity
    constraints: list[Constraint]

    @classmethod
    def of(cls, model: Model, goal: Goal) -> Self:
        study = model.study
        objectives = {quantity_named(study, name): MAXIMIZE for name in goal.maximize}
        objectives |= {quantity_named(study, name): MINIMIZE for name in goal.minimize}
        has_repeat = len(objectives) < len(goal.maximize) + len(goal.minimize)
        objectives = objectives or {study.targets[0]: MAXIMIZE}
        predicted = [*study.targets, *study.results]
        if has_repeat or not objectives.keys() & predicted:
            raise CatalitError(f"objectives must differ, and include one of {', '.join(predicted)}")
        return cls(model, objectives, [read_constraint(study, text) for text in goal.where])

    def gains(self, outcomes: Columns) -> list[np.ndarray]:
        """Each objective, with the sign that makes more better. An unknown one is the worst."""
        study = self.model.study
        return [finite(sign * value_of(study, name, outcomes), -1) for name, sign in self.objectives.items()]

    def violation(self, outcomes: Columns) -> np.ndarray:
        """The sum of the constraints' violations: 0 where every one holds."""
        total = np.zeros_like(self.gains(outcomes)[0])
        for constraint in self.constraints:
            total = total + constraint.violation(self.model.study, outcomes)
        return total

    def chance_of_feasibility(self, forecast: Forecast) -> np.ndarray:
        """The probability that a measurement meets every constraint."""
        is_feasible = self.violation(forecast.columns | forecast.draws(FEASIBILITY_DRAWS)) == 0
        return np.broadcast_to(is_feasible, (FEASIBILITY_DRAWS, len(forecast))).mean(axis=0)

    def robust_score(self, forecast: Forecast, penalties: Penalties) -> np.ndarray:
        """The plasma-photocatalysis paper's score: the first objective, less each of the `Penalties`."""
        study = self.model.study
        predicted = forecast.columns | forecast.values()
        by_member = forecast.columns | self.model.predict_by_member(forecast.columns)
        objective = next(iter(self.objectives))
        spread = pd.Series(value_of(study, objective, self.model.records)).std() or 1.0
        disagreement = _disagreement(self.gains(by_member)[0])
        score = (self.gains(predicted)[0] - penalties.disagreement * disagreement) / spread
        for window in (constraint for constraint in self.constraints if constraint.is_window):
            off_centre = np.abs(window.value(study, predicted) - (window.low + window.high) / 2)
            disagreement = _disagreement(finite(window.value(study, by_member), 0))
            penalty = penalties.ratio_error * off_centre + penalties.ratio_disagreement * disagreement
            score -= penalty / window.scale
        return score - penalties.distance * forecast.relative_distance

    def expected_improvement(self, forecast: Forecast, lab: Lab) -> np.ndarray:
        """E[max(gain − incumbent, 0) · [feasible]], by Monte Carlo.

        The incumbent is the best feasible own run, or with no runs, the best feasible prediction.
        """
        predicted = forecast.columns | forecast.values()
        gains = self.gains(predicted)[0]
        known = predicted
        if lab.runs is not None:
            # As the model sees them, so that one lucky measurement does not set the bar.
            known = lab.runs | self.model.forecast(self.model.read(lab.runs), lab).values()
        incumbent = self.gains(known)[0][self.violation(known) == 0].max(initial=gains.min())

        improvements = []
        for rows in chunks(len(forecast), 4000):
            part = forecast[rows]
            drawn = part.columns | part.draws(IMPROVEMENT_DRAWS)
            improvement = np.maximum(self.gains(drawn)[0] - incumbent, 0) * (self.violation(drawn) == 0)
            improvements.append(improvement.mean(axis=0))
        # Where no draw improves, the smaller violation comes first, and then the better prediction.
        tie_break = 1e-9 * (gains - gains.min() + 1e-9) / (1 + self.violation(predicted)) ** 2
        return np.concatenate(improvements) + tie_break

    def batch(self, forecast: Forecast, lab: Lab, count: int) -> np.ndarray:
        """Rows by expected improvement with local penalization: each lowers the value of those near it."""
        values = self.expected_improvement(forecast, lab)
        shortlist = np.argsort(-values, kind="stable")[:SHORTLIST]
        values = values[shortlist] + 1e-300
        x = self.model.encode(forecast[shortlist].columns)
        squared_radius = 0.5 * x.var(axis=0).sum() + 1e-12
        if lab.runs is not None:  # a run that was made already comes last
            is_new = squared_distances(x, self.model.encode(lab.runs)).min(axis=1) > 1e-9
            values *= 1e-6 + is_new
        chosen = []
        for _ in range(min(count, len(shortlist))):
            chosen.append(values.argmax())
            values *= -np.expm1(-np.square(x - x[chosen[-1]]).sum(axis=1) / squared_radius)
            values[chosen] = -1
        return shortlist[chosen]


def _disagreement(by_member: np.ndarray) -> np.ndarray:
    return np.atleast_2d(by_member).std(axis=0)
