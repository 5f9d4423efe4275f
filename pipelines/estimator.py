"""A recipe as a scikit-learn estimator."""

import warnings
from collections.abc import Mapping
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from curation import store
from curation.records.screening import without_slips
from pipelines.evaluation.splitter import StoredRows
from pipelines.model.fit.model import fit
from pipelines.recipe import RecipeLike
from pipelines.task import Task
from schemas.errors import CatalitError, CatalitWarning
from schemas.records import groups as groups_of
from schemas.study import Study
from schemas.workspace import Workspace

# What X may say of a row besides its inputs.
_PROVENANCE = ("record_id", "paper", "lab", "location", "private", "simulated", "excluded", "value_confirmed")


class Regressor(RegressorMixin, BaseEstimator):
    """A study's model as a scikit-learn regressor, for `cross_val_score`, `GridSearchCV` and the like.

    X is a DataFrame with the study's inputs, as `catalit.records` gives them, and its other columns are not
    features. An array must have a column for each input, in the study's order.

    Args:
        study: the name of a study in the workspace that holds the current folder.
        recipe: a name in `params.yaml`, a recipe's settings as a dict, or a regressor that can be exported
            to arrays. The settings of that can be searched, as in `recipe__max_depth`.
        target: which target a y without a target's name is. By default, the first.

    Attributes:
        model_: the fitted `Model`, for `catalit.shap_values` and `catalit.suggest`.
        targets_: the names of y's columns.
    """

    def __init__(self, study: str, recipe: RecipeLike = "default", target: str | None = None) -> None:
        self.study = study
        self.recipe = recipe
        self.target = target

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        tags.input_tags.string = True
        tags.target_tags.multi_output = True
        return tags

    def set_params(self, **params: Any) -> Self:
        recipe = params.get("recipe", self.recipe)
        if isinstance(recipe, str | Mapping) and any(name.startswith("recipe__") for name in params):
            raise CatalitError(
                "`recipe__` reaches a regressor's settings; to search others, list whole recipes"
            )
        return super().set_params(**params)

    def fit(self, X: Any, y: Any, groups: Any = None) -> Self:
        """Fit the recipe. Rows with no target, and flagged ones if X has their flags, are left out.

        Args:
            X: (rows, inputs).
            y: (rows,) or (rows, targets).
            groups: (rows,), each row's lab. By default they come from X's own columns, or else from the
                stored records that X was taken from.
        """
        check_consistent_length(X, y, groups)
        workspace = Workspace.find()
        stored = store.records(workspace, self.study)
        task = Task.of(workspace, self.study, stored)
        study = task.study
        table = _as_table(study, X)
        self.targets_ = self._target_names(study, y)
        self._is_one_dimensional = np.ndim(y) == 1

        records = table.filter([*study.inputs, *study.with_role("outcome"), *_PROVENANCE]).reset_index(
            drop=True
        )
        records[study.targets] = np.nan
        records[self.targets_] = np.asarray(y, dtype=float).reshape(len(records), -1)
        if groups is not None or not set(study.hold_out) <= set(records):
            records["lab"] = (
                _labs(task, stored, table, y) if groups is None else np.asarray(groups).astype(str)
            )
            study = study.model_copy(update={"hold_out": ("lab",)})
        self.model_ = fit(study, without_slips(study, records), task.recipe(self.recipe), task.plan.include)
        self.n_features_in_ = table.shape[1]
        self.feature_names_in_ = table.columns.to_numpy(dtype=object)
        return self

    def predict(self, X: Any, my_runs: pd.DataFrame | None = None) -> np.ndarray:
        """Predictions in the shape of y, for a new lab or for the one that made `my_runs`."""
        return self._columns(self._answer(X, my_runs), "")

    def predict_interval(self, X: Any, my_runs: pd.DataFrame | None = None) -> np.ndarray:
        """The low and the high end of each 90% interval: (rows, 2), or (rows, 2, targets)."""
        answer = self._answer(X, my_runs)
        return np.stack([self._columns(answer, "_low"), self._columns(answer, "_high")], axis=1)

    def _answer(self, X: Any, my_runs: pd.DataFrame | None) -> pd.DataFrame:
        check_is_fitted(self)
        return self.model_.predict(_as_table(self.model_.study, X), my_runs)

    def _columns(self, answer: pd.DataFrame, suffix: str) -> np.ndarray:
        values = answer[[target + suffix for target in self.targets_]].to_numpy(dtype=float)
        return values[:, 0] if self._is_one_dimensional else values

    def _target_names(self, study: Study, y: Any) -> list[str]:
        if isinstance(y, pd.DataFrame):
            names = list(y.columns)
        elif np.ndim(y) == 2 and np.shape(y)[1] > 1:
            names = study.targets
            if np.shape(y)[1] != len(names):
                raise CatalitError(f"y must have one column, or one for each of {', '.join(names)}")
        else:
            own_name = getattr(y, "name", None)
            names = [self.target or (own_name if own_name in study.fields else study.targets[0])]
        if not set(names) <= set(study.targets) or not set(names) & set(study.measured_targets):
            raise CatalitError(
                f"y is {', '.join(map(str, names))}, and {study.name} learns from "
                f"{', '.join(study.measured_targets)}"
            )
        return names


def _as_table(study: Study, x: Any) -> pd.DataFrame:
    if isinstance(x, pd.DataFrame):
        return x
    if np.ndim(x) != 2 or np.shape(x)[1] != len(study.inputs):
        raise CatalitError(f"X must be a DataFrame, or have a column for each of {', '.join(study.inputs)}")
    return pd.DataFrame(x, columns=study.inputs).infer_objects()


def _labs(task: Task, stored: pd.DataFrame, table: pd.DataFrame, y: Any) -> np.ndarray:
    """The labs of the stored records that these rows are. Failing that, each row is a lab of its own."""
    rows = StoredRows.of(task, stored).locate(table, y)
    if rows is not None:
        return groups_of(task.study, stored)[rows]
    warnings.warn(
        "no groups were given, so each row counts as a lab of its own; if labs made several rows each, the "
        "intervals will be too narrow for a new lab",
        CatalitWarning,
        stacklevel=3,
    )
    return np.arange(len(table)).astype(str)
