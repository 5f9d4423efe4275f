"""Whether conditions lie among the data that a model learned from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pipelines.columns import Columns, unknown
from pipelines.features.encoder import Encoder
from pipelines.model.kernel import squared_distances

VERDICTS = np.array(["inside", "edge", "outside"], dtype=object)
INSIDE, EDGE, OUTSIDE = range(3)
MARGIN = 0.1  # of a quantity's range: this far past it is the edge


@dataclass(frozen=True)
class Domain:
    points: np.ndarray  # the training rows, encoded and masked
    mask: np.ndarray  # 0 for the columns that only mark an input as unknown, and 1 for the others
    ranges: np.ndarray  # (least, greatest) × numeric quantity, on the encoder's scales
    edge_distance: float
    outside_distance: float
    usually_known: tuple[str, ...]  # inputs whose absence leaves a query at the edge

    @cached_property
    def _norms(self) -> np.ndarray:
        return np.square(self.points).sum(axis=1)

    def squared_distances(self, x: np.ndarray) -> np.ndarray:
        return squared_distances(x * self.mask, self.points, self._norms)

    def distance(self, x: np.ndarray) -> np.ndarray:
        """To the nearest training row."""
        return np.sqrt(self.squared_distances(x).min(axis=1))

    def levels(self, encoder: Encoder, columns: Columns, distance: np.ndarray) -> np.ndarray:
        """For each row, the place of its verdict in VERDICTS."""
        numbers, (least, greatest) = encoder.scaled_numbers(columns), self.ranges
        past = np.maximum(least - numbers, numbers - greatest) - 1e-9
        outside = (past > MARGIN * (greatest - least)).any(axis=1) | (distance > self.outside_distance)
        for category in encoder.categories:
            outside[[row for row, _ in category.unseen(columns)]] = True
        for composition in encoder.compositions:
            outside |= composition.unseen(columns[composition.name])
        edge = (past > 0).any(axis=1) | (distance > self.edge_distance)
        for name in self.usually_known:
            edge |= unknown(columns[name])
        for name in encoder.never_known:
            edge |= ~unknown(columns[name])
        return np.where(outside, OUTSIDE, np.where(edge, EDGE, INSIDE))
