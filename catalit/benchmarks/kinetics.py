"""The Boltzmann solver against BOLSIG+, the reactor's speed, and the surrogate against the simulation."""

import re
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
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
ITS_DENSITY_M3, ITS_TEMPERATURE_K = 2.414e25, 300
TARGET, MIDDLE = "co_density_cm3", Condition(82.0, 50.0)


def swarm_errors(cross_sections: CrossSections, reference: Path) -> dict[str, float]:
    """For pure CO₂, the largest relative error at 72, 82 and 92 Td."""
    blocks = re.findall(r"(?s)_vs_(\w+)\[.*?-{5,}\s(.*?)-{5,}", reference.read_text("utf-8"))
    tables, solver = (
        {name: np.loadtxt(text.splitlines()).T for name, text in blocks},
        Boltzmann(cross_sections),
    )
    errors: dict[str, float] = {}
    for field_td in (72, 82, 92):
        swarm = solver.solve(field_td, {"CO2": 1}, ITS_TEMPERATURE_K)
        ours = {
            "mean_energy_error": ("energy", swarm.mean_energy_ev),
            "mobility_error": ("mu", swarm.mobility_n / ITS_DENSITY_M3),
            "ionization_error": ("alpha", swarm.townsend_m2("CO2", "ionization") * ITS_DENSITY_M3),
            "attachment_error": ("eta", swarm.townsend_m2("CO2", "attachment") * ITS_DENSITY_M3),
        }
        for figure, (name, value) in ours.items():
            theirs = np.interp(field_td * TOWNSEND * ITS_DENSITY_M3, *tables[name])
            errors[figure] = max(errors.get(figure, 0), abs(value / theirs - 1))
    return errors


def kinetics(workspace: Workspace, reference: Path) -> dict[str, Any]:
    simulator = Simulator.of(workspace)
    figures: dict[str, Any] = {"simulated": True} | swarm_errors(simulator.cross_sections, reference)
    with threadpool_limits(1):
        started = time.perf_counter()
        outcome = simulator.run(MIDDLE)
        figures["seconds_per_condition"] = time.perf_counter() - started
        first_set = [workspace.sources(STUDY) / workspace.study(STUDY).downloads[0].file]
        other = replace(
            simulator, cross_sections=read_cross_sections(first_set, simulator.mechanism.targets)
        ).run(MIDDLE)
    end = sample_times_s(simulator.mechanism.reactor.duration_ms)[-1:]
    figures["co_change_with_bolsigdb_co2"] = other.at(end)[TARGET][0] / outcome.at(end)[TARGET][0] - 1
    with tempfile.TemporaryDirectory() as folder:
        rows = simulator.sweep(conditions_of("72:92:2", "30:70:5"), Path(folder))
    figures["conditions_not_converged"] = rows["field_td"][rows["status"] != CONVERGED].size // len(
        sample_times_s()
    )
    return figures | _surrogates(Task.of(workspace, STUDY, rows))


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
