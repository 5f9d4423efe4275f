"""Conditions and own runs as a program hands them over: already in the study's names and units."""

import difflib
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from pipelines.columns import Columns, unknown
from schemas import physics
from schemas.chemistry.composition import as_stored
from schemas.errors import CatalitError
from schemas.records import PROVENANCE
from schemas.study import LARGEST, Field, Study

MOST_RUNS = 1000
MOST_FAULTS = 20

Table: TypeAlias = pd.DataFrame | Mapping[str, Sequence[Any]]


def read_conditions(study: Study, table: Table, what: str = "conditions") -> Columns:
    """The study's inputs, with defaults filled in. Every fault is reported at once."""
    return _read(study, table, study.inputs, what)


def read_runs(study: Study, table: Table) -> Columns:
    """The inputs and targets of a user's own runs."""
    if (count := _length(table)) > MOST_RUNS:
        raise CatalitError(
            f"my_runs has {count} rows and the limit is {MOST_RUNS}; add them to the store and retrain"
        )
    if "simulated" in table and not study.simulated and pd.Series(table["simulated"]).eq(True).any():
        raise CatalitError(f"my_runs are simulated, and {study.name} is a model of measurements")
    runs = _read(study, table, [*study.inputs, *study.targets], "my_runs")
    measured = ["conversion_pct"] if study.physics else study.targets
    empty = np.all([np.isnan(runs[name]) for name in measured], axis=0)
    faults = [
        f"my_runs, row {row + 1}: give the measured {' or '.join(measured)}" for row in np.flatnonzero(empty)
    ]
    for name in (name for name, values in runs.items() if values.dtype.kind == "f"):
        sizes = np.abs(runs[name])
        wild = np.flatnonzero((sizes > LARGEST) | ((sizes > 0) & (sizes < 1 / LARGEST)))
        faults += [
            f"my_runs, row {row + 1}: {name} is too large or too small to be a measurement" for row in wild
        ]
    _refuse(faults)
    if study.physics:
        sei = physics.sei_kj_l(runs["power_w"], runs["flow_ml_min"])
        impossible = runs["conversion_pct"] > physics.energy_limit_pct(sei, runs["co2_feed_fraction"])
        faults += [
            f"my_runs, row {row + 1}: conversion_pct implies an energy efficiency above 100%; check the units"
            for row in np.flatnonzero(impossible)
        ]
    _refuse(faults)
    return runs


def _length(table: Table) -> int:
    return len(table) if isinstance(table, pd.DataFrame) else len(next(iter(table.values()), ()))


def _read(study: Study, table: Table, names: list[str], what: str) -> Columns:
    faults = [f"{what}: {fault}" for fault in _header_faults(study, list(table), names)]
    _refuse(faults)
    columns = {}
    for name in names:
        field = study.fields[name]
        cells = np.asarray(table[name]) if name in table else np.full(_length(table), np.nan)
        values, wrong = _numbers(field, cells) if field.type == "number" else _texts(field, cells)
        if field.required and field.role == "input" and field.default is None:
            wrong = dict.fromkeys(np.flatnonzero(unknown(values)).tolist(), "is needed") | wrong
        faults += [f"{what}, row {row + 1}: {name} {fault}" for row, fault in sorted(wrong.items())]
        columns[name] = values
    for name in (name for name in names if study.fields[name].type == "composition"):
        faults += [f"{what}, {fault}" for fault in _settle(study.fields[name], name, columns)]
    _refuse(faults)
    for name in (name for name in names if study.fields[name].default is not None):
        columns[name][unknown(columns[name])] = study.fields[name].default
    return columns


def _header_faults(study: Study, given: list[Any], names: list[str]) -> Iterator[str]:
    """Other columns are ignored, unless one looks like a misspelt input: that would be ignored silently."""
    absent = [name for name in names if name not in given]
    yield from (f"{name} stands twice" for name in names if given.count(name) > 1)
    for column in (
        str(column) for column in given if column not in study.fields and column not in PROVENANCE
    ):
        stems = [name for name in absent if name.startswith(f"{column.lower()}_")]
        if close := stems or difflib.get_close_matches(column.lower(), absent, n=1, cutoff=0.65):
            yield f'"{column}" is not a field of {study.name}; did you mean {close[0]}?'
    for name in absent:
        if study.fields[name].required and study.fields[name].role == "input":
            yield f"{name} is needed"


def _numbers(field: Field, cells: np.ndarray) -> tuple[np.ndarray, dict[int, str]]:
    wrong = {}
    if cells.dtype.kind in "fiu":
        values = cells.astype(float)
    else:
        values = pd.to_numeric(cells.astype(object), errors="coerce").astype(float)
        wrong = {
            int(row): f'is "{cells[row]}", not a number'
            for row in np.flatnonzero(np.isnan(values) & pd.notna(cells))
        }
    low, high = field.bounds
    for row in np.flatnonzero((values <= low) | (values >= high)):
        if fault := field.fault(values[row]):
            wrong[int(row)] = f"is {values[row]:g}, and {fault}"
    return values, wrong


def _texts(field: Field, cells: np.ndarray) -> tuple[np.ndarray, dict[int, str]]:
    values = np.array([_text(cell) for cell in cells], dtype=object)
    faults = {text: fault for text in set(values) if text and (fault := _text_fault(field, text))}
    return values, {row: faults[text] for row, text in enumerate(values) if text in faults}


def _text(cell: Any) -> str:
    if isinstance(cell, float):  # pandas reads a column of whole numbers with gaps as floats
        return "" if math.isnan(cell) else f"{cell:.15g}"
    return "" if cell is None or cell is pd.NA else str(cell).strip()


def _text_fault(field: Field, text: str) -> str | None:
    if field.choices and text.casefold() not in map(str.casefold, field.choices):
        return f'is "{text}", and must be one of {", ".join(field.choices)}'
    return None


def _settle(field: Field, name: str, columns: Columns) -> Iterator[str]:
    """Put compositions in their stored spelling, and their supports in place. It yields the faults."""
    texts = columns[name]
    supports = columns[field.support_in] if field.support_in else np.full(len(texts), "", dtype=object)
    stored = cache(partial(as_stored, field))
    for row in np.flatnonzero(texts != ""):
        try:
            texts[row], supports[row], _ = stored(texts[row], supports[row])
        except CatalitError as error:
            yield f"row {row + 1}: {name} {error}"


def _refuse(faults: list[str]) -> None:
    if faults:
        more = [f"and {len(faults) - MOST_FAULTS} more"] if len(faults) > MOST_FAULTS else []
        raise CatalitError("\n".join(faults[:MOST_FAULTS] + more))
