"""What the words of a header are taken to mean."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.drafting.profiles import Profile, label_and_unit
from curation.drafting.vocabulary import Topic, topic_of

HEADERS = {
    Topic.RESULT: """
        Energy cost (eV/molecule) | Specific energy consumption | Outlet H2/CO | H2/CO (product) | H2/CO out
        Syngas ratio | Carbon deposition (wt%) | Coke (mg/g) | STY_HA | CO rate (µmol/g/h) | r_CH4 | FE (%)
        fe_co_pct | Carbon balance (%) | Ni size, spent (nm) | BET after reaction | X_CH4 | XCO2 | S_CO
        S(C2=), % | C2y | COs | TOF (s-1) | AQY (%) | j_CO (mA/cm2) | η (%) | T50 (°C) | Ea (kJ/mol)
        CH4 (µmol/g/h) | ConvCO2 | Catalyst stability | Main product | CO2 reduction rate | X (%) | 转化率
    """,
    Topic.BOOKKEEPING: """
        No. | # | Exp. ID | Article number | Nr of publication | Unnamed: 0 | Year of publication
        Sample ID | Cluster label | K-means cluster | First author | S/N | Iteration | Catalyst no.
        Run order
    """,
    Topic.CATALYST: """
        Metal loading (wt%) | Ni (wt%) | Second support | Synthesis method | Tcalc | T_red (°C)
        calcTemperature (oC) | H2 in reduction (%) | S_BET | Electronegativity | Band gap (eV)
        Formation energy | Ni/Mg | Fe/Co | Fe content | Cocatalyst loading (wt%) | Al2O3 (wt%)
        CO2 uptake (mmol/g) | Atomic number | Melting point (K) | Calcination heating rate
        pH of precipitation | Packing dielectric constant | Carbon support
    """,
    Topic.GEOMETRY: "Gap (mm) | Discharge length (cm) | Reactor volume (mL) | Electrode distance | Cell type",
    Topic.CONDITION: """
        T (K) | Reactor temperature | Catalyst bed temperature | p(CH4), bar | Flow rate of CO2 | Feed rate
        W/F | S/C | CO2:CH4 ratio | Feed H2/CO | x_CO2 in | Output power (W) | SEI (kJ/L)
        Mass of catalyst (mg) | Ar share | Catalyst loading (mg/cm2) | Stirring rate (rpm) | Cycle number
        Run time (h) | CO2 reduction time | Reducing agent | Reference electrode | slm
        Loading (mg/cm2) | KHCO3 (M)
    """,
    Topic.SPECIES: "H2/CO | h2_co | CO (%) | CH4 fraction | O2frac | NO (ppm) | y_CO | Carbon (wt%)",
    Topic.ELECTRICAL: "Potential (V vs RHE) | Current density (mA/cm2) | E (V vs RHE) | Cell voltage | mA",
    Topic.UNKNOWN: "x1 | S | CT | 温度",
}


@pytest.mark.parametrize("topic", HEADERS)
def test_headers_are_understood(topic):
    headers = [header.strip() for line in HEADERS[topic].strip().splitlines() for header in line.split("|")]
    topics = {header: topic_of(Profile(header, "A", [1.0, 2.0, 2.0])) for header in headers}
    assert topics == dict.fromkeys(headers, topic)


@pytest.mark.parametrize(
    ("header", "label", "unit"),
    [
        ("Y(C2), %", "Y(C2)", "%"),
        ("S/C", "S/C", None),
        ("Ni/Mg", "Ni/Mg", None),
        ("T/K", "T", "K"),
        ("P/W", "P", "W"),
        ("flow_ml_min", "flow", "ml/min"),
    ],
)
def test_chemistry_is_not_taken_for_a_unit(header, label, unit):
    assert label_and_unit(header) == (label, unit)


@given(st.text("CHNOXSYaeirt 24_/()[]%-.#µ", min_size=1, max_size=14))
def test_any_header_has_a_topic_and_a_conversion_stays_a_result(header):
    assert topic_of(Profile(header, "A", [1.0, 2.0])) in Topic
    assert topic_of(Profile(f"Conversion of {header}", "A", [1.5, 2.5])) is Topic.RESULT
