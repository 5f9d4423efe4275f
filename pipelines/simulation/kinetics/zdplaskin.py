"""A ZDPlasKin run, from the `qt_*.txt` files that it writes for QtPlaskin. Its densities are in 1/cm³."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from pipelines.simulation.kinetics.conditions import Condition
from pipelines.simulation.kinetics.outcome import Outcome
from schemas.errors import CatalitError

MOST_BYTES = 500_000_000
# As in CO2(V1), CO2V1, COE1 or CH4*. CO(S) and CO(ADS) are adsorbed, and not excited.
_EXCITED_STATE = re.compile(r"(?P<molecule>CO2|CH4|CO)(?:\((?!S\)|ADS\))[^()]*\)|V\w*|E\d\w*|\*)")
_REDUCED_FIELD = re.compile(r"(?i)reduced field.*\[Td\]")
_LINE_NUMBER = re.compile(r"^\s*\d+\s+")
_MISSING_E = re.compile(r"(?<=\d)(?=[-+]\d{3}\b)")  # Fortran writes 1.0E-100 as 1.0-100


class ImportedRun(NamedTuple):
    condition: Condition  # its peak reduced field, and its first composition
    outcome: Outcome


def read_run(folder: Path) -> ImportedRun:
    densities = _read_table(folder / "qt_densities.txt", folder / "qt_species_list.txt")
    conditions_list = folder / "qt_conditions_list.txt"
    conditions = _read_table(folder / "qt_conditions.txt", conditions_list)
    field_column = next(filter(_REDUCED_FIELD.search, conditions.columns), None)
    if field_column is None:
        raise CatalitError(f'{conditions_list} has no "Reduced field [Td]"')
    peak_field_td = float(conditions[field_column].max())

    ground_states = [_ground_state(name) for name in densities.columns]
    outcome = Outcome(densities, molecules=densities.T.groupby(ground_states).sum().T)
    return ImportedRun(Condition(peak_field_td, outcome.co2_feed_pct), outcome)


def _ground_state(species: str) -> str:
    match = _EXCITED_STATE.fullmatch(species.upper())
    return match["molecule"] if match else species.upper()


def _read_table(values_file: Path, names_file: Path) -> pd.DataFrame:
    """Time × name, from a numbered list of names and a table whose first column is the time."""
    names = [_LINE_NUMBER.sub("", line).strip() for line in _read_lines(names_file)]
    rows = []
    for number, line in enumerate(_read_lines(values_file)[1:], start=2):
        row = _finite_numbers(line)
        if row is None or len(row) != len(names) + 1:
            raise CatalitError(
                f"{values_file}, line {number}: it needs a time and {len(names)} finite numbers, "
                f"one for each line of {names_file.name}. "
                "If the run was cut off or diverged there, delete from that line on"
            )
        rows.append(row)
    table = np.reshape(rows, (-1, len(names) + 1))
    times_s = table[:, 0]
    if len(times_s) < 2 or (np.diff(times_s) < 0).any():
        raise CatalitError(f"{values_file} needs two or more times, in rising order")
    return pd.DataFrame(table[:, 1:], pd.Index(times_s, name="time_s"), names)


def _finite_numbers(line: str) -> np.ndarray | None:
    """The numbers of a line, or None if it holds anything else."""
    try:
        numbers = np.array(_MISSING_E.sub("E", line).split(), dtype=float)
    except ValueError:
        return None
    return numbers if np.isfinite(numbers).all() else None


def _read_lines(path: Path) -> list[str]:
    if not path.is_file() or path.stat().st_size > MOST_BYTES:
        raise CatalitError(
            f"{path} is missing or above {MOST_BYTES // 10**6} MB; "
            "give a folder of ZDPlasKin's qt_*.txt files"
        )
    return [line for line in path.read_text("utf-8-sig", errors="replace").splitlines() if line.strip()]
