"""The table of a study's records, as pandas and pandera see it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import pandas as pd

from schemas.records import PROVENANCE
from schemas.study import Field, Study

if TYPE_CHECKING:
    import pandera.pandas as pa


def dtypes(study: Study) -> dict[str, str]:
    """The pandas type of every column, in order."""
    fields = {name: "float64" if field.type == "number" else "str" for name, field in study.fields.items()}
    return {name: dtype for name, (dtype, _) in PROVENANCE.items()} | fields


def typed_frame(rows: Iterable[Mapping[str, object]], types: Mapping[str, str]) -> pd.DataFrame:
    """Rows as a table with exactly these columns. What a row lacks is missing."""
    listed = list(rows)
    return pd.DataFrame(
        {name: pd.Series([row.get(name) for row in listed], dtype=dtype) for name, dtype in types.items()}
    )


def _checks(field: Field) -> "list[pa.Check]":
    import pandera.pandas as pa

    limits = {"ge": field.min, "gt": field.above, "le": field.max}
    checks = [getattr(pa.Check, name)(limit) for name, limit in limits.items() if limit is not None]
    return [*checks, pa.Check.isin(field.choices)] if field.choices else checks


def pandera_schema(study: Study) -> "pa.DataFrameSchema":
    """What every stored record satisfies, flagged or not."""
    import pandera.pandas as pa

    always = {"record_id", "paper", "lab", "private", "simulated", "value_confirmed", "flags", "excluded"}
    columns = {
        name: pa.Column(
            dtype if dtype != "str" else str,
            _checks(study.fields[name]) if name in study.fields else [],
            nullable=name not in always,
            unique=name == "record_id",
        )
        for name, dtype in dtypes(study).items()
    }
    required = [name for name in study.inputs if study.fields[name].required]
    complete = pa.Check(
        lambda frame: frame[study.targets].isna().all(axis=1) | frame[required].notna().all(axis=1),
        name="a record with a target has every required input",
        ignore_na=False,
    )
    one_kind = pa.Check(
        lambda frame: frame["simulated"] == study.simulated,
        name="measured and simulated records do not mix",
        ignore_na=False,
    )
    return pa.DataFrameSchema(columns, checks=[complete, one_kind], strict=True, name=study.name)
