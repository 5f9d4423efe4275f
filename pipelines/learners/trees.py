"""Tree ensembles, grown by their libraries and kept as arrays."""

import json
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

import numpy as np
import pydantic

from pipelines.columns import chunks
from pipelines.learners.base import Learner, Span, Table
from pipelines.model.predictors import Forest, Proportional


class Tree(NamedTuple):
    left: np.ndarray  # -1 at a leaf
    right: np.ndarray
    features: np.ndarray
    thresholds: np.ndarray  # a row at or below it goes left
    values: np.ndarray


def forest_of(trees: list[Tree], boosted: bool) -> Forest:
    sizes = [len(tree.left) for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    left, right, features, thresholds, values = (np.concatenate(parts) for parts in zip(*trees, strict=True))
    leaf = left < 0
    children = np.column_stack([left, right]) + np.repeat(roots, sizes)[:, None]
    children[leaf] = np.flatnonzero(leaf)[:, None]
    # Rounding down keeps every float32 on the side that it was on.
    single = thresholds.astype(np.float32)
    single = np.where(single > thresholds, np.nextafter(single, -np.inf), single)
    features, values = (
        np.where(leaf, 0, features).astype(np.int32),
        (values * leaf[:, None]).astype(np.float32),
    )
    return Forest(roots, features, single, children.astype(np.int32), values, boosted)


def _per_feed(table: Table) -> Table:
    if table.growth is None or table.floor is None:
        return table
    y = table.y.copy()
    y[:, : table.targets] = table.floor + (y[:, : table.targets] - table.floor) / np.exp(
        table.x @ table.growth
    )
    return replace(table, y=y)


class Bagged(Learner):
    space: ClassVar[dict[str, Span]] = {
        "n_estimators": Span(50, 300),
        "max_depth": Span(3, 30),
        "min_samples_leaf": Span(1, 8),
        "max_features": Span(0.2, 1.0),
    }

    n_estimators: int = pydantic.Field(100, ge=1)
    max_depth: int | None = pydantic.Field(None, ge=1)
    min_samples_leaf: int = pydantic.Field(1, ge=1)
    max_features: float = pydantic.Field(1.0, gt=0, le=1)
    balance: float = pydantic.Field(0.0, ge=0, le=1)  # see Table.weights
    most_leaves: int = pydantic.Field(
        10_000, ge=1
    )  # per tree: more rows make leaves fuller, not models larger

    def regressor(self) -> Any:
        raise NotImplementedError

    def fit(self, table: Table, seed: int) -> Forest | Proportional:
        forest = self._grow(_per_feed(table), seed)
        return (
            forest
            if table.growth is None or table.floor is None
            else Proportional(forest, table.growth, table.floor)
        )

    def _grow(self, table: Table, seed: int) -> Forest:
        settings = self.model_dump(exclude={"weight", "balance", "most_leaves"})
        settings["min_samples_leaf"] = max(self.min_samples_leaf, len(table.x) // self.most_leaves)
        y = table.y if table.y.shape[1] > 1 else table.y[:, 0]
        grown = self.regressor()(**settings, random_state=seed).fit(table.x, y, table.weights(self.balance))
        trees = [
            Tree(
                tree.children_left,
                tree.children_right,
                tree.feature,
                tree.threshold,
                tree.value[:, : table.targets, 0],
            )
            for tree in (member.tree_ for member in grown.estimators_)
        ]
        return forest_of(trees, boosted=False)

    def memory(self, table: Table, predictor: Any) -> np.ndarray:
        if isinstance(predictor, Proportional):
            return predictor.factor(table.x) * self.memory(_per_feed(table), predictor.forest)
        leaves = np.concatenate([predictor.leaves(table.x[rows]) for rows in chunks(len(table.x), 1024)])
        weights = np.broadcast_to(table.weights(self.balance)[:, None], leaves.shape)
        others = np.bincount(leaves.ravel(), weights.ravel())[leaves] - weights
        # A leaf's mean without one row lies beyond it, on the far side from that row.
        lever = np.where(others > 1e-9, weights / np.maximum(others, 1e-9), 0)[..., None]
        return (lever * (table.y[:, None, : table.targets] - predictor.values[leaves])).mean(axis=1)


class ExtraTrees(Bagged):
    def regressor(self) -> Any:
        from sklearn.ensemble import ExtraTreesRegressor

        return ExtraTreesRegressor


class RandomForest(Bagged):
    def regressor(self) -> Any:
        from sklearn.ensemble import RandomForestRegressor

        return RandomForestRegressor


class XGBoost(Learner):
    space: ClassVar[dict[str, Span]] = {
        "n_estimators": Span(50, 400),
        "max_depth": Span(2, 8),
        "learning_rate": Span(0.01, 0.3, log=True),
        "subsample": Span(0.5, 1.0),
        "colsample_bytree": Span(0.5, 1.0),
        "reg_lambda": Span(0.1, 20.0, log=True),
    }

    n_estimators: int = pydantic.Field(200, ge=1)
    max_depth: int = pydantic.Field(5, ge=1)
    learning_rate: float = pydantic.Field(0.05, gt=0)
    subsample: float = pydantic.Field(1.0, gt=0, le=1)
    colsample_bytree: float = pydantic.Field(1.0, gt=0, le=1)
    reg_lambda: float = pydantic.Field(1.0, ge=0)

    def fit(self, table: Table, seed: int) -> Forest:
        from xgboost import XGBRegressor

        y = table.y[:, : table.targets]
        start = y.mean(axis=0)
        grown = XGBRegressor(
            **self.model_dump(exclude={"weight"}), base_score=0.0, n_jobs=1, random_state=seed
        )
        saved = json.loads(grown.fit(table.x, y - start).get_booster().save_raw("json"))
        model, outputs = saved["learner"]["gradient_booster"]["model"], np.eye(table.targets)
        trees = [
            _from_xgboost(tree, outputs[at])
            for tree, at in zip(model["trees"], model["tree_info"], strict=True)
        ]
        return forest_of([*trees, constant_tree(start)], boosted=True)


def constant_tree(values: np.ndarray) -> Tree:
    return Tree(np.array([-1]), np.array([-1]), np.array([0]), np.array([0.0]), values[None, :])


def _from_xgboost(tree: dict[str, Any], output: np.ndarray) -> Tree:
    """XGBoost sends a row left if it is strictly below, and keeps a leaf's value in place of its
    threshold.
    """
    numbers = np.array(tree["split_conditions"], dtype=np.float32)
    left, right, features = (
        np.array(tree[key]) for key in ("left_children", "right_children", "split_indices")
    )
    return Tree(left, right, features, np.nextafter(numbers, -np.inf), np.outer(numbers, output))
