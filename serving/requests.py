"""Request models, made from the study declarations."""

import functools
import operator
from collections.abc import Iterable
from typing import Annotated, Any, Literal

import pydantic

from pipelines.model.conditions import MOST_RUNS
from schemas.study import Field, Study

MOST_ROWS = 5000
MOST_CHARACTERS = 300
STRICT = pydantic.ConfigDict(extra="forbid", allow_inf_nan=False, strict=True)


def _declared(field: Field) -> tuple[Any, Any]:
    about: dict[str, Any] = {"title": field.title, "description": field.description or None}
    kind: Any
    if field.type == "number":
        kind = Annotated[float, pydantic.Field(gt=field.above, ge=field.min, le=field.max)]
    else:
        kind = (
            Literal[field.choices]
            if field.choices
            else Annotated[str, pydantic.Field(max_length=MOST_CHARACTERS)]
        )
    if field.required and field.role == "input":
        return kind, pydantic.Field(**about)
    return kind | None, pydantic.Field(None, **about)


def row_model(study: Study, title: str, names: Iterable[str]) -> Any:
    """Fields go by alias, so that a study may have one called `copy` or `json`."""
    fields: dict[str, Any] = {}
    for place, name in enumerate(names):
        kind, about = _declared(study.fields[name])
        fields[f"field_{place}"] = Annotated[kind, pydantic.Field(alias=name)], about
    return pydantic.create_model(f"{study.name}.{title}", __config__=STRICT, **fields)


def predict_request(study: Study) -> Any:
    conditions, runs = (
        row_model(study, "Conditions", study.inputs),
        row_model(study, "Run", [*study.inputs, *study.targets]),
    )
    return pydantic.create_model(
        f"{study.name}.Predict",
        __config__=STRICT,
        study=(Literal[study.name], ...),  # type: ignore[arg-type]
        conditions=(list[conditions], pydantic.Field(min_length=1, max_length=MOST_ROWS)),  # type: ignore[valid-type]
        my_runs=(Annotated[list[runs], pydantic.Field(max_length=MOST_RUNS)] | None, None),  # type: ignore[valid-type]
    )


def any_of(models: list[Any]) -> Any:
    """The request whose `study` it names."""
    union = functools.reduce(operator.or_, models)
    return Annotated[union, pydantic.Field(discriminator="study")] if len(models) > 1 else union


def as_columns(rows: list[pydantic.BaseModel]) -> dict[str, list[Any]]:
    fields = type(rows[0]).model_fields
    return {field.alias or name: [getattr(row, name) for row in rows] for name, field in fields.items()}
