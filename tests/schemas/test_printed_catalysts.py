"""Catalysts in the forms that papers print, each with the composition that a chemist would read from it."""

import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from schemas.chemistry.composition import as_stored, read_composition
from schemas.chemistry.elements import atomic_weight
from schemas.errors import CatalitError
from schemas.study import Field

WHOLE = Field(label="Catalyst", type="composition")


def atoms(formula):
    """Of a formula without brackets. It is kept apart from the parser under test."""
    counts = Counter()
    for symbol, count in re.findall(r"([A-Z][a-z]?)([\d.]*)", formula):
        counts[symbol] += float(count or 1)
    return counts


def by_mole(*parts):
    """The mol% of every element but oxygen, from alternating moles and formulas."""
    total = Counter()
    for moles, formula in zip(parts[::2], parts[1::2], strict=True):
        total.update({symbol: moles * count for symbol, count in atoms(formula).items() if symbol != "O"})
    return {symbol: 100 * amount / total.total() for symbol, amount in total.items()}


def by_weight(*parts):
    """The same from alternating grams and formulas."""
    moles = list(parts)
    for place in range(0, len(parts), 2):
        moles[place] /= sum(
            atomic_weight(symbol) * count for symbol, count in atoms(parts[place + 1]).items()
        )
    return by_mole(*moles)


def stored(text):
    return read_composition(as_stored(WHOLE, text).text)


