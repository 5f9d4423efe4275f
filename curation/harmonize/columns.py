"""A table's columns as a study's fields, and the faults that belong to a whole column."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from curation.harmonize import splitting
from curation.harmonize.findings import Finding, Level
from curation.harmonize.headers import Headers, Meaning
from curation.harmonize.layout import is_numeric
from curation.readers.table import Column, Table
from schemas.errors import CatalitError
from schemas.study import Study
from schemas.units import plain_text

_DILUENT = re.compile(r"(?i)\b(?:Ar|He|N2|argon|helium|nitrogen|dilution)\b")

# What a sheet is read for: to be stored, as a user's own runs, or as conditions to predict for.
Purpose = Literal["records", "runs", "conditions"]


@dataclass
class Plan:
    """How to read the rows of one table."""

    meanings: dict[int, Meaning] = field(default_factory=dict)
    # Positions of the columns that are no field.
    extras: list[int] = field(default_factory=list)
    # Fields that no row can give, for a reason that is among the findings.
    lost: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)

    @property
    def places(self) -> dict[str, int]:
        return {meaning.name: index for index, meaning in self.meanings.items()}


def required(study: Study, purpose: Purpose) -> list[str]:
    roles = {"records": ("input", "target", "outcome", "note"), "runs": ("input", "target")}
    return [
        name
        for name, one in study.fields.items()
        if one.required and one.default is None and one.role in roles.get(purpose, ("input",))
    ]


def stand_ins(study: Study, name: str) -> list[str]:
    """The fields that can be given in place of this one."""
    slots = [element for element, _ in study.fields[name].slots]
    return slots + list(splitting.STAND_INS.get(name, ()) if study.physics else ())


def _called(column: Column) -> str:
    return f'"{column.header}" (column {column.letter})' if column.letter else f'--set "{column.header}"'


def _meanings(headers: Headers, table: Table) -> dict[int, Meaning]:
    found = {at: meaning for at, column in enumerate(table.columns) if (meaning := headers.meaning(column))}
    names = {meaning.name for meaning in found.values()}
    named_by = {one.named_by: name for name, one in headers.study.fields.items() if name not in names}
    for index, meaning in list(found.items()):
        # A column headed "Dielectric" may hold the constant and not the material.
        if meaning.name in named_by and any(is_numeric(row[index]) for row in table.rows.values()):
            found[index] = Meaning(named_by[meaning.name])
        # The efficiency is always recomputed: a sheet's own is the reported one.
        if headers.study.physics and meaning.name == splitting.EFFICIENCY:
            found[index] = replace(meaning, name=splitting.REPORTED_EFFICIENCY)
            if splitting.REPORTED_EFFICIENCY in names:
                del found[index]
    return found


def _unknown(headers: Headers, column: Column) -> str:
    if not column.header:
        return "has values and no header; it is kept, and not read"
    return (
        f'"{column.header}" is not a field, so it is kept and not read; the nearest field is '
        f'{headers.nearest(column.header)}, and --map "{column.header}=FIELD (UNIT)" reads it as one'
    )


def _fault(headers: Headers, table: Table, plan: Plan, index: int, meaning: Meaning) -> str | None:
    column = table.columns[index]
    if meaning.name in plan.places:
        other = table.columns[plan.places[meaning.name]]
        return (
            f"{_called(other)} and {_called(column)} are two columns for {meaning.name}; "
            f"drop one, or give --ignore {column.letter or other.letter}"
        )
    if meaning.unit is not None and headers.is_number(meaning.name):
        try:
            headers.convert(meaning.name, meaning.unit)
        except CatalitError as error:
            return f'"{column.header}" has the wrong unit: {error}; mend it, or give --ignore {column.letter}'
    return None


def _is_unread_dilution(headers: Headers, column: Column, names: set[str]) -> bool:
    """Taking the feed as pure CO₂ would be a guess if a column speaks of another gas."""
    stated = names & {splitting.FEED, "diluent_flow_ml_min"}
    return bool(headers.study.physics and not stated and _DILUENT.search(plain_text(column.header)))


def _say(table: Table, plan: Plan, level: Level, message: str, letter: str = "") -> None:
    plan.findings.append(Finding(level, message, table.file, table.sheet, letter))


def _keep(headers: Headers, table: Table, plan: Plan, index: int, names: set[str]) -> None:
    column = table.columns[index]
    plan.extras.append(index)
    if headers.is_ignored(column):
        return
    if _is_unread_dilution(headers, column, names):
        remedy = f'add a column "CO2 feed fraction", or give --ignore {column.letter}'
        _say(table, plan, "error", f'"{column.header}" suggests a diluted feed; {remedy}', column.letter)
    else:
        _say(table, plan, "warning", _unknown(headers, column), column.letter)


def plan_columns(headers: Headers, table: Table, purpose: Purpose) -> Plan:
    study, plan, meanings = headers.study, Plan(), _meanings(headers, table)
    unwanted = [*study.targets, *study.with_role("outcome")] if purpose == "conditions" else []
    for index, column in enumerate(table.columns):
        meaning = meanings.get(index)
        if meaning is None:
            if not headers.is_bookkeeping(column) and not headers.meaning(column):
                _keep(headers, table, plan, index, {one.name for one in meanings.values()})
        elif meaning.name in unwanted:
            continue
        elif fault := _fault(headers, table, plan, index, meaning):
            _say(table, plan, "error", fault, column.letter)
            plan.lost.add(meaning.name)
        else:
            plan.meanings[index] = meaning
    heads = {column.header for column in table.columns}
    if purpose != "conditions" and "domain" in heads and heads & {f"{name}_low" for name in study.targets}:
        remedy = "put in what you measured, and delete the columns of intervals and domain"
        _say(table, plan, "error", f"this table holds predictions, not measurements; {remedy}")
    present = plan.places.keys() | plan.lost
    for name in required(study, purpose):
        if not present & {name, *stand_ins(study, name)}:
            remedy = f'add one headed "{study.fields[name].title}", or use --map or --set'
            _say(table, plan, "error", f"no column gives {name}; {remedy}")
            plan.lost.add(name)
    return plan
