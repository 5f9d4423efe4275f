"""The vocabulary of materials, and what a field's declaration changes in how a catalyst is stored."""

import pytest
from pydantic import ValidationError

from schemas.chemistry.composition import as_stored, read_composition
from schemas.chemistry.materials import common_materials, name_key
from schemas.errors import CatalitError
from schemas.study import Field


def field(**declared):
    return Field(label="Catalyst", type="composition", **declared)


def test_every_common_name_is_read_as_its_formula():
    for name, material in common_materials().materials.items():
        if material.formula:
            assert read_composition(name) == read_composition(material.formula), name
            assert read_composition(f"5%Re/{name}") == read_composition(f"5%Re/{material.formula}"), name


def test_no_two_common_names_differ_only_in_spelling():
    formulas = {}
    for name, material in common_materials().materials.items():
        assert formulas.setdefault(name_key(name), material) == material, name


@pytest.mark.parametrize(
    ("materials", "text", "same_as"),
    [
        ({"BSCF": "Ba0.5Sr0.5Co0.8Fe0.2O3"}, "BSCF", "Ba0.5Sr0.5Co0.8Fe0.2O3"),
        ({"Puralox SCFa-140": "alumina"}, "5%Ni/puralox SCFa-140", "5%Ni/Al2O3"),
        ({"CZ": "CeO2-ZrO2 (1:1 mol)"}, "5%Ni/CZ", "5%Ni/Ce0.5Zr0.5O2"),
        ({"CuZnAl631": "Cu/ZnO/Al2O3 (6:3:1 at)"}, "CuZnAl631", "Cu:60 Zn:30 Al:10"),
        ({"Ni/Al₂O₃-700": "10%Ni/Al2O3"}, "Ni/Al2O3-700", "10%Ni/Al2O3"),
        ({"Al2O3-700": "Al2O3"}, "5%Ni/Al2O3-700", "5%Ni/Al2O3"),
        ({"ysz": "Zr0.9Y0.1O1.95"}, "YSZ", "Zr:90 Y:10"),
        ({"HY": "HY (Si/Al = 3)"}, "HY", "Si:75 Al:25"),
        ({"NiAl": "NiAl2O4"}, "NiAl", "NiAl2O4"),
        ({"CeZn11": "CeZn11"}, "CeZn11", "Ce:8.33333 Zn:91.6667"),
    ],
)
def test_a_declaration_adds_names(materials, text, same_as):
    assert as_stored(field(materials=materials), text).text == as_stored(field(), same_as).text


def test_a_declared_name_is_recorded_and_stays_in_its_field():
    declared = field(structure="perovskite", materials={"LSM": "La0.8Sr0.2MnO3"})
    assert as_stored(declared, "LSM") == ("La0.8Sr0.2MnO3", "", ('"LSM" is taken as La0.8Sr0.2MnO3',))
    with pytest.raises(CatalitError, match=r"`materials: \{LSM: "):
        as_stored(field(structure="perovskite"), "LSM")


@pytest.mark.parametrize(
    ("materials", "cause"),
    [
        ({"mine": "BSCF"}, "acronym"),
        ({"mine": "Si02"}, "zero typed"),
        ({"mine": ""}, "a name and a formula"),
        ({"": "SiO2"}, "a name and a formula"),
        ({"mine": "Si:90 Al:10"}, "with its oxygen"),
        ({"mine": "Ni/Al2O3"}, "no loading"),
        ({"mine": "yours", "yours": "mine"}, "not an element"),
        ({"mine": "mine"}, "not an element"),
        ({"Ni": "NiO"}, "element's symbol"),
        ({"S-1": "SiO2", "s1": "MgO"}, "second for this name"),
    ],
)
def test_a_bad_entry_is_named(materials, cause):
    with pytest.raises(ValidationError, match=f"`materials` in the declaration has the entry .*{cause}"):
        field(materials=materials)


