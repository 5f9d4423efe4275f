"""Boosted trees, grown by their libraries and kept as arrays."""

import json
from typing import Any, ClassVar

import numpy as np
import pydantic

from pipelines.learners.base import Learner, Span, Table
from pipelines.learners.trees import Tree, forest_of, from_scikit
from pipelines.model.predictors import Forest


class Boosted(Learner):
    """Each target gets trees of its own, which start from its mean."""

    n_estimators: int = pydantic.Field(100, ge=1)
    learning_rate: float = pydantic.Field(0.1, gt=0)
    subsample: float = pydantic.Field(1.0, gt=0, le=1)

    def grow(self, x: np.ndarray, y: np.ndarray, seed: int) -> list[Tree]:
        raise NotImplementedError

    def fit(self, table: Table, seed: int) -> Forest:
        y = table.y[:, : table.targets]
        start = Tree(np.array([-1]), np.array([-1]), np.array([0]), np.array([0.0]), y.mean(axis=0)[None])
        trees = [
            tree._replace(values=np.outer(tree.values, output))
            for output, column in zip(np.eye(table.targets), (y - start.values).T, strict=True)
            for tree in self.grow(table.x.astype(np.float32), column, seed)
        ]
        return forest_of([*trees, start], boosted=True)


class GradientBoosting(Boosted):
    space: ClassVar[dict[str, Span]] = {
        "n_estimators": Span(50, 400),
        "max_depth": Span(2, 6),
        "learning_rate": Span(0.01, 0.3, log=True),
        "subsample": Span(0.5, 1.0),
    }
    max_depth: int = pydantic.Field(3, ge=1)

    def grow(self, x: np.ndarray, y: np.ndarray, seed: int) -> list[Tree]:
        from sklearn.ensemble import GradientBoostingRegressor

        grown = GradientBoostingRegressor(**self.settings, init="zero", random_state=seed).fit(x, y)
        trees = [from_scikit(member, 1) for member in grown.estimators_[:, 0]]
        return [tree._replace(values=self.learning_rate * tree.values) for tree in trees]


class XGBoost(Boosted):
    space: ClassVar[dict[str, Span]] = GradientBoosting.space | {
        "max_depth": Span(2, 8),
        "colsample_bytree": Span(0.5, 1.0),
        "reg_lambda": Span(0.1, 20.0, log=True),
    }
    n_estimators: int = pydantic.Field(200, ge=1)
    learning_rate: float = pydantic.Field(0.05, gt=0)
    max_depth: int = pydantic.Field(5, ge=1)
    colsample_bytree: float = pydantic.Field(1.0, gt=0, le=1)
    reg_lambda: float = pydantic.Field(1.0, ge=0)

    def grow(self, x: np.ndarray, y: np.ndarray, seed: int) -> list[Tree]:
        from xgboost import XGBRegressor

        grown = XGBRegressor(**self.settings, base_score=0.0, n_jobs=1, random_state=seed).fit(x, y)
        saved = json.loads(grown.get_booster().save_raw("json"))
        return list(map(_from_xgboost, saved["learner"]["gradient_booster"]["model"]["trees"]))


class LightGBM(Boosted):
    space: ClassVar[dict[str, Span]] = {
        "n_estimators": Span(50, 500),
        "num_leaves": Span(4, 100, log=True),
        "learning_rate": Span(0.01, 0.3, log=True),
        "colsample_bytree": Span(0.5, 1.0),
    }
    num_leaves: int = pydantic.Field(31, ge=2)
    colsample_bytree: float = pydantic.Field(1.0, gt=0, le=1)
    min_child_samples: int = pydantic.Field(20, ge=1)

    def grow(self, x: np.ndarray, y: np.ndarray, seed: int) -> list[Tree]:
        from lightgbm import LGBMRegressor

        quiet: dict[str, Any] = {"n_jobs": 1, "verbose": -1, "force_col_wise": True, "deterministic": True}
        grown = LGBMRegressor(**self.settings, **quiet, subsample_freq=1, random_state=seed).fit(x, y)
        blocks = grown.booster_.model_to_string().split("end of trees")[0].split("\nTree=")[1:]
        return list(map(_from_lightgbm, blocks))


def _from_xgboost(tree: dict[str, Any]) -> Tree:
    """XGBoost sends a row left if it is strictly below, and keeps a leaf's value as its threshold."""
    numbers = np.array(tree["split_conditions"], dtype=np.float32)
    left, right, features = (
        np.array(tree[key]) for key in ("left_children", "right_children", "split_indices")
    )
    return Tree(left, right, features, np.nextafter(numbers, -np.inf), numbers)


def _from_lightgbm(block: str) -> Tree:
    """LightGBM numbers leaves apart from splits, as -1, -2 and so on. Here they follow the splits."""
    lines = dict(line.split("=") for line in block.splitlines() if "=" in line)
    left, right, features, thresholds, values = (
        np.array(lines[key].split(), dtype=float)
        for key in ("left_child", "right_child", "split_feature", "threshold", "leaf_value")
    )
    after = (0, len(values))
    left, right = (
        np.pad(np.where(side < 0, len(side) - 1 - side, side), after, constant_values=-1).astype(int)
        for side in (left, right)
    )
    return Tree(
        left, right, np.pad(features, after), np.pad(thresholds, after), np.pad(values, (len(features), 0))
    )
