"""What `params.yaml` says."""

from typing import Any

import pydantic

from schemas.errors import CatalitError
from schemas.study import Declared
from schemas.workspace import Workspace
from schemas.yaml_files import parse_yaml


class Plan(Declared):
    """How one study is modelled."""

    model_config = pydantic.ConfigDict(coerce_numbers_to_str=True)

    recipes: tuple[str, ...] = pydantic.Field(min_length=1)
    include: tuple[str, ...]
    pin: str | None = None


class Evaluation(Declared):
    folds: int = pydantic.Field(5, ge=2)
    seed: int = pydantic.Field(0, ge=0)


class Params(Declared):
    studies: dict[str, Plan]
    evaluation: Evaluation
    recipes: dict[str, dict[str, Any]]

    def plan(self, study: str) -> Plan:
        if study not in self.studies:
            raise CatalitError(
                f"params.yaml has no studies.{study}; add `{study}: {{recipes: [default], include: []}}`"
            )
        return self.studies[study]

    def settings(self, recipe: str) -> dict[str, Any]:
        if recipe not in self.recipes:
            raise CatalitError(f'params.yaml has no recipe "{recipe}"; it has {", ".join(self.recipes)}')
        return self.recipes[recipe]


def read_params(workspace: Workspace) -> Params:
    return parse_yaml(Params, workspace.params.read_bytes(), "params.yaml", "parameter file")
