"""Recognizing, in a user's rows, the levels and the records that a model was trained on."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pipelines.columns import Columns, take
from schemas.study import Study


class DistinctRuns(NamedTuple):
    columns: Columns
    record_numbers: np.ndarray  # which of the model's records each run is, or −1 for a new one


@dataclass(frozen=True)
class Recognizer:
    study: Study
    records: Columns
    targets: tuple[str, ...]  # those that the model learned

    def respelt(self, columns: Columns) -> Columns:
        """The rows, with each level that differs from a known one only in case spelt as that one."""
        respelt = dict(columns)
        for name, spellings in self._spellings.items():
            levels = [spellings.get(level.casefold(), level) for level in columns[name]]
            respelt[name] = np.array(levels, dtype=object)
        return respelt

    def distinct_runs(self, runs: Columns) -> DistinctRuns:
        """Own runs, respelt and each only once."""
        runs = self.respelt(runs)
        keys, rows = np.unique(self._keys(runs), return_index=True)
        return DistinctRuns(take(runs, rows), np.array([self._record_numbers.get(key, -1) for key in keys]))

    @cached_property
    def _spellings(self) -> dict[str, dict[str, str]]:
        """For each category, its known levels by their lower case. One that two levels share is left out."""
        fields = {name: self.study.fields[name] for name in self.study.inputs}
        spellings = {}
        for name, field in fields.items():
            if field.type != "category":
                continue
            slots = [other for other in fields if fields[other].pool == field.pool] if field.pool else [name]
            levels = {*field.choices, *(level for slot in slots for level in self.records[slot])}
            counts = Counter(level.casefold() for level in levels)
            spellings[name] = {level.casefold(): level for level in levels if counts[level.casefold()] == 1}
        return spellings

    @cached_property
    def _record_numbers(self) -> dict[str, int]:
        return {key: number for number, key in enumerate(self._keys(self.records))}

    def _keys(self, rows: Columns) -> list[str]:
        """Text that two rows share if they are one measurement, also after a trip through a CSV file."""
        texts = [
            [f"{cell:.5g}" if isinstance(cell, float) else cell for cell in rows[name].tolist()]
            for name in (*self.study.inputs, *self.targets)
        ]
        return ["|".join(row) for row in zip(*texts, strict=True)]