# Each composition, and its spellings with a bar between them.
PRINTED = [
    (
        by_weight(10, "Ni", 90, "Al2O3"),
        "10%Ni/Al2O3 | 10% Ni/Al2O3 | 10 % Ni / Al2O3 | 10 wt.% Ni/γ-Al2O3 | 10wt%Ni/α–Al₂O₃ | Ni(10%)/Al2O3"
        " | Ni (10 wt.%)/Al2O3 | Ni10%/Al2O3 | Ni 10 wt%/Al2O3 | (10%)Ni/Al2O3 | 10%Ni@Al2O3"
        " | 10% w/w Ni/Al2O3 | 10% (w/w) Ni/Al2O3 | 10 wt.-% Ni/Al2O3 | 10 Wt% Ni/Al2O3 | 10 mass% Ni/Al2O3"
        " | 10,0 % Ni/Al2O3 | 10% nickel on alumina | 10 wt% Ni supported on γ-alumina | 10％Ni／Al2O3"
        " | 10% Ni/\nAl2O3 | 10\u00a0wt%\r\nNi/Al2O3 | 10%Ni/γAl2O3 | 10%Ni/gamma-Al2O3"
        " | 10 %wt Ni/Al2O3 | 10%Ni/Al2O3 catalyst | 10%Ni/Al2O3^(A) | 10%Ni/Al2O3[4,5]"
        " | Ni/Al2O3 (10 wt% Ni) | Ni/Al2O3 (Ni: 10%) | 10%Ni/Al₂O₃ᵃ | 10%Ni/Al₂O₃¹² | 10%Ni/Al2O3*"
        " | 10%Ni/Al2O3 [23] | 10%Ni/Al2O3ᵃ,ᵇ | 10%Ni⁰/Al2O3 | 10%Ni/Al2O3^a | 10 wt% Ni-Al2O3"
        " | Ni/Al2O3 (10:90 wt%) | Ni/Al2O3 (1:9 w/w) | 10%Ni/90%Al2O3 | 10%Ni/Al2 O3 | 10 wt%-Ni/Al2O3",
    ),
    (
        by_weight(15, "Ni", 85, "SiO2"),
        "15 wt% Ni/SBA-15 | 15%Ni/SBA15 | 15%Ni/sba-15 | 15%Ni/SBA‑15 | 15%Ni/SBA-\n15 | 15%Ni/MCM-41"
        " | 15%Ni/KIT-6 | 15 wt% Ni-SBA-15 | 15%Ni/silica | 15%Ni/ZSM-5 | 15%Ni/H-ZSM-5 | 15%Ni/HZSM-5"
        " | 15%Ni/Hβ | 15%Ni/β-zeolite | 15%Ni/zeolite beta | 15%Ni/Silicalite-1 | 15%Ni/SBA-15²"
        " | 15%Ni/mesoporous SiO2 | 15%Ni@m-SiO2",
    ),
    (
        by_weight(1, "Pt", 99, "TiO2"),
        "1 wt% Pt/P25 | 1%Pt/P-25 | 1%Pt/TiO2-P25 | 1%Pt/TiO2 (P25) | 1%Pt/TiO2(P25) | 1%Pt/Degussa P25"
        " | 1%Pt/anatase | 1%Pt/r-TiO2 | 1%Pt/TiO2-x | 1%Pt/TiO₂ nanotubes | 1%Pt/Aeroxide® P25",
    ),
    (
        by_weight(5, "Pd", 95, "C"),
        "5 wt% Pd/AC | 5% Pd/C | 5%Pd/CNTs | 5%Pd/MWCNT | 5%Pd/graphene | 5%Pd/rGO | 5%Pd/Vulcan XC-72"
        " | 5% Pd on activated carbon | 5%Pd/carbon nanotubes | 5%Pd/Ac",
    ),
    (
        by_weight(2, "Mn", 5, "Na2WO4", 93, "SiO2"),
        "2%Mn-5%Na2WO4/SiO2 | 2%Mn/5%Na2WO4/SiO2 | 5 wt% Na₂WO₄–2 wt% Mn/SiO₂ | 2% Mn + 5% Na2WO4/SiO2"
        " | Mn(2%)-Na2WO4(5%)/SiO2 | (2%Mn-5%Na2WO4)/SiO2 | Mn-Na2WO4/SiO2 (2 wt% Mn, 5 wt% Na2WO4)"
        " | 2%Mn-5 wt% Na2WO4/cristobalite | 2% Mn, 5% Na2WO4/SiO2 | Mn-Na2WO4/SiO2 (2:5:93 wt%)",
    ),
    (
        by_mole(60, "Cu", 30, "ZnO", 10, "Al2O3"),
        "Cu/ZnO/Al2O3 (60:30:10 mol%) | Cu/ZnO/Al2O3 (6:3:1, molar) | Cu-ZnO-Al2O3 (molar ratio 6/3/1)"
        " | Cu/ZnO/Al2O3\n(60 : 30 : 10 mol.%) | Cu/ZnO/Al2O3 60:30:10 mol% | Cu/ZnO/Al2O3 (60/30/10) mol%"
        " | Cu/ZnO/Al2O3 [6:3:1 mol/mol] | Cu/ZnO/Al2O3(6∶3∶1 mol) | Cu/ZnO/Al2O3 (molar ratio = 6:3:1)",
    ),
    (
        by_weight(60, "CuO", 30, "ZnO", 10, "Al2O3"),
        "CuO/ZnO/Al2O3 (wt. ratio 60/30/10) | CuO-ZnO-Al2O3 (6:3:1 by weight) | CuO/ZnO/Al2O3 = 60/30/10 wt%"
        " | 60%CuO/30%ZnO/10%Al2O3 | CuO/ZnO/Al2O3 (mass ratio of 6:3:1) | CuO:ZnO:Al2O3 = 6:3:1 (w/w)",
    ),
    (
        by_mole(6, "Cu", 3, "Zn", 1, "Al"),
        "Cu/ZnO/Al2O3 (Cu:Zn:Al = 6:3:1 molar) | Cu/ZnO/Al2O3 (Al:Zn:Cu = 1:3:6, at.) | CuZnAl (6:3:1 mol)"
        " | Cu/ZnO/Al2O3 (60:30:10 at%) | Cu:Zn:Al = 6:3:1 (molar) | Cu60Zn30Al10 | Cu6Zn3Al1 | Cu6Zn3AlOx"
        " | CuO-ZnO-Al2O3 (Cu/Zn/Al atomic ratio 6/3/1) | Cu0.6Zn0.3Al0.1",
    ),
    (
        by_mole(1, "Ce", 1, "Zr"),
        "CeO2-ZrO2 (1:1 mol) | ceria-zirconia (1:1 molar) | CeO2-ZrO2 (Ce/Zr = 1, molar) | Ce0.5Zr0.5Ox"
        " | Ce1-xZrxO2 (x = 0.5) | CeZrOx (1:1 mol) | CeZrO4 | 50 mol% CeO2-ZrO2",
    ),
    (
        by_weight(10, "Ni", 90, "Ce0.5Zr0.5O2"),
        "10%Ni/CeO2-ZrO2 (1:1 mol) | 10%Ni/Ce0.5Zr0.5O2-δ | 10%Ni/(CeO2-ZrO2 (1:1 mol))"
        " | 10 wt% Ni/50 mol% CeO2-ZrO2 | 10%Ni/CeO2-ZrO2 (Ce:Zr = 1:1 molar) | 10%Ni/CeZrOx (1:1 mol)",
    ),
    (
        by_weight(10, "Ni", 18, "CeO2", 72, "Al2O3"),
        "10%Ni/20%CeO2-80%Al2O3 | 10%Ni/(20%CeO2-Al2O3) | 10%Ni/CeO2-Al2O3 (1:4 wt) | 10%Ni/18%CeO2-Al2O3"
        " | 10%Ni-18%CeO2/Al2O3",
    ),
    (
        by_weight(7.5, "Ni", 2.5, "Fe", 90, "MgAl2O4"),
        "7.5%Ni-2.5%Fe/MgAl2O4 | 10 wt% Ni-Fe (3:1 wt)/MgAl2O4 | 10%NiFe/MgAl2O4 (Ni:Fe = 3:1 wt)"
        " | 10% (Ni-Fe (3:1 w/w))/MgAl2O4 | 7,5%Ni-2,5%Fe/MgAl2O4 | 10%Ni-Fe/MgAl2O4 (Ni/Fe = 3, mass ratio)",
    ),
    (by_weight(40, "CuO", 20, "ZnO", 30, "SiO2"), "CuO-ZnO (2:1 wt)/HZSM-5 (2:1 wt)"),
    (by_weight(5, "Ni", 95, "Si25AlO51.5"), "5%Ni/HZSM-5 (Si/Al = 25) | 5%Ni/ZSM-5 (SiO2/Al2O3 = 50)"),
    (by_weight(5, "Ni", 95, "NaSi2.5AlO7"), "5%Ni/NaY (Si/Al=2.5) | 5%Ni/Na-Y zeolite (Si/Al ratio 2.5)"),
    (by_weight(5, "Ni", 95, "Na86Al86Si106O384"), "5%Ni/13X | 5%Ni/zeolite 13X"),
    (by_weight(5, "Ni", 95, "Zr92Y16O208"), "5%Ni/YSZ | 5%Ni/8YSZ | 5 wt% Ni/8 mol% Y2O3-ZrO2"),
    (by_weight(5, "Ni", 95, "Ca10P6O26H2"), "5%Ni/HAp | 5%Ni/hydroxyapatite | 5%Ni/Ca10(PO4)6(OH)2"),
    (by_weight(2, "Ru", 98, "C3N4"), "2%Ru/g-C3N4 | 2%Ru/g-C₃N₄ | 2%Ru/C3N4"),
    (by_weight(5, "W", 95, "SiO2"), "5%W/SiO2 | 5% W/SiO2 | 5 wt% W/SiO2"),
    (by_weight(2, "Y", 10, "Ni", 88, "CeO2"), "2%Y-10%Ni/CeO2 | 10%Ni-2%Y/ceria | 10%Ni-2%Y/CeO2 nanorods"),
    (by_weight(5, "WO3", 95, "ZrO2"), "5%WOx/ZrO2 | 5%WOₓ/t-ZrO₂ | 5 wt% WO3-zirconia"),
    (by_weight(2, "Mn2O3", 5, "Na2WO4", 93, "SiO2"), "2%MnxOy-5%Na2WO4/SiO2 | 2%MnOx-5%Na2WO4/SiO2"),
    (by_weight(3, "Li", 97, "MgO"), "3%Li/MgO | 3 wt% Li-doped MgO | 3%Li⁺/MgO | 3%Li/MgO² | 3%Li/MgO¹"),
    (by_weight(5, "Ni5Ga3", 95, "SiO2"), "5%Ni5Ga3/SiO2 | 5%δ-Ni5Ga3/SiO2"),
    (by_weight(20, "Mo2C", 80, "Al2O3"), "20%Mo2C/Al2O3 | 20%β-Mo2C/γ-Al2O3"),
    (by_weight(5, "Ni", 45, "Al2O3", 50, "SiC"), "(10 wt% Ni/Al2O3) + SiC (1:1 wt)"),
    (by_weight(5, "SO4", 95, "ZrO2"), "5%SO₄²⁻/ZrO₂"),
    (by_mole(62.5, "Cu", 37.5, "Zn"), "Cu/ZnO (62,5:37,5 mol%)"),
    (by_mole(1, "Mg"), "100% MgO | pure MgO | magnesia"),
    (by_weight(1, "Pt", 99, "Ni"), "1%Pt/Ni foam"),
    (by_mole(30, "BaF2", 70, "La2O3"), "30 mol% BaF2/La2O3 | BaF2-La2O3 (3:7 mol)"),
    (by_mole(1, "La2SrMn3"), "La2/3Sr1/3MnO3 | La⅔Sr⅓MnO₃"),
    (by_mole(1, "Ce"), "CeOx | CeO2-x | CeO₂₋ₓ | ceria | nano-CeO2"),
    (by_mole(1, "Ce4Gd"), "Ce0.8Gd0.2O1.9 | Ce0.8Gd0.2O2 | Ce1-xGdxO2-x/2 (x = 0.2)"),
]
FORMULAS = """
    BN SiC WC KF KI VN KOH YOF BPO4 YVO4 KNO3 KHCO3 WO3 WS2 YF3 B4C W2C V2O5 P2O5 H3PO4 H3BO3 NH4Cl NaCl SrF2
    YBa2Cu3O7 BaFe12O19 H3PW12O40 Cs2.5H0.5PW12O40 Ni3Fe Pd0.95Au0.05 Ni5Ga3 Pd2Ga PdZn PtCo3 LaNi5 Ni80Fe20
    Al13Fe4 Co2MnGa Mo2C MoC TiN Fe5C2 Co4N Co3Mo3N Ni2P Ni12P5 CoP MoS2 Co9S8 CuFeS2 Ti3C2 Ti3AlC2 LaB6 Si3N4
    LaOCl BiOCl SmOF La2O2CO3 La2O2S TaON Bi3O4Cl SrCO3 BaSO4 Na2SO4 Na4P2O7 Li2CO3 LiNO3 Na2WO4 Na2W2O7 MnWO4
    Mn7SiO12 Mg6MnO8 NaMnO2 Li4SiO4 Li2CaSiO4 La2Ce2O7 La2Zr2O7 La2NiO4 LaSrAlO4 Sr2TiO4 Sr2FeMoO6 Ca2Fe2O5
    SrFeO2.5 SrCoO3 LaAlO3 BaZrO3 LaNiAl11O19 BaNiAl11O19 Ca12Al14O33 MgAl2O4 ZnGa2O4 CuFe2O4 NiCo2O4 Fe3O4
    Co3O4 Pr6O11 Tb4O7 Ti4O7 Cu2O SnO PbO BaO2 Na2O2 In2O3 Sm2O3 ThO2 UO2 AlOOH AlPO4 Ni0.1Mg0.9O LaMn1O3
    Zn0.13Zr0.87O1.87 La0.9MnO3 La0.4Sr0.4TiO3 Ba0.5Sr0.5Co0.8Fe0.2O3 Ni3Si2O9H4 Ni Cu C Y
"""
CODES = """
    BSCF BSCF5582 LSCF6428 LSM CZ CZA SBN CS1 CS2 P123 F127 Cat1 Cat-A NC CN PC HY S1 S-1 C1 N2 Ni5 Ni10 Cu60
    CuZnAl631 CuZnAl CuZnAl2 CuZnZr NiMgAl NiAl-500 NiAl1 NiAl500 CoFe11 Ni10Al Ni15Ce Ni10Co5 CoMoS FeNC NiCO
    YBCO BFO SFO CFO NFO VPO BCN SCF KB OCF NaY CeY NaX USY CeZrO2 MgAlO AlCeO ZnZrOx MgAlOx MgO3 ZnO1 CeO21
    Al2O3-700 CeO2-R TiO2-500 SiO2-1 MIL-101 UiO-66 ZIF-8 SAPO-34 MCM-15 GDC LDH hydrotalcite Ni/Al2O3-700
    NiAl CeZr MgAl FeK PdC PtC SiC5 CoN4 10%Ni/CeZr
    5%Ni/BSCF 5%Ni/HY 5%Ni/NC 5%Ni/S1 5%Ni/P123 5%Ni/Al2O3-700 5%Ni/CZ 5%Ni/HZSM-5(25)
"""


