import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schemas.errors import CatalitError
from schemas.units import conversion

STANDARD = 24.24 / 22.414


@pytest.mark.parametrize(
    ("wanted", "value", "spellings"),
    [
        (
            "mL/min",
            1,
            "ml min-1|mL·min⁻¹|mL min^−1|ML/MIN|cm³/min|cc/min|mL.min-1|ml per min|mLmin-1|M L/Min",
        ),
        ("mL/min", STANDARD, "sccm|SCCM|NmL/min|mLn/min|Ncm3/min|mL(STP)/min|std. mL/min|mL/min at 0 °C"),
        ("mL/min", 1000 * STANDARD, "slm|SLPM|NL/min"),
        ("mL/min", STANDARD * 273.15 / 293.15, "sccm at 20 °C|sccm (20 °C, 1 atm)|sccm @ 293.15 K"),
        ("mL/min", STANDARD * 273.15 / 293.15, "mls/min|mLs/min|mls min-1|ml_s/min"),
        ("mL/min", 60, "mL s-1|mL/s|mLs-1"),
        ("bar", 2.01325, "barg|bar(g)|bar g|bar (gauge)|bar, gauge"),
        ("bar", 1.08220, "psig"),
        ("bar", 1, "bara|bar(a)|bar abs|bar (absolute)"),
        ("barg", -0.01325, "bar"),
        ("mL/h/g", 1, "mL (gcat h)−1|mL (h·gcat)⁻¹|mL·(g_cat·h)^-1|mL [g h]-1|mL/(h gcat)|mL/(h g(cat))"),
        ("mL/h/g", 1000, "10³ mL/h/g|×10^3 mL/h/g|x1000 mL/h/g|L/h/g"),
        ("µmol/g", 1000 / 22.414, "mL/g|cm³ g⁻¹|NmL/g|mL CO/g|mL/g (STP)|Ncm3/g_material"),
        ("µmol/g", 1000 / 22.414 * 273.15 / 298.15, "mL/g at 25 °C"),
        ("µmol/g", 1, "µmol/g/cycle|µmol g-1 cycle-1|µmolg-1"),
        ("Hz", 1 / 60, "rpm|cycles/min|rev/min"),
        ("mL/h/g", 1, "mLg-1h-1|mL g⁻¹cat h⁻¹"),
        ("mL/h/g", 1000, "1e3 mL/h/g"),
        ("mL/min", STANDARD * 273.15 / 298.15, "sccm at 77 °F"),
        ("mL/min", 24.24, "mmol/min"),
        ("sccm", 1 / STANDARD, "mL/min"),
        ("kJ/L", 1, "J/mL|J cm-3|kJ L−1"),
        ("kJ/L", 96.485 / 24.24, "eV/molecule|eV/molec.|eV molecule⁻¹|eV"),
        ("K", 274.15, "°C|⁰C|ᵒC|C|ºC|℃|deg C|degC"),
        ("bar", 10, "MPa|Mpa"),
        ("bar", 1.01325 / 760, "Torr"),
        ("mm", 0.001, "µm|μm|um|microns"),
        ("W", 0.001, "mW"),
        ("mg/h/g", 1000, "gMeOH h-1 gcat-1|g/(g·h)|g g_cat^-1 h^-1"),
        ("wt%", 1, "wt.%|wt %|%|% (w/w)"),
        ("%", 100, "fraction|-"),
    ],
)
def test_spellings(wanted, value, spellings):
    found = {unit: conversion(unit, wanted, gas=True)(1) for unit in spellings.split("|")}
    assert found == pytest.approx(dict.fromkeys(found, value), rel=1e-5)


@pytest.mark.parametrize(
    ("unit", "wanted"),
    [
        ("kg", "mm"),
        ("mol%", "wt%"),
        ("mL/min NTP", "mL/min"),
        ("mmol/h/g", "mg/h/g"),
        ("mg/h/gCu", "mg/h/g"),
        ("%", "W"),
        ("10^3", "W"),
        ("103 W", "W"),
        ("barg", "K"),
        ("nan", "W"),
        ("k°C", "K"),
        ("dB/s", "W"),
    ],
)
def test_no_scale_is_guessed(unit, wanted):
    with pytest.raises(CatalitError):
        conversion(unit, wanted)


PIECES = re.findall(r"\S+| ", "mL min W k ° C K eV mol N s dB pi % / ( ) ^ - 1 3 0 · . _ at STP , nan")


@settings(max_examples=600)
@given(
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.sampled_from(["W", "K", "mL/min", "kJ/L"])
)
def test_any_text_converts_upwards_or_is_refused(unit, wanted):
    try:
        convert = conversion(unit, wanted, gas=True)
    except CatalitError:
        return
    assert 0 < convert.scale < float("inf")
