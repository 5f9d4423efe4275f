"""One model's answers, as JSON values."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from curation.harmonize.conditions import parse_conditions, read_settings
from pipelines.columns import Columns, length, take
from pipelines.design.goal import Goal
from pipelines.design.search import suggest
from pipelines.explanation.shapley import explain, spread_of
from pipelines.model.conditions import read_runs
from pipelines.model.model import Model
from pipelines.verdict import verdict
from schemas.chemistry.composition import as_stored
from schemas.errors import CatalitError
from schemas.formulas import names_in
from serving.requests import as_columns

MOST_RECORDS = 2000
MOST_LEVELS = 200


def as_rows(table: Columns | pd.DataFrame) -> list[dict[str, Any]]:
    """What is unknown becomes null."""
    names = list(table)
    cells = [[_plain(cell) for cell in table[name].tolist()] for name in names]
    return [dict(zip(names, row, strict=True)) for row in zip(*cells, strict=True)]


def _plain(cell: Any) -> Any:
    return None if cell == "" or (isinstance(cell, float) and not math.isfinite(cell)) else cell


@dataclass(frozen=True)
class Desk:
    model: Model
    private: bool  # whether answers may show private records

    @cached_property
    def about(self) -> dict[str, Any]:
        """What every answer starts with."""
        study = self.model.study
        return {
            "study": study.name,
            "model_version": self.model.card["version"],
            "simulated": study.simulated,
        }

    def predict(self, asked: Any) -> dict[str, Any]:
        conditions = as_columns(asked.conditions)
        answer = self.about | {"predictions": as_rows(self.model.answer(conditions, _runs(asked)))}
        if asked.nearest:
            found = self.model.nearest(pd.DataFrame(conditions), asked.nearest, self.private)
            answer["nearest"] = as_rows(found.reset_index(names="row"))
        return answer

    def explain(self, asked: Any) -> dict[str, Any]:
        found = explain(self.model, pd.DataFrame(as_columns(asked.conditions)), _runs(asked))
        return self.about | {"explanations": as_rows(found.reset_index(names="row"))}

    def suggest(self, asked: Any) -> dict[str, Any]:
        goal = Goal.model_construct(**{name: getattr(asked, name) for name in Goal.model_fields})
        candidates = as_columns(asked.candidates) if asked.candidates else None
        found = suggest(self.model, goal, candidates, _runs(asked), self.private)
        counts = {"screened": found.screened, "feasible": found.feasible, "notes": found.notes}
        sheet = {"sheet": as_rows(found.sheet(self.model.study))} if goal.mode == "explore" else {}
        return self.about | counts | {"suggestions": as_rows(found.columns)} | sheet

    def read(self, typed: dict[str, str]) -> dict[str, Any]:
        study, values, faults = self.model.study, dict[str, Any](), {}
        for name in (name for name in study.inputs if typed.get(name, "").strip()):
            try:
                values |= read_settings(study, {name: typed[name]})
            except CatalitError as error:
                faults[name] = str(error).removeprefix(f"{name} ")
        for name, field in ((name, study.fields[name]) for name in study.inputs if name not in faults):
            if field.required and values.get(name) is None:
                faults[name] = "is needed"
            elif field.type == "composition" and values.get(name):
                try:
                    as_stored(field, values[name], values.get(field.support_in or "") or "")
                except CatalitError as error:
                    faults[name] = str(error)
        return self.about | {"conditions": values, "faults": faults}

    def runs(self, content: bytes) -> dict[str, Any]:
        frame, warnings = parse_conditions(self.model.study, content, "your sheet", with_targets=True)
        if frame.empty:
            raise CatalitError(f"no row has a measured {' or '.join(self.model.targets)}")
        return self.about | {"my_runs": as_rows(read_runs(self.model.study, frame)), "warnings": warnings}

    def records(self) -> dict[str, Any]:
        shown = self.model.shown(self.private)
        rows = (
            np.sort(spread_of(self.model, shown, MOST_RECORDS)) if length(shown) else np.zeros(0, dtype=int)
        )
        return self.about | {"records": as_rows(take(shown, rows)), "of": length(shown)}

    @cached_property
    def card(self) -> dict[str, Any]:
        """The extent of the inputs names every catalyst, so it is withheld with the private records."""
        withheld = self.model.card["data"]["private_records"] and not self.private
        return self.about | self.model.card | ({"domain": {}, "selected": []} if withheld else {})

    @cached_property
    def description(self) -> dict[str, Any]:
        study, shown = self.model.study, self.model.shown(self.private)
        example = as_rows(take(shown, spread_of(self.model, shown, 1))) if length(shown) else [{}]
        names = [*study.inputs, *study.targets, *study.results]
        fields = {
            name: self._field(name, shown.get(name)) | {"example": example[0].get(name)} for name in names
        }
        credits = [source.credit for source in study.sources]
        return self.about | {
            "title": study.title,
            "verdict": verdict(study, self.model.card),
            "credits": credits,
            "fields": fields,
        }

    def _field(self, name: str, values: np.ndarray | None) -> dict[str, Any]:
        field, known = self.model.study.fields[name], pd.Series(values).replace("", None).dropna()
        facts = field.model_dump(
            include={"label", "description", "role", "type", "unit", "required", "default", "kind"}
        )
        facts |= {"title": field.title, "assumed": name in self.model.card["assumed"]}
        facts["follows"] = sorted(names_in(field.formula or "0"))
        if field.type == "number":
            return facts | {"range": [float(known.min()), float(known.max())] if len(known) else None}
        levels = known.value_counts().index[:MOST_LEVELS] if field.type == "category" else ()
        return facts | {"levels": list(field.choices or levels)}


def _runs(asked: Any) -> Any:
    return as_columns(asked.my_runs) if asked.my_runs else None
