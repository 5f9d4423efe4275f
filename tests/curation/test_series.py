"""Engauge Digitizer's exports."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.harmonize.layout import find_tables
from curation.readers.table import Grid
from schemas.errors import CatalitError

AXES = {"X": "power (W)", "Y": "conversion (%)"}
ONE_CURVE = {
    "commas": "x,Curve1\n10.25,17.4\n20.125,19.8\n",
    "tabs": "x\tCurve1\r\n10.25\t17.4\r\n20.125\t19.8\r\n",
    "spaces": "x Curve1\n10.25 17.4\n20.125 19.8\n",
    "semicolons": "x;Curve1\n10,25;17,4\n20,125;19,8\n",
    "quoted decimal commas": 'x,Curve1\n"10,25","17,4"\n"20,125","19,8"\n',
    "gnuplot": "# x Curve1\n10.25 17.4\n20.125 19.8\n",
    "gnuplot with commas": "\n\n# x,Curve1\n10.25,17.4\n2.0125e+01,19.8\n",
    "renamed": "x,Empty tube\n10.25,17.4\n20.125,19.8\n",
    "x and y": "x,y\n10.25,17.4\n20.125,19.8\n",
}
TWO_CURVES = {
    "sharing x": "x,25 mL/min,50 mL/min\n10,17,\n11,,12\n20,19,\n",
    "one below the other": "x,25 mL/min\n10,17\n20,19\n\nx,50 mL/min\n11,12\n",
    "gnuplot": "# x\t25 mL/min\n10\t17\n20\t19\n\n\n# x\t50 mL/min\n11\t12\n",
    "each with its x": "x,25 mL/min,x,50 mL/min\n10,17,11,12\n20,19,,\n",
}


def points(records):
    return records[["power_w", "flow_ml_min", "conversion_pct"]].to_numpy().tolist()


@pytest.mark.parametrize("content", ONE_CURVE.values(), ids=ONE_CURVE)
def test_one_curve(checked, content):
    records, report = checked(content, map=AXES, set={"flow": "25 mL/min"}, lab="ours")
    assert "error" not in report
    assert points(records) == [[10.25, 25, 17.4], [20.125, 25, 19.8]]
    with pytest.raises(CatalitError, match="digitized series"):
        checked(content)


@pytest.mark.parametrize("content", TWO_CURVES.values(), ids=TWO_CURVES)
def test_several_curves(checked, content):
    records, report = checked(content, map=AXES | {"Dataset": "flow"}, lab="ours")
    assert "error" not in report
    assert "interpolated" not in report
    assert points(records) == [[10, 25, 17], [20, 25, 19], [11, 50, 12]]
    records, _ = checked(content, map=AXES, set={"flow": "50 mL/min"}, sheet="50 mL/min", lab="ours")
    assert points(records) == [[11, 50, 12]]


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("x,Curve1\n10,17\n", {"x": "power (W)", "Curve1": "conversion (%)"}),
        ("Power (W),Curve1\n10,17\n", {"Y": "conversion (%)"}),
        ("x,Curve1,Curve2\n10,17,\n11,,12\n", {"x": "power (W)", "Curve1": "conversion (%)"}),
        ("x,Curve1\n10,17\n\nx,Curve2\n11,12\n", {"x": "power (W)", "Curve1": "conversion (%)"}),
    ],
)
def test_columns_may_go_by_their_own_names(checked, content, columns):
    records, report = checked(content, map=columns, set={"flow": "25 mL/min"}, lab="ours")
    assert "error" not in report
    assert points(records) == [[10, 25, 17]]


def test_a_table_with_a_column_x_is_no_series(checked):
    records, _ = checked("x,Power (W),Flow (mL/min),Conversion (%)\n0.2,10,25,17\n", lab="ours")
    assert points(records) == [[10, 25, 17]]


def test_curves_that_may_be_interpolated_are_pointed_out(checked):
    content = "x,25 mL/min,50 mL/min\n10,17,11.8\n11,17.2,12\n"
    assert "interpolated" in checked(content, map=AXES | {"Dataset": "flow"}, lab="ours")[1]


def test_curves_may_be_different_quantities(checked):
    columns = {"x": "power (W)", "Curve1": "conversion (%)", "Curve2": "flow (mL/min)"}
    records, _ = checked("x,Curve1,Curve2\n10,17,25\n", map=columns, lab="ours")
    assert points(records) == [[10, 25, 17]]


@given(st.lists(st.lists(st.sampled_from(["", "#", "# x", "x", "X", "Y", "Curve1", "1,5", 2.0]), max_size=4)))
def test_any_grid_gives_rectangular_tables(rows):
    for table in find_tables(Grid("", rows), "figure.csv", {"Y": "conversion_pct"}.get).tables:
        assert {len(row) for row in table.rows.values()} == {len(table.columns)}
