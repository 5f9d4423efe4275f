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
    # More recipes, which join the contest once the study has enough labs to judge it by.
    challengers: tuple[str, ...] = ()
    include: tuple[str, ...]  # rules of the study whose records are trained on after all
    pin: str | None = None  # a saved version to serve, whatever is trained


class Evaluation(Declared):
    """The folds on which every recipe is scored."""

    folds: int = pydantic.Field(5, ge=2)
    seed: int = pydantic.Field(0, ge=0)


class Params(Declared):
    """The whole file. A recipe's settings are checked when it is used, by `pipelines.recipe`."""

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
