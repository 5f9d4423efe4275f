"""A ZDPlasKin run, from the `qt_*.txt` files that it writes for QtPlaskin. Its densities are in 1/cm³."""

import re
from pathlib import Path

import numpy as np
import pandas as pd

from pipelines.simulation.kinetics.outcome import Outcome
from schemas.errors import CatalitError

MOST_BYTES = 500_000_000
_EXCITED = re.compile(r"(CO2|CH4|CO)(?:\((?!S\)|ADS\))[^()]*\)|V\w*|E\d\w*|\*)")


def read_run(folder: Path) -> tuple[float, Outcome]:
    """The peak reduced field [Td], and the densities."""
    densities = _table(folder, "qt_densities.txt", "qt_species_list.txt")
    conditions = _table(folder, "qt_conditions.txt", "qt_conditions_list.txt")
    field = next((name for name in conditions if re.search(r"(?i)reduced field.*\[Td\]", name)), None)
    if field is None:
        raise CatalitError(f'{folder / "qt_conditions_list.txt"} has no "Reduced field [Td]"')
    parents = [
        found[1] if (found := _EXCITED.fullmatch(name.upper())) else name.upper() for name in densities
    ]
    return float(conditions[field].max()), Outcome(densities, densities.T.groupby(parents).sum().T)


def _lines(path: Path) -> list[str]:
    if not path.is_file() or path.stat().st_size > MOST_BYTES:
        raise CatalitError(
            f"{path} is missing or above {MOST_BYTES // 10**6} MB; give a folder of ZDPlasKin's "
            f"qt_*.txt files"
        )
    return [line for line in path.read_text("utf-8-sig", errors="replace").splitlines() if line.strip()]


def _table(folder: Path, values: str, listing: str) -> pd.DataFrame:
    names, rows = [re.sub(r"^\s*\d+\s+", "", line).strip() for line in _lines(folder / listing)], []
    for number, line in enumerate(_lines(folder / values)[1:], 2):
        try:  # Fortran drops the E from an exponent of three digits
            rows.append(np.array(re.sub(r"(?<=\d)(?=[-+]\d{3}\b)", "E", line).split(), dtype=float))
        except ValueError:
            rows.append(np.zeros(0))
        if len(rows[-1]) != len(names) + 1 or not np.isfinite(rows[-1]).all():
            raise CatalitError(
                f"{folder / values}, line {number}: it needs a time and {len(names)} finite "
                f"numbers, one for each "
                f"line of {listing}. If the run was cut off or diverged there, delete from that line on"
            )
    table = np.array(rows).reshape(-1, len(names) + 1)
    if len(table) < 2 or (np.diff(table[:, 0]) < 0).any():
        raise CatalitError(f"{folder / values} needs two or more times, in rising order")
    return pd.DataFrame(table[:, 1:], pd.Index(table[:, 0], name="time_s"), names)
