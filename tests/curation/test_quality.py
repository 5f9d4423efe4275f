"""The great-expectations suite, on tables of records that each break it in one way."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.stats import ks_2samp

from curation.quality.concerns import new_concerns
from curation.quality.page import render_page
from curation.quality.sources import largest_shift
from curation.quality.suite import CHECKS
from curation.quality.validation import validate
from schemas.study import Study
from schemas.tables import dtypes, typed_frame

STUDY = Study.model_validate(
    {
        "format": 1,
        "name": "made-up",
        "title": "Made-up records",
        "fields": {
            "temperature_k": {"label": "Temperature", "unit": "K", "plausible": [273, 1000]},
            "mass_g": {"label": "Mass", "unit": "g", "plausible": [0, 1e6]},
            "reactor": {"label": "Reactor", "type": "category", "choices": ["batch", "flow"]},
            "yield_pct": {"label": "Yield", "role": "target"},
            "conversion_pct": {"label": "Conversion", "role": "outcome"},
        },
        "rules": {
            "too_much": {"when": "yield_pct > conversion_pct", "reason": "too much yield", "effect": "flag"},
            "no_mass": {"when": "mass_g == 0", "reason": "no catalyst", "effect": "flag"},
        },
    }
)


def sound_records():
    """Ten papers of four rows, each paper spread over every field's range."""
    rows = [
        {
            "record_id": f"r{row}",
            "paper": f"paper {row % 10}",
            "lab": f"paper {row % 10}",
            "private": False,
            "excluded": "",
            "temperature_k": 400 + row,
            "mass_g": 1 + row / 10,
            "reactor": "flow",
            "yield_pct": 10 + row,
            "conversion_pct": 10 + row,
        }
        for row in range(40)
    ]
    return typed_frame(rows, dtypes(STUDY))


def changed(rows, **values):
    records = sound_records()
    for name, value in values.items():
        records.loc[list(rows), name] = value
    return records


def failed(validation):
    return {check for check, is_met in validation.verdicts.items() if not is_met}


def test_sound_records_meet_every_check():
    validation = validate(STUDY, sound_records())
    assert validation.verdicts == dict.fromkeys(CHECKS, True)
    assert not validation.warnings


FIRST_PAPER = range(0, 40, 10)
FAULTS = [
    (range(21), {"excluded": "withdrawn"}, {"mostly_trainable"}, "21 of 40 records: kept out of training"),
    (range(40), {"lab": list("abcd") * 10}, {"held_out_groups"}, "only 4 groups"),
    (range(21), {"lab": "Rig"}, {"dominant_lab"}, "the lab of paper 0 holds 52%"),
    (range(21), {"paper": "X"}, {"dominant_paper", "distribution_jump"}, "X holds 52%"),
    (range(3), {"temperature_k": 400, "mass_g": 1, "yield_pct": 5}, {"unique_records"}, "3 of 40"),
    (range(40), {"yield_pct": 5}, {"varied_targets"}, "yield_pct takes 1 value"),
    (range(13), {"mass_g": np.nan}, {"missing_fields"}, "mass_g is missing in 3"),
    (range(12), {"mass_g": np.nan}, set(), ""),
    ([7], {"temperature_k": 1200}, {"plausible_ranges"}, "is not from 273 to 1,000 K (r7)"),
    ([7], {"reactor": "plasma"}, {"choices"}, "reactor is none of batch, flow (r7)"),
    ([7], {"conversion_pct": 1}, {"rules"}, "1 of 40 records: too much yield (r7)"),
    ([7], {"conversion_pct": np.nan}, set(), ""),
    ([7], {"mass_g": 0}, {"rules"}, "no catalyst (r7)"),
    (FIRST_PAPER, {"mass_g": 340}, {"distant_paper"}, "mass_g of paper 0 is 100 times beyond"),
]


@pytest.mark.parametrize(("rows", "values", "checks", "warning"), FAULTS)
def test_each_fault_fails_its_check_alone(rows, values, checks, warning):
    records = changed(rows, **values)
    validation = validate(STUDY, records)
    assert failed(validation) == checks
    assert warning in "\n".join(validation.warnings)
    is_told_by_add = checks & {"dominant_lab", "dominant_paper", "missing_fields", "distant_paper"}
    assert new_concerns(STUDY, sound_records(), records) == (validation.warnings if is_told_by_add else [])
    assert not new_concerns(STUDY, records, records)


def test_a_field_with_no_values_does_not_pass_its_range():
    validation = validate(STUDY, changed(range(40), mass_g=np.nan, conversion_pct=np.nan))
    statuses = {outcome.subject.partition(":")[0]: outcome.status for outcome in validation.outcomes}
    assert statuses["too_much"] == "nothing to check"
    assert [outcome.status for outcome in validation.by_check["plausible_ranges"]] == [
        "met",
        "nothing to check",
    ]


def test_the_page_tells_nothing_of_private_records():
    secrets = {"paper": "Secret", "temperature_k": 98765, "mass_g": 0.0034, "reactor": "Secret"}
    records = changed(FIRST_PAPER, private=True, record_id="Secret", **secrets)
    records.loc[:25, "lab"] = "Secret rig"
    validation = validate(STUDY, records)
    assert failed(validation) == {"dominant_lab", "plausible_ranges", "choices", "distant_paper"}
    assert "mass_g of a private source (1) is over 8 times" in "".join(validation.warnings)
    page = render_page(STUDY, validation)
    ratios = [f"{98765 / 424:.3g} times", f"{2.6 / 0.0034:.3g} times"]
    assert [text for text in ("Secret", "98765", "98,765", "0034", *ratios) if text in page] == []


def test_the_largest_shift_is_scipys():
    generator = np.random.default_rng(0)
    papers = generator.integers(12, size=200) ** 2 // 10
    records = pd.DataFrame({"paper": papers.astype(str), "value": generator.poisson(3 + papers % 4)})
    shifts = {
        paper: ks_2samp(records["value"], records["value"][records["paper"] != paper]).statistic
        for paper in records["paper"].unique()
    }
    (standout,) = largest_shift(records, "value")
    assert standout.source == max(shifts, key=shifts.get)
    assert standout.observed.endswith(f"{max(shifts.values()):.0%}")


def test_add_loads_no_suite_and_a_check_after_it_no_schema(sheet, workspace):
    path = sheet("DOI,Power (W),Flow (mL/min),Conversion (%)\n10.5555/a,21,33,10.1\n")
    for function, loaded in (("add", "['pandera']"), ("check", "[]")):
        code = (
            f"import catalit, sys; catalit.{function}('dbd', sys.argv[1]);"
            "print(sorted({'pandera', 'great_expectations'} & sys.modules.keys()))"
        )
        process = subprocess.run(
            [sys.executable, "-c", code, path], capture_output=True, text=True, check=True
        )
        assert process.stdout.strip() == loaded
