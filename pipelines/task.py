"""A study with its records and its parameters: all that training and evaluation read."""

from dataclasses import dataclass, replace
from typing import Self

import pandas as pd

from pipelines.model.model import Model
from pipelines.params import Params, read_params
from pipelines.training.fit import fit, usable
from pipelines.training.recipe import Recipe, read_recipe
from schemas.records import public_only
from schemas.study import Study
from schemas.workspace import Workspace

FEWEST_RECORDS = 10
FEWEST_WITH_A_LAW = 5


@dataclass(frozen=True)
class Task:
    study: Study
    records: pd.DataFrame  # those that are fit to train on
    params: Params
    waiting_for: tuple[str, ...]

    @classmethod
    def of(cls, workspace: Workspace, name: str, records: pd.DataFrame | None = None) -> Self:
        """On the study's snapshot, unless records are given."""
        study, params = workspace.study(name), read_params(workspace)
        records = pd.read_parquet(workspace.snapshot(name)) if records is None else records
        waiting_for = tuple(records.attrs.get("waiting_for", ()))
        return cls(study, usable(study, records, params.plan(name).include), params, waiting_for)

    @property
    def needs(self) -> str | None:
        """What must happen before the pipeline trains this study, if anything."""
        if self.waiting_for:
            return f"waits for {', '.join(self.waiting_for)}: run `catalit fetch`"
        fewest = FEWEST_WITH_A_LAW if self.study.physics else FEWEST_RECORDS
        if len(self.records) < fewest:
            return (
                f"needs {fewest} records that are fit to train on, and has "
                f"{len(self.records)}: run `catalit {'simulate' if self.study.downloads else 'add'}`"
            )
        return None

    @property
    def public_twin(self) -> Self | None:
        """The same task without its private records, if it has some, and enough others to train on."""
        twin = replace(self, records=public_only(self.records))
        return twin if len(twin.records) < len(self.records) and not twin.needs else None

    @property
    def candidates(self) -> list[Recipe]:
        return [self.recipe(name) for name in dict.fromkeys(self.params.plan(self.study.name).recipes)]

    def recipe(self, name: str) -> Recipe:
        return read_recipe(name, self.params.settings(name))

    def fit(self, recipe: Recipe, records: pd.DataFrame | None = None) -> Model:
        rows = self.records if records is None else records
        return fit(self.study, rows, recipe, self.params.plan(self.study.name).include)
