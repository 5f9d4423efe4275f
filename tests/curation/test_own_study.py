import pytest
import yaml

from curation.harmonize.conditions import ConditionsReader, File
from curation.store import records
from schemas.errors import CatalitError

SHEET = """Screening, spring
Run;Catalyst;Zeolite;Temperature;Load;flow_ml_min;Lamp (W);Selectivity (%);Rate (µmol gcat-1 h-1);Comment
;;;°C;;;;;;
1;Co;13X;250;20 mg;10;300;81,5;12,5;fresh
2;CO;5A;300;0,03 g;20;;79;15;
3;Co;13x;350;40 mg;30;150;70;<1;
"""


def test_a_sheet_from_one_lab_becomes_a_study(workspace, cli, sheet):
    path = sheet(SHEET)
    cli("study", "new", "photo", path, "--target", "Rate", "--ignore", "Comment")
    study = workspace.study("photo")
    assert study.inputs == ["catalyst", "zeolite", "temperature_c", "load_mg", "flow_ml_min", "lamp_w"]
    assert (study.targets, study.with_role("outcome")) == (["rate_umol_gcat_h"], ["selectivity_pct"])
    assert list(study.hold_out) == study.inputs
    assert [name for name in study.inputs if not study.fields[name].required] == ["lamp_w"]
    assert cli("add", "photo", path).exit_code == 0
    stored = records(workspace, "photo")
    assert stored[["catalyst", "zeolite", "load_mg"]].to_numpy().tolist() == [
        ["Co", "13X", 20],
        ["CO", "5A", 30],
        ["Co", "13X", 40],
    ]
    assert stored["private"].all()
    assert stored["excluded"].tolist() == ["", "", "detection_limit"]
    other_units = sheet("catalyst,zeolite,Temperature (K),Load (g),Flow (L/h)\nCo,5A,573.15,0.01,0.6\n")
    columns = ConditionsReader(study).conditions(File("runs.csv", other_units.read_bytes())).columns
    assert [columns[name][0] for name in study.inputs[2:5]] == [300, 10, 10]


def test_the_study_joins_the_parameters_and_their_comments_stay(workspace, cli, sheet):
    cli("study", "new", "photo", sheet(SHEET), "--target", "Rate")
    text = workspace.params.read_text()
    assert yaml.safe_load(text)["studies"]["photo"] == {"recipes": ["default"], "include": []}
    assert "# Studies" in text and "# ours" in text


def test_a_row_of_group_headings_is_no_part_of_the_labels(workspace, cli, sheet):
    path = sheet("Details,Values,\nDOI,Load (g),Rate\n10.5555/a,1,2\n10.5555/b,2,3\n")
    cli("study", "new", "grouped", path, "--target", "Rate")
    assert (workspace.study("grouped").inputs, workspace.study("grouped").hold_out) == (["load_g"], ("lab",))


def test_odd_headers_stay_text_and_get_names(workspace, cli, sheet):
    path = sheet('Paper id,"a: {b} #c",温度,2θ,max,y\n1,1,2,3,4,5\n2,2,3,4,5,7\n')
    cli("study", "new", "odd", path, "--target", "y", "--paper", "Paper id")
    assert workspace.study("odd").hold_out == ("lab",)
    cli("add", "odd", path)
    stored = records(workspace, "odd")
    assert stored[workspace.study("odd").inputs].to_numpy().tolist() == [[1, 2, 3, 4], [2, 3, 4, 5]]
    assert stored["lab"].nunique() == 2


@pytest.mark.parametrize(
    ("name", "target", "cause"),
    [
        ("dbd", "Rate", "exists already"),
        ("../x", "Rate", "cannot name"),
        ("x", "Yield", '"Catalyst"'),
        ("x", "Catalyst", "does not hold numbers"),
    ],
)
def test_a_refusal_writes_nothing(workspace, cli, sheet, name, target, cause):
    before = workspace.study_names(), workspace.params.read_bytes()
    with pytest.raises(CatalitError, match=cause):
        cli("study", "new", name, sheet(SHEET), "--target", target)
    assert (workspace.study_names(), workspace.params.read_bytes()) == before
