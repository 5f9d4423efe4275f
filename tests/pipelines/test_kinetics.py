import json
from pathlib import Path

import cantera
import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from scipy import constants

from catalit.benchmarks.kinetics import BOLSIG, swarm_errors
from catalit.simulations import import_runs, require_one_simulator, store_rows
from catalit.workspaces import copy_template
from curation.store import records
from pipelines.simulation.kinetics import reactor
from pipelines.simulation.kinetics.boltzmann import TOWNSEND, Boltzmann
from pipelines.simulation.kinetics.conditions import Condition, conditions_of
from pipelines.simulation.kinetics.lxcat import Collision, read_cross_sections
from pipelines.simulation.kinetics.mechanism import GasStep, read_mechanism
from pipelines.simulation.kinetics.reactor import Reactor
from pipelines.simulation.kinetics.surface import surface_constant
from pipelines.simulation.kinetics.surrogate import fill_grid
from pipelines.simulation.kinetics.sweep import Simulator
from pipelines.simulation.kinetics.zdplaskin import read_run
from pipelines.task import Task
from schemas.errors import CatalitError

MECHANISM = read_mechanism(Path(__file__).resolve().parents[2] / "data/kinetics/mechanism.yaml")


def mechanism(**changes):
    return MECHANISM.model_copy(update={"reactor": MECHANISM.reactor.model_copy(update=changes)})


def step_at(kind, gas, threshold, area):
    return Collision(
        kind, gas, threshold, np.array([threshold, threshold + 1, 1e3]), np.array([0, area, area])
    )


def made_up(gas):
    elastic = Collision("elastic", gas, 2e-5, np.array([0, 1e3]), np.full(2, 8e-20))
    steps = [
        step_at("excitation", gas, threshold, 4e-21) for threshold in (0.083, 0.167, 0.29, 0.37, 7, 10.5)
    ]
    return [elastic, *steps, step_at("ionization", gas, 14.1, 1e-20), step_at("attachment", gas, 4, 2e-23)]


MADE_UP = {gas: made_up(gas) for gas in MECHANISM.targets}


def test_with_elastic_collisions_alone_it_is_druyvesteyns_distribution():
    swarm = Boltzmann({"X": made_up("X")[:1]}).solve(3, {"X": 1}, 1)
    assert swarm.mean_energy_ev == pytest.approx(0.427 * 3 * TOWNSEND / 8e-20 / 2e-5**0.5, rel=0.01)


def test_pure_co2_agrees_with_bolsig(mirror):
    errors = swarm_errors(read_cross_sections([mirror / "CO2_LXCat.txt"], ["CO2"]), mirror / BOLSIG.file)
    assert max(errors.values()) < 0.01


def test_a_later_file_replaces_a_gass_whole_set(mirror):
    sets = read_cross_sections([mirror / "bolsigdb.dat", mirror / "CO2_LXCat.txt"], MECHANISM.targets)
    assert {gas: len(collisions) for gas, collisions in sets.items()} == {
        "CO2": 16,
        "CH4": 6,
        "CO": 18,
        "H2": 17,
        "H2O": 10,
        "O2": 18,
    }


@pytest.mark.parametrize(
    ("change", "cause"),
    [(("1.0 2e-20", "1,0 2e-20"), "damaged"), (("0.0 1e", "5.0 1e"), "damaged"), (("CO2", "N2"), "no cross")],
)
def test_a_damaged_lxcat_file_is_refused(tmp_path, change, cause):
    text = "EFFECTIVE\r\nCO2\r\n1.2e-5 / mass\r\n------\r\n0.0 1e-20\r\n1.0 2e-20\r\n------\r\n"
    file = tmp_path / "x.txt"
    file.write_bytes(text.encode("utf-16"))
    assert read_cross_sections([file], ["CO2"])["CO2"][0].at(np.array([0.5])) == pytest.approx(
        1.5e-20, abs=1e-26
    )
    file.write_text(text.replace(*change))
    with pytest.raises(CatalitError, match=cause):
        read_cross_sections([file], ["CO2"])


