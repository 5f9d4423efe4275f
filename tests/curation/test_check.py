"""Harmonizing: physics, findings and sources."""

import io

import openpyxl
import pandas as pd
import pytest

from schemas.errors import CatalitError

BASE = {"DOI": "10.5555/a", "Power (W)": 30, "Flow (mL/min)": 25, "Conversion (%)": 20}
STANDARD = 24.24 / 22.414


def row(changes):
    """A sheet of one row. None takes a column out."""
    return pd.DataFrame([{name: cell for name, cell in (BASE | changes).items() if cell is not None}]).to_csv(
        index=False
    )


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        (
            {},
            {
                "sei_kj_l": 72,
                "energy_efficiency_pct": 3.24257,
                "conversion_basis": "unstated",
                "excluded": "",
            },
        ),
        (
            {"Basis": "concentration"},
            {"conversion_pct": 20 / 1.4, "reported_conversion_pct": 20, "conversion_basis": "corrected"},
        ),
        ({"Conversion (%)": None, "Outlet CO2 (%)": 70}, {"conversion_pct": 22.2222}),
        ({"Conversion (%)": None, "Apparent conversion (%)": 20}, {"conversion_pct": 20 / 1.4}),
        (
            {"Power (W)": None, "Flow (mL/min)": "25 sccm", "SEI (kJ/L)": 72},
            {"power_w": 30, "flow_ml_min": 25 * STANDARD},
        ),
        ({"Power (W)": None, "Flow (mL/min)": "25 sccm", "SEI (kJ/mol)": 22.414 * 72}, {"power_w": 30}),
        ({"Flow (mL/min)": None, "SEI (J/mL)": 72}, {"flow_ml_min": 25}),
        ({"Power (W)": "30 ± 5%"}, {"power_w": 30}),
        ({"Power (W)": None, "Input power (W)": 30}, {"power_kind": "applied", "excluded": "applied_power"}),
        ({"Applied power (W)": 80}, {"power_w": 30, "excluded": ""}),
        (
            {"Flow (mL/min)": None, "CO2 flow (mL/min)": 10, "Ar flow (mL/min)": 30},
            {"flow_ml_min": 40, "co2_feed_fraction": 0.25, "excluded": "diluted_feed"},
        ),
        ({"Catalyst": "BaTiO₃"}, {"packing": "BaTiO3", "excluded": "packed_bed"}),
        ({"Packing": "Empty"}, {"packing": "none", "excluded": ""}),
        ({"Dielectric": "Quartz tube"}, {"dielectric_constant": 3.8}),
        ({"Dielectric constant": "Al₂O₃"}, {"dielectric_constant": 9.6}),
        ({"Dielectric": "3.7 (quartz)"}, {"dielectric_constant": 3.7}),
        ({"Conversion (%)": "<0.1"}, {"conversion_pct": float("nan"), "excluded": "detection_limit"}),
    ],
)
def test_a_record_is_completed(checked, changes, expected):
    records, said = checked(row(changes))
    assert "error" not in said
    for name, value in expected.items():
        assert records[name][0] == (
            value if isinstance(value, str) else pytest.approx(value, rel=1e-5, nan_ok=True)
        )


def test_a_note_may_give_the_reference_of_standard_flows(checked):
    records, _ = checked("Flows are in sccm at 25 °C\n" + row({"Flow (mL/min)": "25 sccm"}))
    assert records["flow_ml_min"][0] == pytest.approx(25 * STANDARD * 273.15 / 298.15)


@pytest.mark.parametrize(
    ("changes", "level", "words"),
    [
        ({"EE (%)": 3243}, "warning", "factor of 1,000"),
        ({"EE (%)": 4.5}, "warning", "no expansion correction"),
        ({"EE (%)": 1.2}, "warning", "applied power"),
        ({"SEI (kJ/L)": 30}, "warning", "SEI of 30 kJ/L disagrees"),
        ({"Frequncy (kHz)": 9}, "warning", "nearest field is frequency_khz"),
        ({"Dielectric": "glass"}, "warning", 'no dielectric constant is known for "glass"'),
        ({"Gap (mm)": 50}, "warning", "unit may be wrong"),
        ({"Gap (mm)": 2500}, "error", "to be plausible"),
        ({"DOI": "[7]"}, "warning", "no reference list"),
        ({"EE (%)": 150}, "error", "impossible"),
        (
            {"Power (W)": 0.5},
            "error",
            "194.6%, and above 100% is impossible; check the values and their units in B2",
        ),
        ({"SEI (kJ/L)": "1e-320"}, "error", "too small"),
        ({"Gap": 2}, "error", '"Gap" has no unit'),
        ({"Gap (kg)": 2}, "error", "wrong unit"),
        ({"Plasma power (kW)": 1}, "error", "two columns for power_w"),
        ({"Power (W)": "<30"}, "error", "is a bound"),
        ({"Flow (mL/min)": None}, "error", "no column gives flow_ml_min"),
        ({"CO2 fraction": 50}, "error", "at most 1"),
        ({"Gas": "CO2/Ar"}, "error", "not pure"),
        ({"CO2:Ar ratio": "1:1"}, "error", "diluted feed"),
        ({"Basis": "mass"}, "error", "not one of"),
        ({"DOI": "10.555"}, "error", "not a DOI"),
        ({"DOI": None}, "error", "--lab"),
        ({"simulated": "true"}, "error", "holds measurements"),
    ],
)
def test_findings(checked, changes, level, words):
    _, said = checked(row(changes))
    assert [line.split(":")[0] for line in said.splitlines() if words in line] == [level]
    assert ("error" in said) == (level == "error")


