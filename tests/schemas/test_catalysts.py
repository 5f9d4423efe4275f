import runpy
from contextlib import suppress
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from schemas.chemistry.composition import as_stored, read_composition, read_perovskite
from schemas.errors import CatalitError
from schemas.study import Field

LSMF = {"La": 30, "Sr": 20, "Mn": 40, "Fe": 10}
ACTIVE = Field(label="Active", type="composition", support_in="support")


@pytest.mark.parametrize(
    "text",
    [
        "La0.6Sr0.4Mn0.8Fe0.2O3",
        "La₀.₆Sr₀.₄Mn₀.₈Fe₀.₂O₃",
        "(La0.6Sr0.4)(Mn0.8Fe0.2)O3−δ",
        "[Sr0.4La0.6]Fe0.2Mn0.8O₃₋δ",
        "La0,6Sr0,4Mn0,8Fe0,2O3-d",
        " La0.6 Sr0.4 Mn0.8 Fe0.2 O3±δ",
        "La1-xSrxMn1-yFeyO3 (x = 0.4, y = 0.2)",
        "La1.2Sr0.8Mn1.6Fe0.4O6",
    ],
)
def test_one_perovskite_in_many_spellings(text):
    assert read_composition(text) == pytest.approx(LSMF)
    assert read_perovskite(text).formula == "La0.6Sr0.4Mn0.8Fe0.2O3"


@pytest.mark.parametrize(
    "text", ["5 wt% Li/MgO", "5wt.%Li/MgO", "Li(5 wt%)/MgO", "5,0 wt-% Li on MgO", "95 wt% MgO + 5 wt% Li"]
)
def test_a_loading_by_weight(text):
    lithium, magnesium = 5 / 6.94, 95 / 40.304
    assert read_composition(text)["Li"] == pytest.approx(100 * lithium / (lithium + magnesium), rel=1e-4)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("10 mol% SrO/La2O3", {"Sr": 100 / 19, "La": 1800 / 19}),
        ("10 at% Sr/La2O3", {"Sr": 10, "La": 90}),
        ("γ-Al2O3", {"Al": 100}),
        ("Ca3(PO4)2", {"Ca": 60, "P": 40}),
        ("Pd0.95Au0.05", {"Pd": 95, "Au": 5}),
        ("(La0.5Sr0.5)0.9MnO3", {"La": 45 / 1.9, "Sr": 45 / 1.9, "Mn": 100 / 1.9}),
        ("2 wt% Mn–5 wt% Na2WO4/SiO2", {"Mn": 2.2267, "Na": 2.0818, "W": 1.0409, "Si": 94.6506}),
    ],
)
def test_other_catalysts(text, expected):
    assert read_composition(text) == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Mn-Na2WO4/SiO2", "no loading for Mn or Na2WO4"),
        ("Li/MgO", "no loading for Li"),
        ("5% Li/MgO", "wt% or mol%"),
        ("5Li/MgO", "wt% or mol%"),
        ("5 wt% Li", "no support"),
        ("60 wt% Li-60 wt% Na/MgO", "add up to 120"),
        ("5 wt% Li-5 mol% Na/MgO", "mixes"),
        ("La0.6Sx0.4MnO3", "unresolved x"),
        ("La0.6Zz0.4MnO3", '"Z'),
        ("LSM", "not an element"),
        ("la2o3", "not an element"),
        ("La1-xSrxMnO3", "unresolved x"),
        ("La1-xSrxMnO3 (x=2)", "not a possible amount"),
        ("BaTi03", "zero typed"),
        ("Al203", "zero typed"),
        ("La0.6Sr0.4Mn0.8Fe0.203", "zero typed"),
        ("5 wt% Li/Mg0", "zero typed"),
        ("LaO.6Sr0.4MnO3", "typed for a zero"),
        ("SIO2", "capitals"),
        ("5 wt% NI/Al2O3", "capitals"),
        ("LaCOO3", "capitals"),
        ("Li/MgO (5 wt%)", "which part"),
        ("Al2O3.2SiO2", "with a dot"),
        ("La0.6Sr0.6MnO3", "add up to 2.2"),
        ("(La0.6Sr0.4MnO3", "brackets"),
        ("La2O3 CeO2", "not understood"),
        ("MgO calcined", "not understood"),
        ("O2", "no element but oxygen"),
        ("Mg" * 200, "limit"),
    ],
)
def test_what_is_not_wholly_understood_is_refused_with_its_cause(text, cause):
    with pytest.raises(CatalitError, match=cause):
        read_composition(text)


