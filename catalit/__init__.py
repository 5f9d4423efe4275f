"""The literature on CO₂ and CH₄ conversion as a checked database, and models for your own reactor.

Each function works on the workspace that holds the current folder.
"""

from typing import TYPE_CHECKING

from schemas.errors import CatalitError
from schemas.workspace import Workspace as _Workspace

if TYPE_CHECKING:
    import pandas as pd

    from pipelines.model.model import Model

__all__ = ["CatalitError", "fit", "load", "records"]


def records(study: str) -> "pd.DataFrame":
    """Every stored record of a study, flagged ones too."""
    from curation import store

    return store.records(_Workspace.find(), study)


def fit(study: str, records: "pd.DataFrame", recipe: str = "default") -> "Model":
    """A recipe of `params.yaml`, fitted on those of these records that are fit to train on."""
    from pipelines.task import Task

    task = Task.of(_Workspace.find(), study, records)
    return task.fit(task.recipe(recipe))


def load(study: str, version: str | None = None) -> "Model":
    """The model that the pipeline chose, or a saved version."""
    from pipelines import registry

    return registry.load(_Workspace.find(), study, version)
