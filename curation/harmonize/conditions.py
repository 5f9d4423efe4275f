"""A user's file of conditions or of own runs, read as `check` reads records."""

import sys
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from curation.harmonize import compositions, splitting
from curation.harmonize.findings import Finding, describe, errors
from curation.harmonize.headers import Headers
from curation.harmonize.record import Record
from curation.harmonize.sheets import Options, read_sheet
from curation.harmonize.tables import apply_rules, harmonize
from curation.harmonize.values import MissingUnit, read_value
from curation.readers.files import load
from schemas.errors import CatalitError
from schemas.formulas import names_in
from schemas.study import Study
from schemas.tables import dtypes, typed_frame


def _frame(study: Study, records: list[Record], with_targets: bool) -> pd.DataFrame:
    types = dtypes(study)
    if with_targets:
        names = [*study.inputs, *study.targets, *([splitting.BASIS] if study.physics else [])]
        measured = [one.values for one in records if any(name in one.values for name in study.targets)]
        return typed_frame(measured, {name: types[name] for name in names})
    extras = [dict(record.extras) | compositions.as_typed(study, record) for record in records]
    labels = dict.fromkeys((label for row in extras for label in row), "str")
    rows = [row | record.values for row, record in zip(extras, records, strict=True)]
    return typed_frame(rows, {name: types[name] for name in study.inputs} | labels)


def parse_conditions(
    study: Study, data: bytes, name: str, with_targets: bool = False, options: Options | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """As `read_conditions`, from the bytes of a file called `name`. The warnings are returned."""
    headers = Headers(study)
    sheet = read_sheet(headers, data, name, options or Options())
    records: list[Record] = []
    findings: list[Finding] = list(sheet.findings)
    for table in sheet.tables:
        found, said = harmonize(headers, table, "runs" if with_targets else "conditions")
        records, findings = records + found, findings + said
    # Inputs that are odd together still get a prediction; an impossible outcome is a fault.
    on_outcomes = [
        rule_name
        for rule_name, rule in study.rules.items()
        if with_targets and rule.effect == "refuse" and not names_in(rule.when) <= set(study.inputs)
    ]
    apply_rules(study, records, on_outcomes)
    for record in records if with_targets and not study.simulated else ():
        if record.is_marked("simulated"):
            record.say("error", f"the row is simulated, and {study.name} holds measurements; remove it")
    findings += [finding for record in records for finding in record.findings]
    if faults := errors(findings):
        lines = describe([one for one in findings if one.row is None and one not in faults] + faults)
        raise CatalitError("\n".join([f"{name} has faults:", *lines]))
    return _frame(study, records, with_targets), describe(findings)


def read_conditions(
    study: Study,
    path: Path | str,
    with_targets: bool = False,
    options: Options | None = None,
    partial: bool = False,
) -> pd.DataFrame:
    """The study's inputs for each row, then the columns that are no field, as text.

    With `with_targets`, the inputs and targets of the rows that have a measured target.
    With `partial`, no input is required, and those that the file does not give are left out.
    Warnings go to standard error, and one error lists every fault.
    """
    if partial:
        optional = {
            name: one.model_copy(update={"required": False, "default": None})
            for name, one in study.fields.items()
        }
        study = study.model_copy(update={"fields": optional})
    frame, warnings = parse_conditions(study, load(Path(path)), Path(path).name, with_targets, options)
    for line in warnings:
        print(line, file=sys.stderr)
    return frame.dropna(axis=1, how="all") if partial else frame


def read_settings(study: Study, given: Mapping[str, str]) -> dict[str, float | str | None]:
    """Inputs as typed after an option, such as {"gap": "0.25 cm"}, in the study's names and units."""
    headers, settings = Headers(study), {}
    for header, text in given.items():
        meaning = headers.match(header)
        if meaning is None or meaning.name not in study.inputs:
            raise CatalitError(f'"{header}" is not an input; {study.name} has {", ".join(study.inputs)}')
        try:
            found = read_value(headers, meaning, text.strip(), None if "," in text else ".")
        except MissingUnit:
            raise CatalitError(
                f'"{header}={text}" needs a unit, such as {study.fields[meaning.name].unit}'
            ) from None
        except CatalitError as error:
            raise CatalitError(f'{meaning.name} "{text}" {error}') from None
        if found.bound:
            raise CatalitError(f'{meaning.name} "{text}" is a bound, not a value')
        settings[meaning.name] = found.value
    return settings
