"""Many conditions, side by side. Each is saved as it ends, so that an interrupted sweep resumes."""

import hashlib
import json
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pipelines.model.model import Model
from pipelines.parallel import in_processes
from pipelines.simulation.kinetics.boltzmann import NotConverged
from pipelines.simulation.kinetics.lxcat import CrossSections, read_cross_sections
from pipelines.simulation.kinetics.mechanism import Mechanism, read_mechanism
from pipelines.simulation.kinetics.outcome import Outcome
from pipelines.simulation.kinetics.reactor import Reactor
from schemas.errors import CatalitError
from schemas.workspace import Workspace
from schemas.workspace.code import fingerprint
from schemas.workspace.files import write_whole

STUDY = "drm-sim"
CONVERGED = "converged"
FIELDS_TD = (20, 300)  # within which the grid of electron energies serves
MOST_CONDITIONS = 5000
Condition = tuple[float, float]  # the reduced field [Td], and CO₂ in the feed [%]
KEYS = ["field_td", "co2_feed_pct", "time_ms"]


def sample_times_s(duration_ms: float = 5.0) -> np.ndarray:
    """Six times in the last tenth of a run: by default the ends of the periods from 4.5 to 5.0 ms."""
    return np.linspace(0.9, 1, 6) * duration_ms / 1e3


def values_of(text: str, option: str, limits: tuple[float, float]) -> list[float]:
    """`82`, or `72:92:2` for a first value, a last one and a step."""
    try:
        first, last, step = [float(part) for part in (text if ":" in text else f"{text}:{text}:1").split(":")]
        if not (limits[0] <= first <= last <= limits[1] and (last - first) / MOST_CONDITIONS < step < np.inf):
            raise ValueError
    except ValueError:
        raise CatalitError(
            f'{option} is "{text}"; give a number or FIRST:LAST:STEP, from {limits[0]} to {limits[1]}'
        ) from None
    return np.arange(first, last + step * 1e-6, step).round(6).tolist()


def conditions_of(fields: str, feeds: str) -> list[Condition]:
    found = values_of(fields, "--field", FIELDS_TD), values_of(feeds, "--co2", (0, 100))
    if len(found[0]) * len(found[1]) > MOST_CONDITIONS:
        raise CatalitError(
            f"that is more than the limit of {MOST_CONDITIONS:,} conditions; take larger steps"
        )
    return [(field, feed) for field in found[0] for feed in found[1]]


@dataclass(frozen=True)
class Simulator:
    mechanism: Mechanism
    cross_sections: CrossSections

    @classmethod
    def of(cls, workspace: Workspace, own_sets: Sequence[Path] = ()) -> "Simulator":
        """With the pinned cross sections, but for the gases that `own_sets` hold."""
        mechanism = read_mechanism(workspace.data / "kinetics" / "mechanism.yaml")
        pinned = [workspace.sources(STUDY) / source.file for source in workspace.study(STUDY).downloads]
        files = [*(path for path in pinned if path.exists() or not own_sets), *own_sets]
        found = read_cross_sections(files, mechanism.targets)
        for step in mechanism.electron_impact:
            if not any(map(step.is_driven_by, found.get(step.sides[0][-1], ()))):
                print(
                    f'warning: no cross section drives "{step.equation}"; see its `ev` in the mechanism',
                    file=sys.stderr,
                )
        return cls(mechanism, found)

    @cached_property
    def name(self) -> str:
        """It changes with the mechanism, the reactor's settings and the cross sections."""
        numbers = [
            (one.kind, one.parameter, *one.energies_ev.tolist(), *one.areas_m2.tolist())
            for gas in self.mechanism.targets
            for one in self.cross_sections.get(gas, ())
        ]
        return (
            "catalit kinetics "
            + hashlib.sha256(json.dumps([self.mechanism.model_dump(), numbers]).encode()).hexdigest()[:8]
        )

    def run(self, condition: Condition) -> Outcome:
        field_td, co2_pct = condition
        return Reactor(self.mechanism, self.cross_sections).run(
            field_td, {"CO2": co2_pct, "CH4": 100 - co2_pct}
        )

    def rows(self, condition: Condition) -> list[dict[str, Any]]:
        times = sample_times_s(self.mechanism.reactor.duration_ms)
        try:
            table = self.run(condition).at(times).assign(status=CONVERGED)
        except NotConverged as error:
            table = pd.DataFrame({"time_ms": (times * 1e3).round(9), "status": f"not converged: {error}"})
        return table.assign(field_td=condition[0], co2_feed_pct=condition[1]).to_dict("records")

    def sweep(self, conditions: list[Condition], folder: Path) -> pd.DataFrame:
        """`folder` keeps the conditions that have ended."""
        Reactor(self.mechanism, self.cross_sections)  # a faulty mechanism stops here, once
        folder = folder / f"{self.name.split()[-1]}-{fingerprint(__name__)}"
        files = {condition: folder / "{:g}-{:g}.json".format(*condition) for condition in conditions}
        found = {}
        for condition, file in files.items():
            with suppress(OSError, ValueError):
                found[condition] = json.loads(file.read_bytes())
        left = [condition for condition in conditions if condition not in found]
        label = f"simulating ({len(found)} done before)" if found else "simulating"
        for condition, rows in zip(
            left, in_processes([partial(self.rows, one) for one in left], label, "condition"), strict=True
        ):
            write_whole(files[condition], json.dumps(rows).encode())
            found[condition] = rows
        return in_order(pd.DataFrame([row for condition in conditions for row in found[condition]]))


def in_order(rows: pd.DataFrame) -> pd.DataFrame:
    results = ["co_density_cm3", "co_efficiency", "co2_conversion_pct", "ch4_conversion_pct", "status"]
    return rows.reindex(columns=[*KEYS, *results])


def filled(model: Model, records: pd.DataFrame, conditions: list[Condition]) -> pd.DataFrame:
    """The stored results, and the surrogate's where there are none. `origin` says which."""
    grid = pd.DataFrame(conditions, columns=KEYS[:2]).merge(
        records[["time_ms"]].drop_duplicates().sort_values("time_ms"), how="cross"
    )
    stored = grid.merge(
        records.dropna(subset=model.targets).drop_duplicates(KEYS)[[*KEYS, *model.targets]], how="left"
    )
    known, table = stored[model.targets[0]].notna(), model.predict(grid)
    table.loc[known, table.columns.difference([*KEYS, "simulated"])] = np.nan
    table.loc[known, model.targets] = stored[model.targets]
    return table.assign(origin=np.where(known, "simulation", "predicted"))