@pytest.mark.parametrize(
    ("source", "private"),
    [
        ("Example et al. 2019", False),
        ("Example, A. B., et al. (2019)", False),
        ("A. Example, Made-Up J. 2019, 3, 14", False),
        ("Example A, Sample B. J. Made-Up Res. 2019;3:14-20", False),
        ("Example, Made-Up Journal 3 (2019) 14", False),
        ("A. Example, US 1234567 (1989)", False),
        ("Example 2019", True),
        ("Internal 2024", True),
        ("wet alumina trial", True),
        ("wet alumina trial 2024", True),
        ("Ni and Co screening (2024)", True),
        ("Batch 3 run 12 2024", True),
        ("A. Example 2024", True),
        ("Exp. Series 2024", True),
        ("This work", True),
        ("Run 2024", True),
        ("Example, 2024, unpublished", True),
        ("reactor B", True),
    ],
)
def test_only_a_publication_makes_a_record_public(checked, source, private):
    assert checked(row({"DOI": None, "Reference": source}))[0]["private"].tolist() == [private]


def test_a_raised_digit_is_a_power_of_ten_unless_a_footnote_has_its_number(checked):
    text = row({"Power (W)": "30¹", "Flow (mL/min)": "10²"})
    records, said = checked(text + "¹ by a Lissajous figure\n")
    assert records[["power_w", "flow_ml_min"]].to_numpy().tolist() == [[30, 100]]
    assert "error" not in said and 'C2: the raised 2 in "10²" is read as a power of ten' in said
    assert 'error: runs.csv, C2: "10²" could be a power of ten, or 10' in checked(text + "² nominal\n")[1]


def test_a_title_that_names_another_plasma_is_heeded(checked):
    assert "error" in checked("Gliding arc results\n" + row({}))[1]
    assert "error" not in checked("Gliding arc results\n" + row({"Plasma type": "DBD"}))[1]


def test_a_dragged_doi_is_named(checked):
    def said(endings):
        return checked(
            row({}) + "".join(f"10.5555/j.2021.{end},{30 + at},25,20\n" for at, end in enumerate(endings))
        )[1]

    assert "rows 3-5: the DOIs count up from 10.5555/j.2021.99" in said([99, 100, 101])
    assert "count up" not in said([99, 99, 100, 100, 101])


def test_own_runs_under_a_paper_are_not_given_to_it(checked):
    records, _ = checked(row({}) + ",40,25,22\n", lab="Our lab")
    assert records[["paper", "lab", "private"]].to_numpy().tolist() == [
        ["10.5555/a", "Our lab", False],
        ["Our lab", "Our lab", True],
    ]


def test_the_command_reports_every_fault_with_its_cell(cli, sheet):
    result = cli("check", "dbd", sheet(row({}) + "10.5555/a,10–20,-47,121.5\n"))
    assert result.exit_code == 1
    assert all(
        f"runs.csv, {cell}: {said}" in result.stderr
        for cell, said in [
            ("B3", 'power_w "10–20"'),
            ("C3", 'flow_ml_min "-47"'),
            ("D3", 'conversion_pct "121.5"'),
        ]
    )


def test_its_output_reads_back_unchanged(cli, sheet):
    text = row(
        {"DOI": None, "Basis": "concentration", "Flow (mL/min)": "25 sccm", "EE (%)": 2.5, "Note µ₂": "=1+1"}
    )
    first = cli("check", "dbd", sheet(text), "--lab", "Lab (2024)", "--set", "gap=2 mm").stdout
    second = cli("check", "dbd", sheet(first)).stdout
    frames = [pd.read_csv(io.StringIO(output)).drop(columns="record_id") for output in (first, second)]
    pd.testing.assert_frame_equal(*frames)
    assert frames[1][["private", "Note µ₂"]].to_numpy().tolist() == [[True, "'=1+1"]]


def test_text_in_a_percent_format_is_not_guessed(checked, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(list(BASE))
    book.active.append(["10.5555/a", 30, 25, "0.215"])
    book.active["D2"].number_format = "0%"
    book.save(tmp_path / "runs.xlsx")
    assert "a fraction or a percentage" in checked(tmp_path / "runs.xlsx")[1]


@pytest.mark.parametrize("name", ["dbd", "ocm", "ocm-hte", "methanol"])
def test_a_filled_template_is_read_whole(workspace, cli, name):
    assert cli("template", name, "t.xlsx").exit_code == 0
    fields, book = workspace.study(name).fields, openpyxl.load_workbook("t.xlsx")
    fillers = {"number": 5, "category": "x", "text": "x", "composition": "Mg:90 Li:10"}
    given = {one.title: fillers[one.type] for one in fields.values() if one.required} | {"DOI": "10.5555/a"}
    given |= {one.title: one.plausible[1] / 2 for one in fields.values() if one.required and one.plausible}
    book["Data"].append([given.get(cell.value) for cell in book["Data"][1]])
    book.save("t.xlsx")
    result = cli("check", name, "t.xlsx")
    assert (result.exit_code, len(result.stdout.splitlines())) == (0, 2)
    assert "not read" not in result.stderr
    with pytest.raises(CatalitError, match="exists already"):
        cli("template", name, "t.xlsx")
