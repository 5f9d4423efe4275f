"""A fitted model, as users hold it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.linalg import block_diag

from curation.harmonize.conditions import ConditionsReader, Runs, Table
from pipelines.columns import Columns, chunks, length, take
from pipelines.model.domain import OUTSIDE, VERDICTS
from pipelines.model.forecast import Forecast
from pipelines.model.head import BATCH, Head, Look
from pipelines.model.lab import Adapted
from schemas.errors import CatalitError
from schemas.expressions import evaluate, names_in
from schemas.study import Study

SOURCE_COLUMNS = ("record_id", "paper", "lab", "location")
ENDS = ("", "_low", "_high")
CELLS = 600_000  # rows × records in one batch, so that its tables stay small


@dataclass(frozen=True)
class Lab:
    """One lab's runs, if any, and what they do to each link's predictions."""

    runs: Columns | None
    adapted: list[Adapted]


@dataclass(frozen=True, repr=False)
class Model:
    study: Study
    heads: tuple[Head, ...]
    records: Columns  # what it was trained on: SOURCE_COLUMNS, `private`, inputs and targets
    out_of_scope: tuple[str, ...]  # the study's rules that kept rows out of its training
    card: dict[str, Any]

    def __repr__(self) -> str:
        kind = "simulated records" if self.study.simulated else "records"
        return f"<catalit model of {self.study.name}, trained on {length(self.records)} {kind}>"

    @property
    def inputs(self) -> list[str]:
        """The columns that a user knows before the experiment. Optional ones may be empty or absent."""
        return list(self.study.inputs)

    @property
    def targets(self) -> list[str]:
        return list(self.study.targets)

    @property
    def main_target(self) -> str:
        """The first target among those with the most records."""
        return self.heads[0].links[0].target

    def encode(self, columns: Columns) -> np.ndarray:
        """Checked conditions as the features that the learners see, (rows, features)."""
        return self.heads[0].ensemble.scaling.encoder.transform(columns)

    def predict(self, conditions: pd.DataFrame, my_runs: pd.DataFrame | Runs | None = None) -> pd.DataFrame:
        """The inputs, then each target with its 90% interval (`_low`, `_high`), then the `domain` verdict.

        `my_runs` are one lab's measurements, with the inputs and targets. The prediction is then for that
        lab.
        """
        conditions = pd.DataFrame(conditions)
        return as_frame(self.answer(conditions, my_runs), conditions.index)

    def answer(self, conditions: Table, my_runs: Table | Runs | None = None) -> Columns:
        """As `predict`, on plain columns."""
        return self.table(self.forecast(self.read(conditions), self.adapt(my_runs)))

    @cached_property
    def reader(self) -> ConditionsReader:
        return ConditionsReader(self.study)

    def read(self, conditions: Table) -> Columns:
        """Conditions, checked and in the model's own spellings."""
        return self._respelt(self.reader.conditions(conditions).columns)

    def read_runs(self, my_runs: Table) -> Runs:
        """Own runs, checked, and without those that look like a slip."""
        return self.reader.runs(my_runs, self.records)

    def adapt(self, my_runs: Table | Runs | None) -> Lab:
        """A table of runs is read first, with a `CatalitWarning` for each run that is left out."""
        runs, places = self._own_runs(my_runs)
        return Lab(runs, [one for head in self.heads for one in head.adapt(runs, places)])

    def look(self, columns: Columns) -> Iterator[list[Look]]:
        """The costly part of a forecast, for each batch of rows and each head."""
        size = np.clip(CELLS // length(self.records), BATCH, 2048)
        for rows in chunks(length(columns), size):
            yield [head.look(take(columns, rows)) for head in self.heads]

    def forecast(self, columns: Columns, lab: Lab, looks: Iterable[list[Look]] | None = None) -> Forecast:
        """Of checked conditions. `looks` saves the work if the same rows meet several labs."""
        parts, distances = [], []
        for each in looks or self.look(columns):
            situations = [situation for look in each for situation in look.situations]
            parts.append([one.predict(seen) for one, seen in zip(lab.adapted, situations, strict=True)])
            distances.append([look.distance for look in each])
        centre, half = np.concatenate(parts, axis=-1).transpose(1, 2, 0)
        distance, first = np.concatenate(distances, axis=-1), self.heads[0]
        levels = [
            head.domain.levels(head.ensemble.scaling.encoder, columns, far)
            for head, far in zip(self.heads, distance, strict=True)
        ]
        return Forecast(
            columns,
            tuple(link for head in self.heads for link in head.links),
            centre,
            half,
            np.array([len(one.surprises) for one in lab.adapted]),
            first.raw,
            self._correlation,
            distance[0] / first.domain.edge_distance,
            np.max([*levels, OUTSIDE * self._is_out_of_scope(columns)], axis=0),
        )

    def table(self, forecast: Forecast) -> Columns:
        """The columns of `predict`."""
        said, nothing = forecast.with_intervals(), np.full(len(forecast.levels), np.nan)
        names = [target + end for target in self.study.targets for end in ENDS]
        answer = forecast.columns | {name: said.get(name, nothing) for name in names}
        answer["domain"] = VERDICTS[forecast.levels]
        for name, formula in self.study.results.items():
            ends = [
                evaluate(formula, answer | {one: answer[one + end] for one in self.targets}) for end in ENDS
            ]
            answer[name] = ends[0]
            if (
                len(names_in(formula) & set(self.targets)) == 1
            ):  # else the ends of its interval are not theirs
                answer |= {f"{name}_low": np.minimum(*ends[1:]), f"{name}_high": np.maximum(*ends[1:])}
        return answer | ({"simulated": np.ones(len(nothing), dtype=bool)} if self.study.simulated else {})

    def shown(self, private: bool) -> Columns:
        """Its records, with or without the private ones."""
        return self.records if private else take(self.records, ~self.records["private"])

    @cached_property
    def _correlation(self) -> np.ndarray:
        return block_diag(*(head.correlation for head in self.heads))

    def nearest(self, conditions: pd.DataFrame, count: int = 3, private: bool = True) -> pd.DataFrame:
        """The `count` training records closest to each row, closest first, under that row's index."""
        if count < 1:
            raise CatalitError(f"{count} nearest records were asked for; ask for at least 1")
        conditions, head = pd.DataFrame(conditions), self.heads[0]
        x = head.ensemble.scaling.encoder.transform(self.read(conditions))
        allowed = np.flatnonzero(private | ~self.records["private"][head.rows])
        places, distances = [], []
        for rows in chunks(len(x), BATCH):
            squared = head.domain.squared_distances(x[rows]).round(9)
            order = allowed[np.argsort(squared[:, allowed], axis=1, kind="stable")[:, :count]]
            places.append(order)
            distances.append(np.sqrt(np.take_along_axis(squared, order, axis=1)))
        found = take(self.records, head.rows[np.concatenate(places).ravel()])
        found |= {"distance": np.concatenate(distances).ravel()}
        table = as_frame(found, conditions.index.repeat(places[0].shape[1]))
        return table.assign(simulated=True) if self.study.simulated else table

    @cached_property
    def _spellings(self) -> dict[str, dict[str, str]]:
        """For each category, its known levels by their spelling in lower case."""
        spellings = {}
        for name in (name for name in self.inputs if self.study.fields[name].type == "category"):
            field = self.study.fields[name]
            slots = [
                other for other in self.inputs if field.pool and self.study.fields[other].pool == field.pool
            ]
            levels = {*field.choices, *(level for slot in slots or [name] for level in self.records[slot])}
            folded = [level.casefold() for level in levels]
            spellings[name] = {
                level.casefold(): level for level in levels if folded.count(level.casefold()) == 1
            }
        return spellings

    def _respelt(self, columns: Columns) -> Columns:
        return columns | {
            name: np.array([known.get(level.casefold(), level) for level in columns[name]], dtype=object)
            for name, known in self._spellings.items()
        }

    def _is_out_of_scope(self, columns: Columns) -> np.ndarray:
        rules = [self.study.rules[name].when for name in self.out_of_scope]
        hits = [evaluate(rule, columns) for rule in rules if names_in(rule) <= columns.keys()]
        return np.any([np.zeros(length(columns), dtype=bool), *hits], axis=0)

    def _keys(self, rows: Columns) -> list[str]:
        """Text that two rows share if they are one measurement, also after a trip through a CSV file."""
        names = [*self.inputs, *(link.target for head in self.heads for link in head.links)]
        cells = [
            [f"{cell:.5g}" if isinstance(cell, float) else cell for cell in rows[name].tolist()]
            for name in names
        ]
        return ["|".join(row) for row in zip(*cells, strict=True)]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {key: place for place, key in enumerate(self._keys(self.records))}

    def _own_runs(self, my_runs: Table | Runs | None) -> tuple[Columns | None, np.ndarray]:
        """The distinct runs, and the place of each among the model's records, or -1."""
        if my_runs is not None and not isinstance(my_runs, Runs):
            table = pd.DataFrame(my_runs)
            my_runs = self.read_runs(table).with_warnings() if len(table) else None
        if my_runs is None or not length(my_runs.columns):
            return None, np.zeros(0, dtype=int)
        runs = self._respelt(my_runs.columns)
        keys, rows = np.unique(self._keys(runs), return_index=True)
        return take(runs, rows), np.array([self._places.get(key, -1) for key in keys])


def as_frame(columns: Columns, index: pd.Index | None = None) -> pd.DataFrame:
    cells = {
        name: np.where(values == "", np.array(None), values) if values.dtype == object else values
        for name, values in columns.items()
    }
    return pd.DataFrame(cells, index=index)
