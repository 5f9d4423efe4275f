"""Single and averaged trees, grown by their libraries and kept as arrays."""

from dataclasses import replace
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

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


def from_scikit(grown: Any, targets: int) -> Tree:
    tree = grown.tree_
    return Tree(
        tree.children_left, tree.children_right, tree.feature, tree.threshold, tree.value[:, :targets, 0]
    )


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

    averages_trees: ClassVar[bool] = True
    n_estimators: int = pydantic.Field(100, ge=1)
    bootstrap: bool = False
    min_samples_split: int = pydantic.Field(2, ge=2)
    max_depth: int | None = pydantic.Field(None, ge=1)
    min_samples_leaf: int = pydantic.Field(1, ge=1)
    max_features: Annotated[float, pydantic.Field(gt=0, le=1)] | Literal["sqrt", "log2"] = 1.0
    balance: float = pydantic.Field(0.0, ge=0, le=1)  # see Table.weights
    # Per tree: more rows make leaves fuller, not models larger.
    most_leaves: int = pydantic.Field(10_000, ge=1)

    def regressor(self) -> Any:
        from sklearn.ensemble import RandomForestRegressor

        return RandomForestRegressor

    def fit(self, table: Table, seed: int) -> Forest | Proportional:
        forest = self._grow(_per_feed(table), seed)
        return (
            forest
            if table.growth is None or table.floor is None
            else Proportional(forest, table.growth, table.floor)
        )

    def _grow(self, table: Table, seed: int) -> Forest:
        settings = self.settings
        settings["min_samples_leaf"] = max(self.min_samples_leaf, len(table.x) // self.most_leaves)
        y = table.y if table.y.shape[1] > 1 else table.y[:, 0]
        grown = self.regressor()(**settings, random_state=seed).fit(table.x, y, table.weights(self.balance))
        return forest_of([from_scikit(member, table.targets) for member in grown.estimators_], boosted=False)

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
    bootstrap: bool = True


class Bagging(Bagged):
    """Trees on bootstrap samples, each of which sees every feature."""

    space: ClassVar[dict[str, Span]] = {"n_estimators": Span(10, 200), "min_samples_leaf": Span(1, 8)}
    n_estimators: int = pydantic.Field(10, ge=1)
    bootstrap: bool = True


class DecisionTree(Bagged):
    space: ClassVar[dict[str, Span]] = {"max_depth": Span(3, 30), "min_samples_split": Span(2, 20)}
    averages_trees: ClassVar[bool] = False
    n_estimators: Literal[1] = 1
