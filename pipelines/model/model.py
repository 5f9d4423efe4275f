"""A fitted model, as users hold it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from pipelines.columns import Columns, chunks, length, take
from pipelines.model.conditions import Table, read_conditions, read_runs
from pipelines.model.domain import OUTSIDE, VERDICTS
from pipelines.model.head import BATCH, Head
from schemas.errors import CatalitError
from schemas.formulas import evaluate, names_in
from schemas.study import Study

SOURCE_COLUMNS = ("record_id", "paper", "lab", "location")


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

    def predict(self, conditions: pd.DataFrame, my_runs: pd.DataFrame | None = None) -> pd.DataFrame:
        """The inputs, then each target with its 90% interval (`_low`, `_high`), then the `domain` verdict.

        `my_runs` are one lab's measurements, with the inputs and targets. The prediction is then for that
        lab.
        """
        conditions = pd.DataFrame(conditions)
        answer = self.answer(conditions, None if my_runs is None else pd.DataFrame(my_runs))
        return _frame(answer, conditions.index)

    def answer(self, conditions: Table, my_runs: Table | None = None) -> Columns:
        """As `predict`, on plain columns."""
        columns = self._respelt(read_conditions(self.study, conditions))
        runs, places = self._own_runs(my_runs)
        said: Columns = {}
        levels = np.where(self._is_out_of_scope(columns), OUTSIDE, 0)
        for head in self.heads:
            values, head_levels = head.predict(columns, runs, places)
            said, levels = said | values, np.maximum(levels, head_levels)
        names = [target + end for target in self.study.targets for end in ("", "_low", "_high")]
        answer = columns | {name: said.get(name, np.full(len(levels), np.nan)) for name in names}
        labels = {"simulated": np.ones(len(levels), dtype=bool)} if self.study.simulated else {}
        return answer | {"domain": VERDICTS[levels]} | labels

    def nearest(self, conditions: pd.DataFrame, count: int = 3) -> pd.DataFrame:
        """The `count` training records closest to each row, closest first, under that row's index."""
        if count < 1:
            raise CatalitError(f"{count} nearest records were asked for; ask for at least 1")
        conditions, head = pd.DataFrame(conditions), self.heads[0]
        x = head.ensemble.scaling.encoder.transform(self._respelt(read_conditions(self.study, conditions)))
        places, distances = [], []
        for rows in chunks(len(x), BATCH):
            squared = head.domain.squared_distances(x[rows]).round(9)
            order = np.argsort(squared, axis=1, kind="stable")[:, :count]
            places.append(order)
            distances.append(np.sqrt(np.take_along_axis(squared, order, axis=1)))
        found = take(self.records, head.rows[np.concatenate(places).ravel()])
        found |= {"distance": np.concatenate(distances).ravel()}
        table = _frame(found, conditions.index.repeat(places[0].shape[1]))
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

    def _own_runs(self, table: Table | None) -> tuple[Columns | None, np.ndarray]:
        """The distinct runs, and the place of each among the model's records, or -1."""
        if table is None or not any(len(table[name]) for name in table):
            return None, np.zeros(0, dtype=int)
        runs = self._respelt(read_runs(self.study, table))
        keys, rows = np.unique(self._keys(runs), return_index=True)
        return take(runs, rows), np.array([self._places.get(key, -1) for key in keys])


def _frame(columns: Columns, index: pd.Index) -> pd.DataFrame:
    cells = {
        name: np.where(values == "", np.array(None), values) if values.dtype == object else values
        for name, values in columns.items()
    }
    return pd.DataFrame(cells, index=index)
