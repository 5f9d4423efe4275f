"""Recipes: named compositions of parts, from `params.yaml`."""

from typing import Any, Literal, Self

import pydantic

from pipelines.features.encoder import Style
from pipelines.learners.base import Learner
from pipelines.learners.boosting import GradientBoosting, LightGBM, XGBoost
from pipelines.learners.neighbours import KernelRidge, Knn, Svr
from pipelines.learners.networks import Ann, Linear, Pinn
from pipelines.learners.process import AdditiveProcess, Process
from pipelines.learners.trees import Bagging, DecisionTree, ExtraTrees, RandomForest
from pipelines.training.selection import Selection
from schemas.errors import CatalitError
from schemas.study import Declared
from schemas.yaml_files import explain

LEARNERS: dict[str, type[Learner]] = {
    "process": Process,
    "additive_process": AdditiveProcess,
    "extra_trees": ExtraTrees,
    "random_forest": RandomForest,
    "bagging": Bagging,
    "decision_tree": DecisionTree,
    "gradient_boosting": GradientBoosting,
    "lightgbm": LightGBM,
    "xgboost": XGBoost,
    "kernel_ridge": KernelRidge,
    "svr": Svr,
    "knn": Knn,
    "pinn": Pinn,
    "ann": Ann,
    "linear": Linear,
}


class Recipe(Declared):
    name: str
    features: Style = "descriptive"
    only: tuple[str, ...] = ()  # the inputs and derived quantities to use, if not all
    # linked: learners work on the link's scale, on what the study's law leaves. raw: on the targets as
    # measured.
    targets: Literal["linked", "raw"] = "linked"
    learners: dict[str, pydantic.SerializeAsAny[Learner]] = pydantic.Field(min_length=1)
    # How far the other learners' targets move to the processes' fit, which is free of lab effects.
    denoise: float = pydantic.Field(0.0, ge=0, le=1)
    blend: Literal["fixed", "cautious", "grid", "stack"] = "fixed"
    selection: Selection | None = None  # its sweep uses the first learner
    tuner: Literal["bayesian", "evolutionary", "sequential"] = "bayesian"
    trials: int = pydantic.Field(0, ge=0)  # for each learner, with the first two tuners
    population: int = pydantic.Field(8, ge=2)  # of the evolutionary tuner
    # Of the sequential tuner: learner, setting, values.
    grids: dict[str, dict[str, tuple[Any, ...]]] = pydantic.Field(default_factory=dict)
    stratify: bool = False  # whether inner folds are also alike in the first target
    inner_folds: int = pydantic.Field(4, ge=2)
    seed: int = pydantic.Field(0, ge=0)

    @pydantic.field_validator("learners", mode="before")
    @classmethod
    def _by_name(cls, given: Any) -> dict[str, Learner]:
        if not isinstance(given, dict) or not given.keys() <= LEARNERS.keys():
            raise ValueError(
                f"give each learner's name with its settings; the names are {', '.join(LEARNERS)}"
            )
        return {name: LEARNERS[name].model_validate(settings or {}) for name, settings in given.items()}

    @pydantic.model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.denoise and not any(isinstance(learner, Process) for learner in self.learners.values()):
            raise ValueError("denoise needs a process among the learners")
        if self.grids and (self.tuner != "sequential" or self.grids.keys() - self.learners.keys()):
            raise ValueError("grids need `tuner: sequential`, and the names of this recipe's learners")
        for name, grid in self.grids.items():
            for setting, values in grid.items():
                for value in values or [None]:
                    LEARNERS[name].model_validate({setting: value})
        if self.blend in ("cautious", "grid") and len(self.learners) > 4:
            raise ValueError("a grid blends at most 4 learners")
        return self


def read_recipe(name: str, settings: Any) -> Recipe:
    try:
        return Recipe.model_validate(settings | {"name": name} if isinstance(settings, dict) else settings)
    except pydantic.ValidationError as error:
        raise CatalitError(f"params.yaml, recipes.{name} is not a valid recipe:\n{explain(error)}") from None
