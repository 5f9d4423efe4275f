"""Declarations and other YAML, as people edit them."""

import numpy as np
import pytest

from curation.records.corrections import CorrectionsFile
from schemas.errors import CatalitError
from schemas.expressions import evaluate
from schemas.study import SAVED, Study
from schemas.yaml_files import parse_yaml

DECLARATION = """\
format: 1
name: toy
title: Toy
fields:
  result: {label: Result, role: target}
  a: &number {label: A, min: 0}
  b: {<<: *number, label: B}
  packing: {label: Packing, type: category}
"""


def declared(more):
    return parse_yaml(Study, DECLARATION + more, "toy.yaml", "study declaration")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("  a: {label: Again}", '"a" on line 9 repeats the key on line 6'),
        ("  c: {label: C, unit: W, unit: kW}", '"unit" on line 9 repeats'),
        ("  c: {label: C, default: one}", 'fields.c.default: "one" is not a number'),
        ("  c: {label: C, default: 2 mm}", "with no unit"),
        ("  c: {label: C, default: -1, min: 0}", "default must be at least 0"),
        ("  c: {label: C, min: 5, max: 1}", "no value can be"),
        ("  c: {label: C, plausible: [5, 1]}", "least value first"),
        ("  c: {label: C, type: category, choices: [x, y], default: z}", "one of x, y"),
        ("  c: {label: C, formula: c + 1}", "c.formula names c"),
        ("  c: {label: C, type: category, formula: a * 2}", "only a number can have a formula"),
        ("  c: {label: C, type: category, choices: [x], spellings: {y: z}}", "not among its choices"),
        ("  c: {label: C, implies: {See: {a: x}}}", "c.implies names a"),
        ("  c: {label: C, type: composition, slots: [[a, packing]]}", "for an element, names a"),
        ("  c: {label: C, type: composition, support_in: a}", "c.support_in names a"),
        ("  c: {label: C, unit: %}", "on line 9"),
        ("physics: co2_splitting", "needs fields that are missing: power_w, flow_ml_min"),
        ("physics: fusion", 'physics: "fusion" is not known; write co2_splitting'),
        ("physics_settings: {reaction: x}", "physics_settings.reaction"),
        ("hold_out: lab", "must be a list"),
        ("rules:", "rules: is empty"),
        ("derived: {a: b * 2}", "has the name of an input"),
        ("derived: {d: 'sqrt(a, b)'}", "sqrt cannot take 2 arguments"),
        ("derived: {d: 'max(a)'}", "max cannot take 1 argument"),
        ("derived: {d: 'a + log'}", "log is neither a field"),
        ("derived: {d: 'a + None'}", "None is neither a field"),
        ("derived: {d: '2'}", "names no field"),
        ("rules: {r: {when: packing > 1, reason: x, effect: flag}}", "packing is text"),
        ("rules: {r: {when: packing == 1, reason: x, effect: flag}}", "packing is text"),
        ("rules: {r: {when: a == 'one', reason: x, effect: flag}}", "'one' is text"),
        ("rules: {r: {when: packing, reason: x, effect: flag}}", "compare it"),
        ("rules: {r: {when: a > 1 & b, reason: x, effect: flag}}", "put each in brackets"),
        ("rules: {r: {when: missing(1) | (a > 1), reason: x, effect: flag}}", "missing takes a field"),
    ],
)
def test_a_slip_is_named_with_its_cause(more, cause):
    with pytest.raises(CatalitError, match=cause):
        declared(more)


def test_numbers_can_name_the_levels_of_a_category():
    field = declared("  c: {label: C, type: category, choices: [1, none], spellings: {0: none}}").fields["c"]
    assert (field.choices, field.spellings) == (("1", "none"), {"0": "none"})


def test_a_second_list_of_withdrawals_does_not_replace_the_first():
    text = (
        "format: 1\nwithdrawals: [{paper: a, reason: retracted}]\nwithdrawals: [{paper: b, reason: leak}]\n"
    )
    with pytest.raises(CatalitError, match='"withdrawals" on line 3 repeats the key on line 2'):
        parse_yaml(CorrectionsFile, text, "corrections.yaml", "list of corrections")


def test_text_that_yaml_would_turn_into_something_else_stays_text():
    field = declared(
        "  c: {label: C, type: category, required: yes, choices: [NO, off, 1:3, 010], default: NO}"
    )
    assert field.fields["c"].choices == ("NO", "off", "1:3", "010")
    assert field.fields["c"].default == "NO"
    assert field.fields["c"].required is True


def test_a_default_takes_the_type_of_its_field():
    fields = declared("  c: {label: C, default: 1e3}\n  d: {label: D, type: category, default: 0}").fields
    assert (fields["c"].default, fields["d"].default) == (1000, "0")


def test_functions_take_their_usual_arguments_and_change_no_column():
    columns = {"a": np.array([1.0, 100.0]), "b": np.array([5.0, 0.0]), "c": np.array([3.0, 200.0])}
    assert evaluate("max(a, b, c)", columns).tolist() == [5, 200]
    assert evaluate("min(a, b, c)", columns).tolist() == [1, 0]
    assert evaluate("log(a, 10)", columns).tolist() == pytest.approx([0, 2])
    assert evaluate("(a > 0) + (b > 0)", columns).tolist() == [2, 1]
    assert columns["c"].tolist() == [3, 200]


def test_the_declaration_in_a_saved_model_opens_even_with_a_rule_that_never_held():
    saved = declared("").model_dump() | {
        "rules": {"r": {"when": "packing == 1", "reason": "x", "effect": "flag"}}
    }
    assert list(Study.model_validate(saved, context=SAVED).rules) == ["r"]
