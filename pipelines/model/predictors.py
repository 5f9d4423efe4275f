"""What learners leave behind: arrays that predict.

`predict` gives, for each row and target, a value and the variance among the predictor's own parts.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial import KDTree

from pipelines.model.kernel import Kernel, correlation, squared_distances

Guess = tuple[np.ndarray, np.ndarray]


@dataclass(frozen=True)
class Forest:
    """Decision trees, all in one table of nodes."""

    roots: np.ndarray
    features: np.ndarray
    thresholds: np.ndarray
    children: np.ndarray  # node × (at or below the threshold, above it); a leaf is its own child
    values: np.ndarray  # node × target
    boosted: bool  # whether the trees add up, or are averaged

    def predict(self, x: np.ndarray) -> Guess:
        each = self.values[self.leaves(x)].astype(float)
        if self.boosted:
            return each.sum(axis=1), np.zeros_like(each[:, 0])
        return each.mean(axis=1), each.var(axis=1)

    def leaves(self, x: np.ndarray) -> np.ndarray:
        cells, children = x.astype(np.float32).ravel(), self.children.ravel()  # trees are grown on float32
        leaves = np.tile(self.roots.astype(np.intp), len(x))
        walking, nodes = np.arange(len(leaves)), leaves.copy()
        starts = np.repeat(np.arange(len(x)) * x.shape[1], len(self.roots))
        while len(nodes):
            for _ in range(4):  # looking for finished walks costs as much as a step
                above = cells.take(starts + self.features.take(nodes)) > self.thresholds.take(nodes)
                nodes = children.take(2 * nodes + above)
            leaves[walking] = nodes
            going = np.flatnonzero(children.take(2 * nodes) != nodes)
            walking, nodes, starts = walking.take(going), nodes.take(going), starts.take(going)
        return leaves.reshape(len(x), len(self.roots))


@dataclass(frozen=True)
class Proportional:
    """Trees that predict a rate per unit of feed, since they cannot extrapolate to a larger feed."""

    forest: Forest
    growth: np.ndarray  # feature × target: the slopes of the log of the factor on the trees' answer
    floor: np.ndarray  # the value of each target that the factor leaves as it is

    def factor(self, x: np.ndarray) -> np.ndarray:
        return np.exp(x @ self.growth)

    def predict(self, x: np.ndarray) -> Guess:
        (mean, variance), factor = self.forest.predict(x), self.factor(x)
        return self.floor + factor * (mean - self.floor), factor**2 * variance


@dataclass(frozen=True)
class KernelSum:
    """A weighted sum of kernels centred on some points, such as the mean of a Gaussian process."""

    kernel: Kernel
    points: np.ndarray
    coefficients: np.ndarray  # point × target
    intercept: np.ndarray | float = 0.0

    @cached_property
    def _scaled(self) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
        """For each term: the features it uses, the points scaled by its weights, and their squared norms."""
        used = [np.flatnonzero(weights) for weights in self.kernel.weights]
        scaled = [
            (self.points * weights).take(at, axis=1)
            for weights, at in zip(self.kernel.weights, used, strict=True)
        ]
        return [(at, points, np.square(points).sum(axis=1)) for at, points in zip(used, scaled, strict=True)]

    def predict(self, x: np.ndarray) -> Guess:
        kernel = self.kernel
        total = np.tile(self.intercept + kernel.offset * self.coefficients.sum(axis=0), (len(x), 1))
        for term, (used, points, norms) in enumerate(self._scaled):
            rows, shape = (x * kernel.weights[term])[:, used], kernel.shapes[term]
            near = (
                rows @ points.T
                if shape == "linear"
                else correlation(shape, squared_distances(rows, points, norms))
            )
            total += kernel.variances[term] * (near @ self.coefficients)
        return total, np.zeros_like(total)


@dataclass(frozen=True)
class Network:
    """Dense layers with ReLU between them. One layer is a linear model."""

    weights: tuple[np.ndarray, ...]
    biases: tuple[np.ndarray, ...]

    def predict(self, x: np.ndarray) -> Guess:
        for layer, (weights, biases) in enumerate(zip(self.weights, self.biases, strict=True)):
            x = (np.maximum(x, 0) if layer else x) @ weights + biases
        return x, np.zeros_like(x)


@dataclass(frozen=True)
class Neighbours:
    points: np.ndarray
    values: np.ndarray  # point × target
    count: int
    power: int  # of the Minkowski distance
    by_distance: bool

    @cached_property
    def _tree(self) -> KDTree:
        return KDTree(self.points)

    def predict(self, x: np.ndarray) -> Guess:
        distances, places = self._tree.query(x, range(1, self.count + 1), p=self.power)
        weights = (distances[..., None] + 1e-12) ** -float(self.by_distance)
        mean = (weights * self.values[places]).sum(axis=1) / weights.sum(axis=1)
        return mean, np.zeros_like(mean)


@dataclass(frozen=True)
class Selected:
    """A predictor that sees only some of the features."""

    columns: np.ndarray
    inner: "Predictor"

    def predict(self, x: np.ndarray) -> Guess:
        return self.inner.predict(x[:, self.columns])


Predictor = Forest | Proportional | KernelSum | Neighbours | Network | Selected
