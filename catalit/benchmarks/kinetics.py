"""The Boltzmann solver against BOLSIG+, the reactor's speed, and the surrogate against the simulation."""

import re
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from catalit.benchmarks.protocol import BLEND, PaperData, Protocol, pooled_r2
from pipelines.evaluation.harness import cross_validate
from pipelines.simulation.kinetics.boltzmann import TOWNSEND, Boltzmann
from pipelines.simulation.kinetics.conditions import Condition, conditions_of
from pipelines.simulation.kinetics.lxcat import CrossSections, read_cross_sections
from pipelines.simulation.kinetics.sweep import CONVERGED, STUDY, Simulator, sample_times_s
from pipelines.task import Task
from schemas.study import Source
from schemas.workspace import Workspace

BOLSIG = Source(
    file="td_CO2_IST_lisbon_bolsigminus.txt",
    url="https://raw.githubusercontent.com/MD-CWI/afivo-streamer/a50b5508775086e90dfe423455fb58d812578410"
    "/transport_data/td_CO2_IST_lisbon_bolsigminus.txt",
    sha256="3d5e8e1e2ccd6cbecfcb6693f97b9316cc561f8a17b73681be92247220e29d3a",
    credit="BOLSIG+ output in afivo-streamer",
    licence="GPL-3.0",
)
# The gas of that file.
BOLSIG_DENSITY_M3 = 2.414e25
BOLSIG_TEMPERATURE_K = 300
FIELDS_TD = (72, 82, 92)
MIDDLE = Condition(82.0, 50.0)  # of the sweep
TARGET = "co_density_cm3"


class BolsigTable(NamedTuple):
    field_v_m: np.ndarray
    values: np.ndarray

    def at(self, field_td: float) -> float:
        return float(np.interp(field_td * TOWNSEND * BOLSIG_DENSITY_M3, self.field_v_m, self.values))


def _read_bolsig(file: Path) -> dict[str, BolsigTable]:
    """Each table by its quantity. One is headed `..._vs_QUANTITY[unit]`, and lies between rows of dashes."""
    blocks = re.findall(r"(?s)_vs_(\w+)\[.*?-{5,}\s(.*?)-{5,}", file.read_text("utf-8"))
    return {quantity: BolsigTable(*np.loadtxt(text.splitlines()).T) for quantity, text in blocks}


def swarm_errors(cross_sections: CrossSections, reference: Path) -> dict[str, float]:
    """For pure CO₂, the largest relative error of each swarm parameter at FIELDS_TD."""
    bolsig = _read_bolsig(reference)
    solver = Boltzmann(cross_sections)
    ratios = []
    for field_td in FIELDS_TD:
        swarm = solver.solve(field_td, {"CO2": 1}, BOLSIG_TEMPERATURE_K)
        mobility = swarm.mobility_n / BOLSIG_DENSITY_M3
        ionization_per_m = swarm.townsend_m2("CO2", "ionization") * BOLSIG_DENSITY_M3
        attachment_per_m = swarm.townsend_m2("CO2", "attachment") * BOLSIG_DENSITY_M3
        ratios.append(
            {
                "mean_energy": swarm.mean_energy_ev / bolsig["energy"].at(field_td),
                "mobility": mobility / bolsig["mu"].at(field_td),
                "ionization": ionization_per_m / bolsig["alpha"].at(field_td),
                "attachment": attachment_per_m / bolsig["eta"].at(field_td),
            }
        )
    return (pd.DataFrame(ratios) - 1).abs().max().add_suffix("_error").to_dict()


def kinetics(workspace: Workspace, reference: Path) -> dict[str, Any]:
    """All the figures. `reference` is the fetched file of BOLSIG."""
    simulator = Simulator.of(workspace)
    figures: dict[str, Any] = {"simulated": True} | swarm_errors(simulator.cross_sections, reference)

    first_download = workspace.sources(STUDY) / workspace.study(STUDY).downloads[0].file
    bolsigdb = read_cross_sections([first_download], simulator.mechanism.targets)
    with threadpool_limits(1):
        started = time.perf_counter()
        final_co = _final_co(simulator)
        figures["seconds_per_condition"] = time.perf_counter() - started
        figures["co_change_with_bolsigdb_co2"] = (
            _final_co(replace(simulator, cross_sections=bolsigdb)) / final_co - 1
        )

    with tempfile.TemporaryDirectory() as folder:
        rows = simulator.sweep(conditions_of("72:92:2", "30:70:5"), Path(folder))
    failed_rows = int((rows["status"] != CONVERGED).sum())
    figures["conditions_not_converged"] = failed_rows // len(sample_times_s())
    return figures | _surrogates(Task.of(workspace, STUDY, rows))


def _final_co(simulator: Simulator) -> float:
    """The CO density at the end of the middle condition."""
    end_s = sample_times_s(simulator.mechanism.reactor.duration_ms)[-1:]
    return simulator.run(MIDDLE).at(end_s)[TARGET][0]


def _surrogates(task: Task) -> dict[str, float]:
    """R² of the CO density on held-out conditions, with the stack tuned and fitted inside each fold."""
    data = PaperData.of(task)
    stack = Protocol(task.recipe("drm-stack")).cross_validate(data, data.task.folds)
    figures = {
        f"{'stack' if name == BLEND else name}_r2": pooled_r2(rows)
        for name, rows in stack[stack["target"] == TARGET].groupby("entrant", sort=False)
    }
    fit = partial(task.fit, task.recipe("default"))
    default = cross_validate(task.study, task.records, fit, task.folds, "default", own_runs=False).predictions
    return figures | {"default_r2": pooled_r2(default[default["target"] == TARGET])}