@pytest.mark.parametrize(
    ("text", "expected"), [(text, expected) for expected, texts in PRINTED for text in texts.split(" | ")]
)
def test_a_printed_catalyst(text, expected):
    assert stored(text) == pytest.approx(expected, rel=2e-3)


@pytest.mark.parametrize("formula", FORMULAS.split())
def test_a_real_formula(formula):
    assert stored(formula) == pytest.approx(by_mole(1, formula), rel=1e-5)


@pytest.mark.parametrize("code", CODES.split())
def test_an_acronym_or_sample_code_is_refused_with_the_way_to_add_it(code):
    with pytest.raises(CatalitError, match=f'^"{re.escape(code)}" .*`materials: '):
        stored(code)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Cu/ZnO/Al2O3 (60:30:10)", "by weight or by amount"),
        ("Cu/ZnO/Al2O3 (Cu:Zn:Al = 6:3:1)", "by weight or by amount"),
        ("CeO2-ZrO2 (50:50%)", "by weight or by amount"),
        ("Cu/ZnO/Al2O3 (60:30:20 mol%)", "adds up to 110"),
        ("Cu/ZnO/Al2O3 (2:1 mol)", "which parts"),
        ("Cu/ZnO/Al2O3 (Cu:Zn:Zr = 6:3:1 mol)", "which parts"),
        ("CuO/ZnO (Cu:Zn = 2:1 wt)", "which parts"),
        ("10%Ni-Co/CeO2-ZrO2 (1:1 mol)", "which parts"),
        ("Cu/ZnO (1:1 wt mol)", "more than one basis"),
        ("Cu/ZnO (0:0 mol)", "adds up to 0"),
        ("10%Ni/CeO2-ZrO2", "no loading for CeO2"),
        ("10%Ni-Co/Al2O3", "no loading for Co"),
        ("10%Ni/Al2O3-C", "no loading for Al2O3"),
        ("Pt/P25", "no loading for Pt"),
        ("Ni/10 wt% CeO2-90 wt% Al2O3", "no loading for Ni"),
        ("Ni/20%CeO2", "share of"),
        ("10%CeO2-ZrO2", "share of"),
        ("2%Mn-5 mol% Na2WO4/SiO2", "mixes"),
        ("10Ni/Al2O3", "add wt% or mol%"),
        ("10 vol% Ni/Al2O3", "vol"),
        ("5-10%Ni/Al2O3", "5"),
        ("NiO/Al2O3 (10 wt% Ni)", "not one of its parts"),
        ("Ni/Al2O3 10%", "which part"),
        ("10%Ni/Al", "shorthand"),
        ("10%Ni/Ce3Zr", "shorthand"),
        ("1%Pd-Cu/ZnO (1:1 mol)", "which parts"),
        ("10%Ni/Al2O3 + SiC (1:1 wt)", "mixture of two catalysts"),
        ("10%Ni/Y", "shorthand"),
        ("10%Ni/CeZr (1:1 mol)", "shorthand"),
        ("10%Ni/NaY", "Si/Al"),
        ("10%Ni/", "missing"),
        ("5%Li/SiO²", "raised"),
        ("Al²O³", "raised"),
        ("LaMnO³", "raised"),
        ("Ni³Fe", "raised"),
        ("10¹%Ni/Al2O3", "raised"),
        ("MgO\nCaO", "not understood"),
        ("Ce0.8Gd0.2O1.9\nNiO", "dot|not understood"),
        ("MgO·Al2O3", "with a dot"),
        ("La0.6Sr0.4Mn0.8O3", "add up to 1.8"),
        ("La0.6Sr0.4Mn0.8Fe0.4O3", "add up to 2.2"),
        ("(" * 100 + "MgO" + ")" * 100, "limit"),
    ],
)
def test_what_is_left_open_is_refused_with_its_cause(text, cause):
    with pytest.raises(CatalitError, match=cause):
        stored(text)