@pytest.mark.parametrize(
    "text",
    ["La0.7Sr0.4Mn0.9O3", "La0.96MnO3", "(La0.8Sr0.2)0.97MnO3", "CeO2", "LaMn", "La:1 Mn:2", "CaCO3", "none"],
)
def test_what_is_no_perovskite_is_refused(text):
    with pytest.raises(CatalitError):
        read_perovskite(text)


def test_sites_follow_size_and_not_share():
    assert list(read_perovskite("Al0.8Mn0.2Sr0.6La0.4O3").b) == ["Mn", "Al"]
    assert read_perovskite("BaCe0.25Mn0.75O3").b == {"Mn": 0.75, "Ce": 0.25}
    assert read_perovskite("Sr0.75Ce0.25MnO3").a == {"Ce": 0.25, "Sr": 0.75}


@pytest.mark.parametrize(
    ("text", "factor"), [("SrTiO3", 1.002), ("BaTiO3", 1.062), ("LaMnO3", 0.954), ("SrMnO3", 1.041)]
)
def test_tolerance_factors(text, factor):
    assert read_perovskite(text).tolerance_factor == pytest.approx(factor, abs=0.001)


@pytest.mark.parametrize(
    ("text", "support", "stored"),
    [
        ("Na2WO4/ZSM-5", "", ("Na:66.6667 W:33.3333", "ZSM-5")),
        ("Na2WO4", "SiO2", ("Na:66.6667 W:33.3333", "SiO2")),
        ("2 mol% Mn-1 mol% Na2WO4/SiO2", "SiO2", ("Mn:40 Na:40 W:20", "SiO2")),
        ("CeO2", "", ("none", "CeO2")),
    ],
)
def test_a_support_goes_to_its_own_field(text, support, stored):
    assert as_stored(ACTIVE, text, support)[:2] == stored


def test_two_supports_are_a_fault():
    with pytest.raises(CatalitError, match="names the support SiO2"):
        as_stored(ACTIVE, "Na2WO4/SiO2", "MgO")


@given(st.integers(1, 999), st.integers(1, 999), st.permutations(range(4)))
def test_a_perovskite_reads_back_whatever_its_order(a, b, order):
    parts = [f"La{a / 1000}", f"Ca{(1000 - a) / 1000}", f"Fe{b / 1000}", f"Ti{(1000 - b) / 1000}"]
    formula = read_perovskite("".join(parts[place] for place in order) + "O3").formula
    assert formula == "".join(parts) + "O3"


@settings(max_examples=500)
@given(
    st.lists(
        st.sampled_from(
            ["La", "O", "Mn", "0", "2", ".5", "x", "-", "/", "(", ")", " ", "5 wt%", "δ", "=", ","]
        )
    )
)
def test_any_text_is_understood_or_refused(pieces):
    text = "".join(pieces)
    for field in (ACTIVE, Field(label="P", structure="perovskite")):
        with suppress(CatalitError):
            stored, support, _ = as_stored(field, text)
            assert as_stored(field, stored, support) == (stored, support, ())
    with suppress(CatalitError):
        assert sum(read_composition(text).values()) == pytest.approx(100)


def test_the_element_table_is_mendeleevs():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "elements.py"))
    assert yaml.safe_load(script["FILE"].read_bytes()) == script["table"]()
