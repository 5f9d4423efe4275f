"""The literature on CO₂ and CH₄ conversion as a checked database, and models for your own reactor.

Each function works on the workspace that holds the current folder.
"""

from typing import TYPE_CHECKING, Any

from schemas.errors import CatalitError, CatalitWarning
from schemas.workspace import Workspace as _Workspace

if TYPE_CHECKING:
    import pandas as pd

    from curation.harmonize.conditions import Runs
    from pipelines.design.search import Suggestions
    from pipelines.model.model import Model

__all__ = ["CatalitError", "CatalitWarning", "explain", "fit", "load", "records", "suggest"]


def records(study: str) -> "pd.DataFrame":
    """Every stored record of a study, flagged ones too."""
    from curation import store

    return store.records(_Workspace.find(), study)


def fit(study: str, records: "pd.DataFrame", recipe: str = "default") -> "Model":
    """A recipe of `params.yaml`, fitted on those of these records that are fit to train on.

    A record that looks like a slip is left out with a `CatalitWarning`, unless its `value_confirmed` is true.
    """
    from curation.records.screening import without_slips
    from pipelines.task import Task

    workspace = _Workspace.find()
    task = Task.of(workspace, study, without_slips(workspace.study(study), records))
    return task.fit(task.recipe(recipe))


def load(study: str, version: str | None = None) -> "Model":
    """The model that the pipeline chose, or a saved version."""
    from pipelines import registry

    return registry.load(_Workspace.find(), study, version)


def explain(
    model: "Model", conditions: "pd.DataFrame", my_runs: "pd.DataFrame | Runs | None" = None
) -> "pd.DataFrame":
    """SHAP values under each row's index. For each target, `baseline` and they add up to `prediction`."""
    from pipelines.explanation.shapley import explain

    return explain(model, conditions, my_runs)


def suggest(
    model: "Model | str",
    candidates: "pd.DataFrame | None" = None,
    my_runs: "pd.DataFrame | Runs | None" = None,
    **goal: Any,
) -> "Suggestions":
    """Conditions to run, in the result's `table`. Given a study's name and no model, from `my_runs` alone.

    The keywords are maximize, minimize, where, fixed, bounds, mode, count, samples, penalties and seed.
    """
    from pipelines.design import from_scratch, search
    from pipelines.design.goal import read_goal

    if isinstance(model, str):
        return from_scratch.suggest_from_scratch(
            _Workspace.find().study(model), read_goal(goal), candidates, my_runs
        )
    return search.suggest(model, read_goal(goal), candidates, my_runs)
