"""Screening candidate conditions: the robust and the best one, a Pareto front, or a batch to explore with."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import nnls

from curation.harmonize.conditions import Runs, Table
from pipelines.columns import Columns, chunks, length
from pipelines.design.constraints import Constraint, quantity_named, read_constraint, value_of
from pipelines.design.goal import Goal, Penalties
from pipelines.design.space import space_of
from pipelines.model.domain import OUTSIDE
from pipelines.model.forecast import Forecast
from pipelines.model.kernel import squared_distances
from pipelines.model.model import Lab, Model, as_frame
from schemas.errors import CatalitError
from schemas.records import EXPECTED
from schemas.study import Study

SHORTLIST = 3000
DRAWS = 2000
MISS = "nearest miss"


@dataclass(frozen=True)
class Suggestions:
    columns: Columns  # `choice`, those of `predict`, then `chance` and `in_hull`
    notes: list[str]
    screened: int
    feasible: int
    objectives: list[str]

    @property
    def table(self) -> pd.DataFrame:
        return as_frame(self.columns)

    def sheet(self, study: Study) -> Columns:
        """To fill in: the targets are empty, and every prediction has a name that is never read as one."""
        kept = {name: self.columns[name] for name in study.inputs}
        kept |= {name: np.full(length(self.columns), np.nan) for name in study.measured_targets}
        return kept | {
            EXPECTED + name: values
            for name, values in self.columns.items()
            if name not in (*study.inputs, "choice")
        }


@dataclass(frozen=True)
class Search:
    model: Model
    objectives: dict[str, int]  # 1 to maximize, -1 to minimize
    constraints: list[Constraint]

    def gains(self, said: Columns) -> list[np.ndarray]:
        """Each objective, so that more is better."""
        values = (sign * value_of(self.model.study, name, said) for name, sign in self.objectives.items())
        return [np.nan_to_num(one, nan=-1e100, posinf=1e100, neginf=-1e100) for one in values]

    def miss(self, said: Columns) -> np.ndarray:
        """0 where every constraint holds."""
        return sum((one.miss(self.model.study, said) for one in self.constraints), 0 * self.gains(said)[0])

    def chance(self, forecast: Forecast) -> np.ndarray:
        """That a measurement meets every constraint."""
        met = self.miss(forecast.columns | forecast.draws(DRAWS)) == 0
        return np.broadcast_to(met, (DRAWS, len(forecast.levels))).mean(axis=0)

    def robust(self, forecast: Forecast, penalties: Penalties) -> np.ndarray:
        model, said = self.model, forecast.columns | forecast.values()
        members = forecast.columns | {
            name: values for head in model.heads for name, values in head.members(forecast.columns).items()
        }
        spread = pd.Series(value_of(model.study, next(iter(self.objectives)), model.records)).std() or 1.0
        score = (
            self.gains(said)[0] - penalties.disagreement * _disagreement(self.gains(members)[0])
        ) / spread
        for one in (one for one in self.constraints if one.is_window):
            error = np.abs(one.value(model.study, said) - (one.low + one.high) / 2)
            doubt = _disagreement(np.nan_to_num(one.value(model.study, members), posinf=1e100, neginf=-1e100))
            score -= (penalties.ratio_error * error + penalties.ratio_disagreement * doubt) / one.scale
        return score - penalties.distance * forecast.distance

    def promise(self, forecast: Forecast, lab: Lab) -> np.ndarray:
        """The expected improvement on the user's best feasible run, counting only feasible outcomes."""
        said = forecast.columns | forecast.values()
        gains = self.gains(said)[0]
        best = gains[self.miss(said) == 0].max(initial=gains.min())
        if lab.runs is not None:
            # As the model sees them, so that one lucky measurement does not set the bar.
            runs = lab.runs | self.model.forecast(self.model.read(lab.runs), lab).values()
            best = self.gains(runs)[0][self.miss(runs) == 0].max(initial=gains.min())
        parts = (forecast[rows] for rows in chunks(len(gains), 4000))
        draws = (part.columns | part.draws(200) for part in parts)
        expected = [
            (np.maximum(self.gains(one)[0] - best, 0) * (self.miss(one) == 0)).mean(axis=0) for one in draws
        ]
        # Where no draw improves on it, the smaller miss comes first, and then the better prediction.
        return np.concatenate(expected) + 1e-9 * (gains - gains.min() + 1e-9) / (1 + self.miss(said)) ** 2

    def batch(self, forecast: Forecast, lab: Lab, count: int) -> np.ndarray:
        """The most promising rows, each of which lowers the promise of those near it."""
        promise, encoder = self.promise(forecast, lab), self.model.heads[0].ensemble.scaling.encoder
        rows = np.argsort(-promise, kind="stable")[:SHORTLIST]
        promise, x, chosen = promise[rows] + 1e-300, encoder.transform(forecast[rows].columns), []
        reach = 0.5 * x.var(axis=0).sum() + 1e-12
        if lab.runs is not None:  # a run that was made already comes last
            promise *= 1e-6 + (squared_distances(x, encoder.transform(lab.runs)).min(axis=1) > 1e-9)
        for _ in range(min(count, len(rows))):
            chosen.append(promise.argmax())
            promise *= -np.expm1(-np.square(x - x[chosen[-1]]).sum(axis=1) / reach)
            promise[chosen] = -1
        return rows[chosen]