@settings(max_examples=6, phases=[Phase.generate])
@given(st.floats(20, 300), st.floats(0, 1), st.floats(300, 900))
def test_atoms_charge_and_sites_are_conserved_and_chemistry_gets_no_free_energy(field_td, co2, kelvin):
    model = Reactor(mechanism(duration_ms=0.6, temperature_k=kelvin), MADE_UP)
    outcome = model.run(field_td, {"CO2": co2, "CH4": 1 - co2})
    particles = model.network.particles.values()
    for name in ("C", "H", "O", "sites", "charge"):
        total = outcome.densities.to_numpy() @ [particle.content[name] for particle in particles]
        assert np.ptp(total) <= 1e-8 * max(total[0], outcome.densities["e"].max())
    assert (outcome.chemical_ev_cm3 <= outcome.deposited_ev_cm3).all()
    assert outcome.densities["e"].max() == pytest.approx(1e13, rel=0.1)
    swarm = model.boltzmann.solve(field_td, {"CO2": co2, "CH4": 1 - co2}, kelvin)
    assert sum(swarm.losses.values()) == pytest.approx(swarm.heating, rel=0.02, abs=0)


def test_the_jacobian_agrees_with_finite_differences():
    network = Reactor(MECHANISM, MADE_UP).network
    # Numbers of one size, since real constants span so many decades that a wrong small term would be lost.
    rng = np.random.default_rng(0)
    densities = rng.uniform(0.5, 2, len(network.names))
    rate_constants = rng.uniform(0.5, 2, len(network.reactions))
    step = 1e-5
    columns = [
        network.derivative(densities + shift, 0, rate_constants)
        - network.derivative(densities - shift, 0, rate_constants)
        for shift in step * np.eye(len(densities))
    ]
    central_differences = np.column_stack(columns) / (2 * step)
    np.testing.assert_allclose(network.jacobian(densities, 0, rate_constants), central_differences, atol=1e-6)


def test_with_the_field_off_it_agrees_with_canteras_reactor():
    feed = {"CO2": 0.5, "CH4": 0.5, "O": 1e-3, "H": 1e-3}
    gas = cantera.Solution("gri30.yaml")
    quiet = mechanism(temperature_k=1500, duration_ms=2).model_copy(update={"catalyst": None})
    ours = Reactor(quiet, MADE_UP).run(0, feed).densities.iloc[-1]
    gas.TPX = 1500, 1.013e5, feed
    theirs = cantera.IdealGasReactor(gas, energy="off", clone=False)
    cantera.ReactorNet([theirs]).advance(2e-3)
    expected = pd.Series(theirs.phase.concentrations * constants.N_A / 1e3, gas.species_names).nlargest(14)
    np.testing.assert_allclose(ours[expected.index], expected, rtol=0.01)


def test_the_pathways_add_up_to_the_co_made(mirror):
    real = read_cross_sections([mirror / "bolsigdb.dat"], MECHANISM.targets)
    outcome = Reactor(mechanism(duration_ms=1), real).run(82, {"CO2": 1, "CH4": 1})
    assert outcome.to_co_cm3.sum() == pytest.approx(outcome.molecules["CO"].iloc[-1], rel=0.01)
    assert outcome.to_co_cm3.idxmax() == "e + CO2 → e + CO + O"


def test_surface_rates_follow_the_papers_equations():
    particles = Reactor(MECHANISM, MADE_UP).network.particles
    catalyst = MECHANISM.catalyst
    k = {step.equation: surface_constant(step, particles, catalyst, 400) for step in MECHANISM.surface}
    time = (0.1 / 2.405) ** 2 / 0.2 + 0.02 * 2 * (2 - 0.005) / (43_867 * 0.005)
    assert k["CO2 + S => CO2(s)"] == pytest.approx(0.02 / (time * 1.64e15), rel=1e-3, abs=0)
    assert k["C(s) + O(s) => CO(s) + S"] == pytest.approx(1e13 * 0.02 / (4 * 1.64e15))