@pytest.mark.parametrize(
    ("text", "support", "stored"),
    [
        ("Na2WO4/ZSM-5", "", ("Na:66.6667 W:33.3333", "ZSM-5")),
        ("Na2WO4", "SiO2", ("Na:66.6667 W:33.3333", "SiO2")),
        ("2 mol% Mn-1 mol% Na2WO4/SiO2", "SiO2", ("Mn:40 Na:40 W:20", "SiO2")),
        ("2 mol% Mn-1 mol% Na2WO4", "SiO2", ("Mn:40 Na:40 W:20", "SiO2")),
        ("CeO2", "", ("none", "CeO2")),
        ("ZSM-5", "", ("none", "ZSM-5")),
        ("HY", "", ("none", "HY")),
        ("WOx/γ-Al2O3", "", ("W:100", "Al2O3")),
        ("5%Ni/MIL-101", "", ("Ni:100", "MIL-101")),
        ("Ni@g-C3N4ᵃ", "", ("Ni:100", "g-C3N4")),
        ("Ni/HY (Si/Al = 15)", "", ("Ni:100", "HY (Si/Al = 15)")),
        ("5%Ni/CeO2-ZrO2 (1:1 mol)", "", ("Ni:100", "CeO2-ZrO2 (1:1 mol)")),
        ("Cu/ZnO/Al2O3 (6:3:1 mol)", "", ("Cu:66.6667 Zn:33.3333", "Al2O3")),
        ("Ni-Co/SiO2 (Ni:Co = 3:1 mol)", "", ("Ni:75 Co:25", "SiO2")),
    ],
)
def test_a_support_goes_to_its_own_field(text, support, stored):
    assert as_stored(field(support_in="support"), text, support)[:2] == stored


@pytest.mark.parametrize(
    ("text", "support", "cause"),
    [("Na2WO4/SiO2", "MgO", "names the support SiO2"), ("BSCF", "", "acronym"), ("Ni5/SiO2", "", "acronym")],
)
def test_a_support_of_its_own_excuses_nothing_else(text, support, cause):
    with pytest.raises(CatalitError, match=cause):
        as_stored(field(support_in="support"), text, support)


@pytest.mark.parametrize(
    ("support_in", "text", "support", "amounts"),
    [
        (None, "Ni:10 Co:5", "", {"Ni": 10, "Co": 5}),
        (None, "10 wt% Ni-5 wt% Co", "", {"Ni": 10, "Co": 5}),
        (None, "10%Ni/Al2O3", "", {"Ni": 10, "Al": 47.633}),
        (None, "10 mol% Ni/MgO", "", {"Ni": 13.927, "Mg": 51.905}),
        (None, "NiO", "", {"Ni": 78.580}),
        ("support", "10%Ni-5%Co/MIL-101", "", {"Ni": 10, "Co": 5}),
        ("support", "10 wt% NiO", "SiO2", {"Ni": 7.858}),
        ("support", "10 mol% Ni/MgO", "", {"Ni": 13.927}),
        ("support", "10 wt% Ni-Co (3:1 wt)/SiO2", "", {"Ni": 7.5, "Co": 2.5}),
    ],
)
def test_a_field_in_weight_percent_gets_weight_percent(support_in, text, support, amounts):
    declared = field(unit="wt%", element_columns=True, support_in=support_in)
    assert read_composition(as_stored(declared, text, support).text) == pytest.approx(amounts, rel=1e-4)


@pytest.mark.parametrize(
    ("unit", "text", "support", "cause"),
    [
        ("wt%", "Ni/SiO2", "", "no loading for Ni"),
        ("wt.%", "Na2WO4", "SiO2", "how much of it"),
        ("wt%", "10 mol% Ni", "", "loadings in wt%"),
        ("wt%", "10 mol% Ni/MIL-101", "", "MIL-101"),
        ("mmol/g", "10 wt% Ni/SiO2", "", "amounts in mmol/g"),
        ("%", "10 wt% Ni/SiO2", "", "amounts in %"),
    ],
)
def test_amounts_that_the_text_does_not_fix_in_the_fields_unit_are_refused(unit, text, support, cause):
    with pytest.raises(CatalitError, match=cause):
        as_stored(field(unit=unit, element_columns=True, support_in="support"), text, support)