def _disagreement(values: np.ndarray) -> np.ndarray:
    return np.atleast_2d(values).std(axis=0)


def suggest(
    model: Model,
    goal: Goal,
    candidates: Table | None = None,
    my_runs: Table | Runs | None = None,
    private: bool = True,
) -> Suggestions:
    search, lab = search_of(model, goal), model.adapt(my_runs)
    space = space_of(model, goal, candidates, lab.runs, private)
    forecast, notes = (
        model.forecast(space.columns, lab),
        [*space.notes, *(f"Constraint: {one}." for one in search.constraints)],
    )
    screened, miss = len(forecast.levels), search.miss(forecast.columns | forecast.values())
    # What lies outside the domain is offered only if the user asked for it, or if nothing else will do.
    sound = (forecast.levels < OUTSIDE) | space.adventurous
    sound = sound if (sound & (miss == 0)).any() else np.ones(screened, dtype=bool)
    if (miss == 0).any() or goal.mode == "explore":
        rows = np.flatnonzero(sound & ((miss == 0) | (goal.mode == "explore")))
        picks = {
            choice: rows[at] for choice, at in _pick(search, goal, forecast[rows], lab, space.choices).items()
        }
    else:
        picks = {MISS: np.argsort(miss, kind="stable")[: goal.count or 1]}
    if not (miss == 0).any():
        notes.append(f"None of the {screened:,} candidates is predicted to meet the constraints.")
    chosen = forecast[np.concatenate(list(picks.values()))]
    columns = {"choice": np.repeat(np.array(list(picks), dtype=object), list(map(len, picks.values())))}
    columns |= model.table(chosen) | {
        "chance": search.chance(chosen),
        "in_hull": in_hull(model, chosen.columns, private),
    }
    return Suggestions(columns, notes, screened, int((miss == 0).sum()), list(search.objectives))


def search_of(model: Model, goal: Goal) -> Search:
    study, asked = (
        model.study,
        [*((name, 1) for name in goal.maximize), *((name, -1) for name in goal.minimize)],
    )
    objectives = {quantity_named(study, name): sign for name, sign in asked} or {study.targets[0]: 1}
    if len(objectives) < len(asked) or not objectives.keys() & {*study.targets, *study.results}:
        raise CatalitError(
            f"objectives must differ, and include one of {', '.join([*study.targets, *study.results])}"
        )
    return Search(model, objectives, [read_constraint(study, text) for text in goal.where])


def _pick(
    search: Search, goal: Goal, forecast: Forecast, lab: Lab, choices: list[str]
) -> dict[str, np.ndarray]:
    if goal.mode == "explore":
        return {"next": search.batch(forecast, lab, goal.count or 5)}
    gains = search.gains(forecast.columns | forecast.values())
    if len(gains) == 2:
        return {"front": pareto_front(gains[0], gains[1], goal.count or 20)}
    best = np.argsort(-gains[0], kind="stable")
    kinds = pd.DataFrame({name: forecast.columns[name] for name in choices} or {"row": best})
    kind = kinds.groupby(list(kinds), dropna=False).ngroup().to_numpy()
    # The best of each kind is on the shortlist, however far behind it is.
    short = np.union1d(best[:SHORTLIST], best[~pd.Series(kind[best]).duplicated()][:SHORTLIST])
    robust = short[np.argsort(-search.robust(forecast[short], goal.penalties), kind="stable")]
    ranked = {"robust": robust, "best": best}
    return {
        choice: rows[~pd.Series(kind[rows]).duplicated()][: goal.count or 1]
        for choice, rows in ranked.items()
    }


def pareto_front(first: np.ndarray, second: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` of the rows that no other beats in both, spread evenly along the front."""
    order = np.lexsort((-second, -first))
    front = order[np.diff(np.maximum.accumulate(second[order]), prepend=-np.inf) > 0]
    if len(front) <= count:
        return front
    steps = np.hypot(*(np.diff(values[front]) / np.ptp(values[front]) for values in (first, second)))
    along = np.concatenate([[0], steps.cumsum()])
    return front[np.unique(np.abs(along - np.linspace(0, along[-1], count)[:, None]).argmin(axis=1))]


def in_hull(model: Model, columns: Columns, private: bool = True) -> np.ndarray:
    """Whether each row's known numeric inputs are a mixture of those of the records."""
    numbers = [name for name in model.inputs if model.study.fields[name].type == "number"]
    records, asked = (
        np.array([rows[name] for name in numbers]).reshape(len(numbers), length(rows))
        for rows in (model.shown(private), columns)
    )
    found = []
    for point in asked.T:
        known = np.isfinite(point)
        corners = (
            np.unique(records[known][:, np.isfinite(records[known]).all(axis=0)], axis=1) - point[known, None]
        )
        if not corners.size:
            found.append(not known.any())
            continue
        scaled = corners / np.maximum(np.abs(corners).max(axis=1, keepdims=True), 1e-300)
        found.append(
            nnls(np.vstack([scaled, np.ones(scaled.shape[1])]), np.eye(len(scaled) + 1)[-1], maxiter=10_000)[
                1
            ]
            < 1e-7
        )
    return np.array(found, dtype=bool)
