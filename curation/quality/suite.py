"""The expectations that follow from a study's declaration.

What must hold for a record to be stored is in `schemas.tables`. These say what makes a set of records good to
learn from, and only warn. Each has in its `meta` the name of its check, and what it is about.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

import great_expectations as gx
import great_expectations.expectations as gxe
import pandas as pd

from curation.quality.concerns import LEAST_FILLED
from curation.quality.custom import ExpectNoSourceToStandOut
from curation.quality.sources import (
    FEWEST_PAPERS,
    MOST_MEDIAN_RATIO,
    MOST_SHARE,
    MOST_SHIFT,
    SOURCE_CHECKS,
    checked_records,
)
from schemas.expressions import evaluate, names_in
from schemas.records import as_arrays, groups
from schemas.study import Rule, Study

FEWEST_GROUPS = 5
LEAST_TRAINABLE = 0.5
LEAST_UNIQUE = 0.95
_GROUP = "held-out group"

# What each check expects, in the order of the page.
CHECKS = {
    "records": "The study has records",
    "mostly_trainable": f"At least {LEAST_TRAINABLE:.0%} of the records are fit to train on",
    "held_out_groups": f"There are at least {FEWEST_GROUPS} groups to hold out",
    "dominant_paper": f"No paper holds over {MOST_SHARE:.0%} of the records",
    "dominant_lab": f"No lab holds over {MOST_SHARE:.0%} of the records",
    "unique_records": f"At least {LEAST_UNIQUE:.0%} of the records are unique in their inputs and targets",
    "varied_targets": "Each target takes more than one value",
    "missing_fields": f"Each input and target is given in at least {LEAST_FILLED:.0%} of the records",
    "plausible_ranges": "Numbers lie within their plausible ranges",
    "choices": "Categories are among their choices",
    "rules": "No record meets a rule that refuses or flags it",
    "distant_paper": (
        f"No paper's median is over {MOST_MEDIAN_RATIO} times beyond every other's "
        f"(from {FEWEST_PAPERS} papers on)"
    ),
    "distribution_jump": (
        f"No paper moves a distribution by a Kolmogorov–Smirnov distance over {MOST_SHIFT:.0%} "
        f"(from {FEWEST_PAPERS} papers on)"
    ),
}


def _meta(check: str, subject: str = "", breach: str = "") -> dict[str, str]:
    """`breach` says what is wrong with a record that fails an expectation on each record."""
    return {"check": check, "subject": subject, "breach": breach}


def stored_suite(study: Study) -> gx.ExpectationSuite:
    """The suite for all of a study's records, flagged ones too."""
    has_records = gxe.ExpectTableRowCountToBeBetween(min_value=1, meta=_meta("records"))
    is_mostly_trainable = gxe.ExpectColumnValuesToBeInSet(
        column="excluded",
        value_set=[""],
        mostly=LEAST_TRAINABLE,
        meta=_meta("mostly_trainable", breach="kept out of training"),
    )
    return gx.ExpectationSuite(f"{study.name}, as stored", [has_records, is_mostly_trainable])


def _of_the_set(study: Study) -> Iterator[gxe.Expectation]:
    yield gxe.ExpectColumnUniqueValueCountToBeBetween(
        column=_GROUP, min_value=FEWEST_GROUPS, meta=_meta("held_out_groups", " and ".join(study.hold_out))
    )
    yield gxe.ExpectCompoundColumnsToBeUnique(
        column_list=[*study.inputs, *study.targets],
        mostly=LEAST_UNIQUE,
        meta=_meta("unique_records", breach="the same inputs and targets as another record"),
    )
    for name in study.targets:
        yield gxe.ExpectColumnUniqueValueCountToBeBetween(
            column=name, min_value=2, meta=_meta("varied_targets", name)
        )
    for check in SOURCE_CHECKS.values():
        for column in check.columns(study):
            yield ExpectNoSourceToStandOut(check=check.name, field=column, meta=_meta(check.name, column))


def _of_the_fields(study: Study) -> Iterator[gxe.Expectation]:
    for name, field in study.fields.items():
        if field.role in ("input", "target"):
            yield gxe.ExpectColumnProportionOfNonNullValuesToBeBetween(
                column=name, min_value=LEAST_FILLED, meta=_meta("missing_fields", name)
            )
        if field.plausible:
            least, greatest = field.plausible
            extent = f"{least:,.10g} to {greatest:,.10g} {field.unit}".rstrip()
            yield gxe.ExpectColumnValuesToBeBetween(
                column=name,
                min_value=least,
                max_value=greatest,
                meta=_meta("plausible_ranges", f"{name}: {extent}", f"{name} is not from {extent}"),
            )
        if field.choices:
            choices = ", ".join(field.choices)
            yield gxe.ExpectColumnValuesToBeInSet(
                column=name,
                value_set=list(field.choices),
                meta=_meta("choices", f"{name}: {choices}", f"{name} is none of {choices}"),
            )


def _checked_rules(study: Study) -> dict[str, Rule]:
    """A rule that excludes records tells which ones are checked, and is no check itself."""
    return {name: rule for name, rule in study.rules.items() if rule.effect != "exclude"}


class _Pair(NamedTuple):
    """Two formulas, of which `greater` exceeds `lesser` in a record that a rule finds no fault with."""

    greater: str
    lesser: str
    may_be_equal: bool


def _as_pair(condition: str) -> _Pair | None:
    """A condition such as `yield > 1.001 * conversion`, as the order that sound records keep."""
    match ast.parse(condition.strip(), mode="eval").body:
        case ast.Compare(left=lesser, ops=[ast.Gt() | ast.GtE() as comparison], comparators=[greater]):
            pass
        case ast.Compare(left=greater, ops=[ast.Lt() | ast.LtE() as comparison], comparators=[lesser]):
            pass
        case _:
            return None
    pair = _Pair(ast.unparse(greater), ast.unparse(lesser), isinstance(comparison, ast.Gt | ast.Lt))
    return pair if names_in(pair.greater) and names_in(pair.lesser) else None


def _of_the_rules(study: Study) -> Iterator[gxe.Expectation]:
    for name, rule in _checked_rules(study).items():
        meta = _meta("rules", f"{name}: {rule.when}", rule.reason)
        if pair := _as_pair(rule.when):
            yield gxe.ExpectColumnPairValuesAToBeGreaterThanB(
                column_A=f"{name} greater",
                column_B=f"{name} lesser",
                or_equal=pair.may_be_equal,
                ignore_row_if="either_value_is_missing",
                meta=meta,
            )
        else:
            yield gxe.ExpectColumnValuesToBeInSet(column=f"{name} holds", value_set=[False], meta=meta)


def training_suite(study: Study) -> gx.ExpectationSuite:
    """The suite for `training_batch`."""
    expectations = [*_of_the_set(study), *_of_the_fields(study), *_of_the_rules(study)]
    return gx.ExpectationSuite(f"{study.name}, as trained on", expectations)


def training_batch(study: Study, records: pd.DataFrame) -> pd.DataFrame:
    """The records that are fit to train on, with a column for their group and for each rule's formulas."""
    batch = checked_records(records)
    fields = as_arrays(study, batch, study.fields)
    computed = {_GROUP: groups(study, batch)}
    for name, rule in _checked_rules(study).items():
        if pair := _as_pair(rule.when):
            computed[f"{name} greater"] = evaluate(pair.greater, fields)
            computed[f"{name} lesser"] = evaluate(pair.lesser, fields)
        else:
            computed[f"{name} holds"] = evaluate(rule.when, fields).astype(bool)
    return batch.assign(**computed)
