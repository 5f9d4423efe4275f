"""`catalit.check` and `catalit.add`."""

import inspect
import io

import pandas as pd
import pytest
import typer

import catalit
from catalit import CatalitError, CatalitWarning
from catalit.cli import app

pytestmark = [
    pytest.mark.usefixtures("workspace"),
    pytest.mark.filterwarnings("ignore::catalit.CatalitWarning"),
]

MIXED = """Source,Power (kW),Flow (sccm),Conversion (%),Operator
10.5555/a,0.021,33,10.1,AB
,0.031,33,12.2 ± 0.3,
Internal 2024,0.041,33,<0.1,CD
"""


def runs(*conversions):
    powers = [21 + 10 * run for run in range(len(conversions))]
    return pd.DataFrame({"Power (W)": powers, "Flow (mL/min)": 33, "Conversion (%)": conversions})


@pytest.mark.parametrize("name", ["check", "add"])
def test_every_option_of_the_command_is_a_keyword(name):
    command = typer.main.get_command(app).commands[name]
    options = {parameter.opts[0] for parameter in command.params if parameter.opts[0].startswith("--")}
    keywords = inspect.signature(getattr(catalit, name)).parameters
    assert options and {option[2:].replace("-", "_") for option in options} <= keywords.keys()


def test_a_dataframe_gives_the_records_of_its_file(sheet, cli):
    frame = pd.read_csv(io.StringIO(MIXED))
    from_frame = catalit.check("dbd", frame, name="runs.csv", set={"gap_mm": 1.125})
    from_file = catalit.check("dbd", sheet(MIXED), set={"gap_mm": "1.125"})
    pd.testing.assert_frame_equal(from_frame.records, from_file.records)
    assert from_frame.records["private"].tolist() == [False, False, True]
    assert from_frame.messages == from_file.messages
    assert cli("add", "dbd", sheet(MIXED)).exit_code == 0
    assert not catalit.add("dbd", frame).files


def test_a_frames_numbers_are_never_read_as_text():
    frame = pd.DataFrame(
        {
            "Power (W)": pd.Series([21.125, 30.1], dtype="float32"),
            "Flow (mL/min)": ["33,5", "40,5"],
            "Conversion (%)": pd.Series([10, 12], dtype="Int64"),
            "Gap (mm)": [1.125, None],
        }
    )
    records = catalit.check("dbd", frame, lab="Ours").records
    assert records["power_w"].tolist() == [21.125, 30.1]
    assert records["flow_ml_min"].tolist() == [33.5, 40.5]
    assert records["gap_mm"].fillna(0).tolist() == [1.125, 0]


def test_only_a_named_index_is_a_column():
    frame = runs(10.1, 12.2).assign(DOI="10.5555/a")
    assert set(catalit.check("dbd", frame.set_index("DOI")).records["doi"]) == {"10.5555/a"}
    assert catalit.check("dbd", frame.set_axis([7, 3])).records["source_row"].tolist() == [2, 3]


def test_own_runs_are_private_and_stay_so_when_copied(workspace):
    added = catalit.add("dbd", runs(10.1, 12.2), lab="Ours")
    assert "2 private, for DVC alone: Ours" in repr(added)
    assert all(path.endswith(".dvc") for path in added.files)
    copied = added.new.assign(paper="10.5555/a")
    assert catalit.check("dbd", copied).records["private"].all()


def test_check_returns_the_faults_for_which_add_raises():
    frame = runs("10-20", 12.2)
    with pytest.warns(CatalitWarning, match="C2.*range") as caught:
        checked = catalit.check("dbd", frame, lab="Ours")
    assert caught[0].filename == __file__
    assert not checked.ok
    assert checked.findings.query("level == 'error'")[["row", "column"]].to_numpy().tolist() == [[2, "C"]]
    with pytest.raises(CatalitError, match=r"(?s)keep_flagged=True.*range"):
        catalit.add("dbd", frame, lab="Ours")
    with pytest.warns(CatalitWarning) as caught:
        assert len(catalit.add("dbd", frame, lab="Ours", keep_flagged=True).new) == 2
    assert any("range" in str(warning.message) for warning in caught)


def test_replace_spares_another_frame_of_the_same_lab():
    catalit.add("dbd", runs(10.1, 12.2), lab="Ours")
    other = runs(5.1, 6.2).assign(**{"Flow (mL/min)": 80})
    assert catalit.add("dbd", other, lab="Ours", replace=True, name="week 2").removed == 0
    corrected = other.assign(**{"Conversion (%)": [5.4, 6.5]})
    with pytest.raises(CatalitError, match="replace=True"):
        catalit.add("dbd", corrected, lab="Ours", name="week 2")
    assert catalit.add("dbd", corrected, lab="Ours", name="week 2", replace=True).removed == 2


def test_a_notebook_shows_text_as_text():
    checked = catalit.check("dbd", runs(10.1).assign(**{"<b>": "<i>"}), lab="Ours")
    page = checked._repr_html_()
    assert "&lt;i&gt;" in page and "<i>" not in page and "<b>" not in page


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ([1, 2], {}, "give a DataFrame"),
        ("absent.csv", {}, "no file"),
        (pd.DataFrame(), {}, "no rows"),
        (runs(), {}, "no rows"),
        (runs(10.1), {}, 'lab="NAME"'),
        (runs(10.1), {"private": "no"}, "True, False or None"),
        (runs(10.1), {"decimal": ";"}, "point"),
        (runs(10.1), {"set": "gap=2"}, "give a dict"),
        (runs(10.1), {"ignore": "Operator"}, 'no column "Operator"'),
    ],
)
def test_what_cannot_be_added_is_a_catalit_error(table, options, message):
    with pytest.raises(CatalitError, match=message):
        catalit.add("dbd", table, **options)