@pytest.mark.parametrize(
    ("text", "assumptions"),
    [
        ("10 wt% Ni/Al2O3", ()),
        ("2%Mn-5%Na2WO4/SiO2", ("a bare % is taken as wt%",)),
        ("1 wt% Pt/P25", ('"P25" is taken as TiO2',)),
        ("ZSM-5", ('"ZSM-5" is taken as SiO2, without its aluminium, since no Si/Al is given',)),
        ("MnOx", ('"MnOx" is taken as MnO1.5',)),
        ("PdZn", ('"PdZn" is taken to hold its two elements 1:1',)),
        ("MgOᵃ", ('the mark "ᵃ" is taken to be no part of the formula',)),
        ("ZnO-Al2O3 (3:1 mol)", ("molar shares are taken to count formula units, and not metal atoms",)),
        (
            "5 wt% Ni/9 wt% MgO-SiO2",
            ('the loading in "9 wt% MgO-SiO2" is taken to be of the whole catalyst',),
        ),
    ],
)
def test_what_is_assumed_is_said(text, assumptions):
    assert as_stored(WHOLE, text).assumptions == assumptions


@given(
    st.sampled_from(["Ni", "W", "Y", "Na2WO4", "Mo2C"]),
    st.integers(1, 600),
    st.sampled_from(["{0}%{1}/{2}", "{0} wt.% {1}@{2}", "{1}({0}%)/{2}", "{1}/{2} ({0} wt% {1})"]),
    st.sampled_from([("SBA-15", "SiO2"), ("γ-Al₂O₃", "Al2O3"), ("P25", "TiO2"), ("AC", "C")]),
    st.sampled_from(["", "ᵃ", "¹", "²", "*", " [7]", "\n"]),
)
def test_spelling_and_marks_never_change_an_amount(active, tenths, pattern, support, mark):
    loading = tenths / 10
    expected = by_weight(loading, active, 100 - loading, support[1])
    assert stored(pattern.format(loading, active, support[0]) + mark) == pytest.approx(expected, rel=1e-4)


PIECES = [
    "Ni",
    "Al2O3",
    "SBA-15",
    "HY",
    "CeOx",
    "O",
    "0",
    "5",
    "5%",
    "5 mol%",
    "(1:1 mol)",
    "(Si/Al = 2)",
    "²",
]
PIECES += ["/", "/", "-", "@", ":", "(", ")", " ", "\n", "=", "γ-", "wt", "(5% Ni)"]
FIELDS = [
    Field(label="Catalyst", type="composition", support_in=support_in, unit=unit, element_columns=True)
    for support_in in (None, "support")
    for unit in ("mol%", "wt%")
]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=9), st.sampled_from(FIELDS), st.sampled_from(["", "MgO"]))
def test_any_text_is_refused_or_stored_so_that_it_reads_back(pieces, field, given_support):
    with suppress(CatalitError):
        text, support, _ = as_stored(field, "".join(pieces), given_support)
        assert sum(read_composition(text).values()) <= 100.01 or ":" in pieces
        assert as_stored(field, text, support) == (text, support, ())
