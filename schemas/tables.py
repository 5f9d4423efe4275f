"""The table of a study's records, as pandas and pandera see it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd

from schemas.records import PROVENANCE
from schemas.study import Field, Study

if TYPE_CHECKING:
    import pandera.pandas as pa

_NEVER_EMPTY = ("record_id", "paper", "lab", "private", "simulated", "value_confirmed", "flags", "excluded")
# What the checks that pandera names itself demand.
_DEMANDS = {
    "not_nullable": "must not be empty",
    "field_uniqueness": "must be unique",
    "column_in_dataframe": "must be a column",
    "column_in_schema": "is not declared",
}


class Violation(NamedTuple):
    """A way in which a table breaks its study's schema."""

    position: int | None  # of the record, or None if it is about the whole table
    message: str


def dtypes(study: Study) -> dict[str, str]:
    """The pandas type of every column, in order."""
    provenance = {name: dtype for name, (dtype, _) in PROVENANCE.items()}
    fields = {name: "float64" if field.type == "number" else "str" for name, field in study.fields.items()}
    return provenance | fields


def typed_frame(rows: Iterable[Mapping[str, object]], types: Mapping[str, str]) -> pd.DataFrame:
    """Rows as a table with exactly these columns and types. What a row lacks is missing."""
    rows = list(rows)
    columns = {name: pd.Series([row.get(name) for row in rows], dtype=dtype) for name, dtype in types.items()}
    return pd.DataFrame(columns)


def _field_checks(field: Field) -> "list[pa.Check]":
    import pandera.pandas as pa

    checks = []
    if field.min is not None:
        checks.append(pa.Check.ge(field.min, error=f"must be at least {field.min:g}"))
    if field.above is not None:
        checks.append(pa.Check.gt(field.above, error=f"must be above {field.above:g}"))
    if field.max is not None:
        checks.append(pa.Check.le(field.max, error=f"must be at most {field.max:g}"))
    if field.choices:
        checks.append(pa.Check.isin(field.choices, error=f"must be one of {', '.join(field.choices)}"))
    return checks


def pandera_schema(study: Study) -> "pa.DataFrameSchema":
    """What every stored record satisfies, flagged or not. pandera is imported only now, as that is slow."""
    import pandera.pandas as pa

    checks = {name: _field_checks(field) for name, field in study.fields.items()}
    kind = "simulated" if study.simulated else "measured"
    checks["simulated"] = [pa.Check.eq(study.simulated, error=f"all records of {study.name} must be {kind}")]
    columns = {
        name: pa.Column(
            str if dtype == "str" else dtype,
            checks.get(name),
            nullable=name not in _NEVER_EMPTY,
            unique=name == "record_id",
        )
        for name, dtype in dtypes(study).items()
    }
    required = [name for name in study.inputs if study.fields[name].required]
    is_complete = pa.Check(
        lambda frame: frame[study.targets].isna().all(axis=1) | frame[required].notna().all(axis=1),
        error=f"a record with a target must have {', '.join(required)}",
        ignore_na=False,
    )
    return pa.DataFrameSchema(columns, checks=[is_complete], strict=True, name=study.name)


def violations(study: Study, records: pd.DataFrame) -> list[Violation]:
    """Each way in which a table of records breaks `pandera_schema`."""
    from pandera.errors import SchemaErrors

    try:
        pandera_schema(study).validate(records.reset_index(drop=True), lazy=True, inplace=True)
    except SchemaErrors as error:
        cases = error.failure_cases
        absent_columns = cases[cases["check"] == "column_in_dataframe"]
        cases = absent_columns if len(absent_columns) else cases  # without them, other checks cannot run
        return list(dict.fromkeys(map(_violation, cases.to_dict("records"))))
    return []


def _violation(case: Mapping[str, Any]) -> Violation:
    """One row of pandera's `failure_cases`, in words."""
    position = None if pd.isna(case["index"]) else int(case["index"])
    demand = _DEMANDS.get(case["check"], case["check"])
    if case["schema_context"] == "Column":
        return Violation(position, f"{case['column']} is {case['failure_case']}, and {demand}")
    return Violation(position, f"{case['failure_case']} {demand}" if position is None else demand)
