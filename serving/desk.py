"""One model's answers, as JSON values."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from curation.harmonize.conditions import File, Runs
from curation.harmonize.findings import describe
from pipelines.columns import Columns, length, take
from pipelines.design.goal import Goal
from pipelines.design.search import suggest
from pipelines.explanation.shapley import explain, spread_of
from pipelines.model.model import Model
from pipelines.verdict import verdict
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

    def _runs(self, asked: Any) -> Runs | None:
        return self.model.read_runs(as_columns(asked.my_runs)) if asked.my_runs else None

    def _about(self, runs: Runs | None) -> dict[str, Any]:
        """What an answer starts with, and why any of the request's runs was left out."""
        return self.about | ({"warnings": describe(runs.left_out)} if runs and runs.left_out else {})

    def predict(self, asked: Any) -> dict[str, Any]:
        conditions = as_columns(asked.conditions)
        runs = self._runs(asked)
        answer = self._about(runs) | {"predictions": as_rows(self.model.answer(conditions, runs))}
        if asked.nearest:
            found = self.model.nearest(pd.DataFrame(conditions), asked.nearest, self.private)
            answer["nearest"] = as_rows(found.reset_index(names="row"))
        return answer

    def explain(self, asked: Any) -> dict[str, Any]:
        runs = self._runs(asked)
        found = explain(self.model, pd.DataFrame(as_columns(asked.conditions)), runs)
        return self._about(runs) | {"explanations": as_rows(found.reset_index(names="row"))}

    def suggest(self, asked: Any) -> dict[str, Any]:
        goal = Goal.model_construct(**{name: getattr(asked, name) for name in Goal.model_fields})
        candidates = as_columns(asked.candidates) if asked.candidates else None
        runs = self._runs(asked)
        found = suggest(self.model, goal, candidates, runs, self.private)
        counts = {"screened": found.screened, "feasible": found.feasible, "notes": found.notes}
        sheet = {"sheet": as_rows(found.sheet(self.model.study))} if goal.mode == "explore" else {}
        return self._about(runs) | counts | {"suggestions": as_rows(found.columns)} | sheet

    def read(self, typed: dict[str, str]) -> dict[str, Any]:
        columns, messages = self.model.reader.form(typed)
        conditions = {name: value for name, value in as_rows(columns)[0].items() if value is not None}
        faults = {
            name: "is needed"
            if message.startswith(f"{name} is missing")
            else message.removeprefix(f"{name} ")
            for name, message in messages.items()
        }
        return self.about | {"conditions": conditions, "faults": faults}

    def runs(self, content: bytes) -> dict[str, Any]:
        runs = self.model.read_runs(File("your sheet", content))
        runs.require_any()
        return self.about | {"my_runs": as_rows(runs.as_table()), "warnings": describe(runs.findings)}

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