@pytest.mark.parametrize(
    ("equation", "cause"), [("CO2+ + H => CO + OH", "must balance"), ("O + Q => Q + O", "has Q")]
)
def test_a_faulty_reaction_is_refused(equation, cause):
    with pytest.raises(CatalitError, match=cause):
        Reactor(
            MECHANISM.model_copy(update={"gas": (GasStep(equation=equation, k=1, source="none"),)}), MADE_UP
        )


def test_a_sweep_resumes_records_its_failures_and_the_surrogate_fills_them(tmp_path, monkeypatch):
    workspace = copy_template(tmp_path / "w")
    simulator = Simulator(mechanism(duration_ms=0.1), MADE_UP)
    conditions = conditions_of("72:92:10", "30:70:20")
    first = simulator.sweep(conditions[:5], tmp_path / "kept")
    with monkeypatch.context() as patch:
        patch.setattr(reactor, "RELATIVE_TOLERANCE", 1e-30)
        patch.setattr(reactor, "ABSOLUTE_TOLERANCE_CM3", 1e-30)
        failed_rows = simulator.rows(Condition(82, 50))
        next((tmp_path / "kept").glob("*/82Td-50pct.json")).write_text(json.dumps(failed_rows))
    rows = simulator.sweep(conditions, tmp_path / "kept")
    assert rows[:24].equals(first[:24]) and rows["status"].str.startswith("not converged").sum() == 6
    store_rows(workspace, rows, simulator.name)
    assert "Nothing changed" in store_rows(workspace, rows, simulator.name)[0]
    stored = records(workspace, "drm-sim")
    assert len(stored) == 54 and stored["simulated"].all() and not stored["private"].any()
    with pytest.raises(CatalitError, match="another mechanism"):
        require_one_simulator(workspace, Simulator(MECHANISM, MADE_UP).name)

    task = Task.of(workspace, "drm-sim", stored)
    table = fill_grid(task.fit(task.recipe("drm-stack").model_copy(update={"trials": 0})), stored, conditions)
    predicted = table[table["origin"] == "predicted"]
    assert set(zip(predicted["field_td"], predicted["co2_feed_pct"], strict=True)) == {(82, 50)}
    np.testing.assert_allclose(predicted["co_density_cm3"], first["co_density_cm3"][24:], rtol=0.3)


def test_a_real_zdplaskin_run_is_read(mirror, tmp_path):
    condition, outcome = read_run(mirror / "zdplaskin-ch4")
    assert condition.field_td == pytest.approx(1603.1) and outcome.densities.shape == (1037, 39)
    assert outcome.at(np.array([199.5]))["ch4_conversion_pct"][0] == pytest.approx(79.4, abs=0.1)
    assert (
        "is not stored"
        in list(import_runs(copy_template(tmp_path / "w"), [mirror / "zdplaskin-ch4"], tmp_path))[-1]
    )


def test_an_imported_run_becomes_records(tmp_path):
    files = {
        "species_list": " 1 CO2\n 2 CO2(V1)\n 3 CH4\n 4 CO\n 5 CO(S)\n",
        "densities": "Time_s 01 02 03 04 05\n0 6E18 0 4E18 1.0000-100 0\n5.0E-03 4E18 1E18 3E18 1E18 1E17\n",
        "conditions_list": "  1 Reduced field [Td]\n",
        "conditions": "Time_s 01\n0 80\n5.0E-03 0\n",
    }
    for name, text in files.items():
        (tmp_path / f"qt_{name}.txt").write_text(text)
    workspace = copy_template(tmp_path / "w")
    list(import_runs(workspace, [tmp_path], tmp_path / "out"))
    last = records(workspace, "drm-sim").iloc[-1]
    assert last[["field_td", "co2_feed_pct", "time_ms", "co_density_cm3", "co_efficiency"]].tolist() == [
        80,
        60,
        5,
        1e18,
        5e5,
    ]
    (tmp_path / "qt_densities.txt").write_text(files["densities"][:-6])
    with pytest.raises(CatalitError, match="line 3"):
        read_run(tmp_path)
