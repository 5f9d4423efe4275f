"""A second kind of physics needs one class and one entry in `KINDS`, and no change to generic code."""

import re
from pathlib import Path
from typing import ClassVar

import numpy as np
import openpyxl
import pytest

from curation.check import check
from curation.harmonize.conditions import ConditionsReader
from curation.harmonize.findings import describe
from curation.request import Request
from curation.store import records
from schemas.errors import CatalitError
from schemas.physics import KINDS, physics_of
from schemas.physics.interface import Physics, Settings
from schemas.physics.scope import Objection, unless_absent


class CellSettings(Settings):
    electrons: int


class Electrolysis(Physics):
    """Faraday's law: a current I for a time t makes at most I · t / (z · F) of a product."""

    settings_model = CellSettings
    needed_fields = ("current_ma", "time_s", "product_umol", "efficiency_pct")
    stand_ins: ClassVar = {"current_ma": ("charge_mc",)}
    recomputed: ClassVar = {"efficiency_pct": "reported_efficiency_pct"}
    result_notes = ("reported_efficiency_pct",)
    template_advice = ("The charge can stand for the current.",)
    measured_targets: ClassVar = ["product_umol"]
    template_notes: ClassVar = ["charge_mc"]

    def upper_limits(self, inputs):
        electrons = CellSettings(**self.study.physics_settings).electrons
        return {"product_umol": inputs["current_ma"] * inputs["time_s"] / (electrons * 96.485)}

    def derived_targets(self, columns):
        return {"efficiency_pct": 100 * columns["product_umol"] / self.upper_limits(columns)["product_umol"]}

    def stated_in_notes(self, notes):
        match = re.search(r"each for (\d+ min)", " ".join(notes))
        return {"Time": match[1]} if match else {}

    def complete_rows(self, rows, has_results):
        from_charge = rows.lacks("current_ma") & rows.has("charge_mc")
        rows.put(from_charge, "current_ma", rows["charge_mc"] / rows["time_s"], "derived", "charge / time")

    def check_rows(self, rows):
        efficiency = self.derived_targets(rows)["efficiency_pct"]
        rows.put(efficiency <= 100, "efficiency_pct", efficiency, "derived", "Faraday's law")
        rows.say(efficiency > 100, "warning", "more product than the charge allows", excludes="faraday")

    def judge_of(self, column):
        if column.name == "Lamp":
            return unless_absent(Objection("shows a lit cell"))
        return super().judge_of(column)

    def faults_of_title(self, title, table):
        return ["; this study holds dark cells"] if "photo" in title.lower() else []


DECLARATION = """\
format: 1
name: cell
title: CO₂ electrolysis
physics: electrolysis
physics_settings: {electrons: 2}
fields:
  current_ma: {label: Current, unit: mA, above: 0, required: true}
  time_s: {label: Time, unit: s, above: 0, default: 1000}
  product_umol: {label: Product, role: target, unit: µmol, min: 0}
  efficiency_pct: {label: Faradaic efficiency, role: target, unit: "%"}
  charge_mc: {label: Charge, role: note, unit: mA s}
  reported_efficiency_pct: {label: Reported efficiency, role: note, unit: "%"}
"""


@pytest.fixture
def declaration(workspace, monkeypatch):
    monkeypatch.setitem(KINDS, "electrolysis", Electrolysis)
    path = workspace.root / "data/studies/cell.yaml"
    path.write_text(DECLARATION, "utf-8")
    return path


def test_it_completes_and_bounds_records(declaration, workspace, cli, sheet):
    path = sheet(
        "Made-up runs: each for 10 min\n\n"
        "Current (mA),Charge (mA s),Product (µmol),Faradaic efficiency (%)\n"
        "10,,15.55,51\n,12000,46.64,\n10,,40,\n"
    )
    assert cli("add", "cell", path, "--lab", "our rig").exit_code == 0
    stored = records(workspace, "cell").sort_values("source_row")
    assert stored["time_s"].tolist() == [600, 600, 600]
    assert stored["current_ma"].tolist() == [10, 20, 10]
    assert stored["efficiency_pct"].tolist() == pytest.approx([50, 75, np.nan], abs=0.02, nan_ok=True)
    assert stored["reported_efficiency_pct"].iloc[0] == 51
    assert stored["excluded"].tolist() == ["", "", "faraday"]


def test_it_completes_conditions_and_sees_the_defaults_of_runs(declaration, workspace):
    reader = ConditionsReader(workspace.study("cell"))
    assert reader.conditions({"charge_mc": [500], "time_s": [100]}).columns["current_ma"] == [5]
    runs = reader.runs({"current_ma": [1.9297], "product_umol": [4]})
    assert runs.columns["efficiency_pct"] == pytest.approx([40])
    with pytest.raises(CatalitError, match=r"give the measured product_umol$"):
        reader.runs({"current_ma": [2]})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Current (mA),Product (µmol),Lamp (W)\n10,5,300\n", '"Lamp (W)" shows a lit cell'),
        ("Current (mA),Product (µmol),CH4 flow\n10,5,3\n", "a feed with CH4, which cell has no input for"),
        ("Photoelectrolysis\n\nCurrent (mA),Product (µmol)\n10,5\n", '"Photoelectrolysis"; this study holds'),
    ],
)
def test_it_refuses_what_is_out_of_its_scope(declaration, workspace, sheet, text, cause):
    result = check(workspace, "cell", sheet(text), Request(lab="our rig"))
    assert any(line.startswith("error") and cause in line for line in describe(result.findings))


def test_it_shapes_the_template(declaration, cli):
    assert cli("template", "cell", "cell.xlsx").exit_code == 0
    book = openpyxl.load_workbook("cell.xlsx")
    assert next(book["Data"].values)[-2:] == ("Faradaic efficiency (%)", "Charge (mA s)")
    assert "The charge can stand for the current. Then run" in list(book["Guide"].values)[-1][-1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("physics_settings:", "physics_settings.electrons"),
        ("time_s:", "needs fields that are missing: time_s"),
    ],
)
def test_it_checks_the_declaration(declaration, workspace, line, cause):
    declaration.write_text(re.sub(f".*{line}.*\n", "", DECLARATION), "utf-8")
    with pytest.raises(CatalitError, match=cause):
        workspace.study("cell")


def test_a_study_without_physics_derives_and_bounds_nothing(workspace):
    study = workspace.study("ocm")
    physics = physics_of(study)
    assert physics.measured_targets == study.targets
    assert physics.derived_targets({}) == physics.upper_limits({}) == {}


def test_splitting_is_fully_efficient_at_its_limit(workspace):
    physics = physics_of(workspace.study("dbd"))
    inputs = {"power_w": np.array([10, 100]), "flow_ml_min": np.full(2, 100), "co2_feed_fraction": np.ones(2)}
    limits = physics.upper_limits(inputs)
    assert limits["conversion_pct"] == pytest.approx([51.4, 100], abs=0.01)
    assert physics.derived_targets(inputs | limits)["energy_efficiency_pct"][0] == pytest.approx(100)


def test_curation_and_serving_never_ask_which_physics_a_study_has():
    root = Path(__file__).parents[2]
    sources = [*(root / "curation").rglob("*.py"), *(root / "serving").rglob("*.py")]
    asking = re.compile(r"study\.physics\b|co2_splitting")
    assert [path.name for path in sources if asking.search(path.read_text("utf-8"))] == []
