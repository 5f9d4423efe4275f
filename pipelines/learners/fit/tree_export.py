"""The trees of scikit-learn, XGBoost and LightGBM as one table of nodes."""

import json
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from pipelines.learners.predictors import TreeEnsemble


class Tree(NamedTuple):
    """One tree, with an entry in each array for each node. Node 0 is its root."""

    left: np.ndarray  # -1 at a leaf
    right: np.ndarray
    features: np.ndarray
    thresholds: np.ndarray  # a row at or below it goes left
    values: np.ndarray  # (nodes, targets)


def export_averaged(members: list[Any], targets: int) -> TreeEnsemble:
    """The mean of some scikit-learn trees. Only their first `targets` outputs are kept."""
    return _joined([_scikit_tree(member, targets) for member in members], boosted=False)


def export_gradient_boosting(fitted: Any, x: np.ndarray, y: np.ndarray) -> TreeEnsemble:
    trees = [_scikit_tree(member, 1) for member in fitted.estimators_[:, 0]]
    shrunk = [tree._replace(values=fitted.learning_rate * tree.values) for tree in trees]
    return _boosted(shrunk, fitted, x)


def export_histogram_boosting(fitted: Any, x: np.ndarray, y: np.ndarray) -> TreeEnsemble:
    trees = []
    for (member,) in fitted._predictors:  # scikit-learn has no public view of them
        nodes = member.nodes
        left = np.where(nodes["is_leaf"], -1, nodes["left"].astype(int))
        right = nodes["right"].astype(int)
        trees.append(Tree(left, right, nodes["feature_idx"], nodes["num_threshold"], nodes["value"][:, None]))
    return _boosted(trees, fitted, x)


def export_xgboost(fitted: Any, x: np.ndarray, y: np.ndarray) -> TreeEnsemble:
    saved = json.loads(fitted.get_booster().save_raw("json"))
    trees = saved["learner"]["gradient_booster"]["model"]["trees"]
    return _boosted([_xgboost_tree(tree) for tree in trees], fitted, x)


def export_lightgbm(fitted: Any, x: np.ndarray, y: np.ndarray) -> TreeEnsemble:
    text = fitted.booster_.model_to_string().partition("end of trees")[0]
    return _boosted([_lightgbm_tree(block) for block in text.split("\nTree=")[1:]], fitted, x)


def _scikit_tree(fitted: Any, targets: int) -> Tree:
    tree = fitted.tree_
    values = tree.value[:, :targets, 0]
    return Tree(tree.children_left, tree.children_right, tree.feature, tree.threshold, values)


def _xgboost_tree(tree: dict[str, Any]) -> Tree:
    """XGBoost sends a row left if it is strictly below, and keeps a leaf's value in place of a threshold."""
    conditions = np.array(tree["split_conditions"], dtype=np.float32)
    return Tree(
        left=np.array(tree["left_children"]),
        right=np.array(tree["right_children"]),
        features=np.array(tree["split_indices"]),
        thresholds=np.nextafter(conditions, -np.inf),
        values=conditions[:, None],
    )


def _lightgbm_tree(block: str) -> Tree:
    """LightGBM numbers leaves apart from splits, as -1, -2 and so on. Here they follow the splits."""
    lines = dict(line.split("=") for line in block.splitlines() if "=" in line)
    leaf_values = np.array(lines["leaf_value"].split(), dtype=float)
    leaves = len(leaf_values)
    splits = leaves - 1

    def of_splits(key: str) -> np.ndarray:
        return np.pad(np.array(lines[key].split(), dtype=float), (0, leaves))

    def children(key: str) -> np.ndarray:
        numbers = of_splits(key).astype(int)
        nodes = np.where(numbers < 0, splits - 1 - numbers, numbers)
        nodes[splits:] = -1
        return nodes

    return Tree(
        left=children("left_child"),
        right=children("right_child"),
        features=of_splits("split_feature"),
        thresholds=of_splits("threshold"),
        values=np.pad(leaf_values, (splits, 0))[:, None],
    )


def _boosted(trees: list[Tree], fitted: Any, x: np.ndarray) -> TreeEnsemble:
    """The trees, and the constant that the library started from."""
    joined = _joined(trees, boosted=True)
    start = fitted.predict(x[:1]).item() - joined.predict(x[:1]).mean.item()
    return with_constant(joined, start)


def with_constant(boosted: TreeEnsemble, constant: float) -> TreeEnsemble:
    """Boosted trees of one target, with a constant added to every leaf of the first."""
    first_tree = slice(0, boosted.roots[1] if len(boosted.roots) > 1 else None)
    values = boosted.values.copy()
    values[first_tree] += constant
    return replace(boosted, values=values)


def _joined(trees: list[Tree], boosted: bool) -> TreeEnsemble:
    sizes = [len(tree.left) for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]])
    nodes = Tree(*(np.concatenate(arrays) for arrays in zip(*trees, strict=True)))
    is_leaf = nodes.left < 0
    children = np.column_stack([nodes.left, nodes.right]) + np.repeat(roots, sizes)[:, None]
    children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
    return TreeEnsemble(
        roots=roots,
        features=np.where(is_leaf, 0, nodes.features).astype(np.int32),
        thresholds=_rounded_down(nodes.thresholds),
        children=children.astype(np.int32),
        values=(nodes.values * is_leaf[:, None]).astype(np.float32),
        boosted=boosted,
    )


def _rounded_down(thresholds: np.ndarray) -> np.ndarray:
    """As float32. Rounding down keeps every float32 feature on the side that it was on."""
    nearest = thresholds.astype(np.float32)
    return np.where(nearest > thresholds, np.nextafter(nearest, -np.inf), nearest)
