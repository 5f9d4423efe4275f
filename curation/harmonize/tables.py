"""From a table as reported to records in the study's own fields and units."""

from collections.abc import Iterable

import numpy as np

from curation.harmonize import compositions, splitting
from curation.harmonize.cells import is_blank
from curation.harmonize.columns import Plan, Purpose, plan_columns, required, stand_ins
from curation.harmonize.findings import Finding, Level
from curation.harmonize.headers import ORIGIN, Headers, Meaning
from curation.harmonize.record import Record
from curation.harmonize.values import MissingUnit, Value, named_value, read_value
from curation.readers.table import Cell, Column, Table, text_of
from schemas.errors import CatalitError
from schemas.formulas import evaluate, names_in
from schemas.study import Field, Study


def _attempt(headers: Headers, meaning: Meaning, column: Column, cell: Cell) -> Value | str:
    """A cell's value, or what is wrong with it."""
    field = headers.study.fields[meaning.name]
    try:
        return read_value(headers, meaning, cell, column.decimal)
    except MissingUnit:
        name = column.read_as or column.header
        remedy = f'write it in the header, as in "{name} ({field.unit})", or in each cell'
        return f'"{name}" has no unit; {remedy if column.letter else "write it after the value"}'
    except CatalitError as error:
        return f'{meaning.name} "{text_of(cell)}" {error}'


def _take(record: Record, meaning: Meaning, field: Field, found: Value | str) -> None:
    name = meaning.name
    if isinstance(found, str):
        record.refuse(name, found, "impossible" if field.role in ("target", "outcome") else "")
        return
    record.steps += found.steps
    if found.value is not None:
        record.values[name] = found.value
    if found.conversion:
        record.conversions[name] = found.conversion
    if found.bound:
        message = f"{name} {found.steps[0].detail}, not a measurement"
        if field.required and field.role != "target":
            record.refuse(name, f"{message}; enter the value")
        else:
            record.explained.add(name)
            excludes = "detection_limit" if field.required else ""
            record.say("warning", f"{message}, so it is left empty", name, excludes)


def _read_column(headers: Headers, records: list[Record], index: int, meaning: Meaning) -> None:
    known: dict[Cell, Value | str] = {}
    for record in records:
        cell = record.table.rows[record.row][index]
        if cell == "":
            continue
        if meaning.name in ORIGIN:
            record.origin |= {} if is_blank(cell) else {meaning.name: " ".join(text_of(cell).split())}
            continue
        if cell not in known:
            known[cell] = _attempt(headers, meaning, record.table.columns[index], cell)
        _take(record, meaning, headers.study.fields[meaning.name], known[cell])


def _fill_in(record: Record, name: str, field: Field) -> None:
    if field.named_by in record.values:
        material = str(record.values[field.named_by])
        if named := named_value(field, material):
            record.put(name, named[0], "assumed", named[1])
        else:
            message = f'no {field.label.lower()} is known for "{material}", so it is left empty'
            record.say("warning", message, field.named_by)
    elif field.default is not None:
        record.put(name, field.default, "assumed", f"not stated, so taken as {text_of(field.default)}")


def _complete(study: Study, record: Record, plan: Plan, purpose: Purpose) -> None:
    for meaning in plan.meanings.values():
        for name, value in meaning.implies if meaning.name in record.values else ():
            record.values.setdefault(name, value)
    compositions.complete(study, record)
    if study.physics:
        splitting.complete(record, outcomes=purpose != "conditions")
    for name, field in study.fields.items():
        if name not in record.values and name not in record.explained:
            _fill_in(record, name, field)
    for name, formula in study.results.items():
        value = evaluate(formula, {used: _array(study, [record], used) for used in names_in(formula)}).item()
        if np.isfinite(value):
            record.put(name, value, "derived", formula)


def _require(study: Study, record: Record, needed: list[str], purpose: Purpose) -> None:
    missing = [name for name in needed if name not in record.values]
    for name in (name for name in missing if name not in record.explained):
        others = stand_ins(study, name)[:1]
        record.refuse(
            name,
            f"{name} is missing; enter it{''.join(f' or {other}' for other in others)}, or remove the row",
        )
    if purpose == "conditions":
        return
    if not any(name in record.values for name in study.targets) and not any(
        one.excludes for one in record.findings
    ):
        level: Level = "warning" if record.explained & set(study.targets) else "error"
        record.say(level, "the row has no value for a target", excludes="no_target")
    if any(study.fields[name].role == "input" for name in missing):
        # An outcome without its conditions says nothing. It stays among the reported cells.
        record.values = {name: value for name, value in record.values.items() if name not in study.targets}
        record.say("warning", "the row lacks a required input", excludes="incomplete")


def _array(study: Study, records: list[Record], name: str) -> np.ndarray:
    if study.fields[name].type == "number":
        return np.array([record.values.get(name, np.nan) for record in records], dtype=float)
    return np.array([record.values.get(name, "") for record in records], dtype=object)


def apply_rules(study: Study, records: list[Record], names: Iterable[str]) -> None:
    for name in names:
        rule = study.rules[name]
        used = sorted(names_in(rule.when))
        holds = evaluate(rule.when, {field: _array(study, records, field) for field in used})
        for index in np.flatnonzero(np.broadcast_to(holds, len(records))):
            record = records[index]
            if rule.effect == "refuse":
                values = ", ".join(
                    f"{field} is {text_of(record.values.get(field, 'empty'))}" for field in used
                )
                record.say("error", f"{rule.reason} ({values})", excludes=name)
            else:
                record.say("warning", rule.reason, excludes=name if rule.effect == "exclude" else "")


def harmonize(headers: Headers, table: Table, purpose: Purpose) -> tuple[list[Record], list[Finding]]:
    """A table's records, each with its findings, and the findings on its columns. Rules are not applied."""
    study, plan = headers.study, plan_columns(headers, table, purpose)
    places, needed = plan.places, required(study, purpose)
    records = [Record(table, number, places, explained=set(plan.lost)) for number in table.rows]
    for index, meaning in plan.meanings.items():
        _read_column(headers, records, index, meaning)
    labels = {
        index: table.columns[index].header or f"column {table.columns[index].letter}" for index in plan.extras
    }
    for record in records:
        cells = table.rows[record.row]
        record.extras = tuple((label, text_of(cells[at])) for at, label in labels.items() if cells[at] != "")
        _complete(study, record, plan, purpose)
        _require(study, record, needed, purpose)
    return records, plan.findings
