"""The applicability domain: whether conditions lie among the data that a model learned from."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from pipelines.columns import Columns, unknown
from pipelines.features.encoder import Encoder
from pipelines.learners.kernels import squared_distances

EDGE_MARGIN = 0.1  # of a quantity's range: up to this far past it is the edge, and farther is outside


class Verdict(IntEnum):
    INSIDE = 0
    EDGE = 1
    OUTSIDE = 2


VERDICT_NAMES = np.array([verdict.name.lower() for verdict in Verdict], dtype=object)


@dataclass(frozen=True)
class Domain:
    points: np.ndarray  # (records, features), the training rows, encoded and masked
    mask: np.ndarray  # (features,), 0 for those that only mark an input as unknown, and 1 for the others
    least: np.ndarray  # for each of `Encoder.numbers`, on its scale
    greatest: np.ndarray
    edge_distance: float
    outside_distance: float
    usually_known: tuple[str, ...]  # the inputs whose absence leaves a query at the edge

    @cached_property
    def _squared_norms(self) -> np.ndarray:
        return np.square(self.points).sum(axis=1)

    def squared_distances(self, x: np.ndarray) -> np.ndarray:
        """From encoded rows to every training row, (rows, records)."""
        return squared_distances(x * self.mask, self.points, self._squared_norms)

    def relative_distance(self, x: np.ndarray) -> np.ndarray:
        """From encoded rows to the nearest training row, where 1 is the edge of the domain."""
        return np.sqrt(self.squared_distances(x).min(axis=1)) / self.edge_distance

    def verdicts(self, encoder: Encoder, columns: Columns, relative_distance: np.ndarray) -> np.ndarray:
        """Each row's `Verdict`."""
        numbers = encoder.scaled_numbers(columns)
        past_range = np.maximum(self.least - numbers, numbers - self.greatest) - 1e-9

        is_outside = (past_range > EDGE_MARGIN * (self.greatest - self.least)).any(axis=1)
        is_outside |= relative_distance > self.outside_distance / self.edge_distance
        for category in encoder.categories:
            is_outside[[unseen.row for unseen in category.unseen(columns)]] = True
        for composition in encoder.compositions:
            is_outside |= composition.has_unseen_element(columns[composition.name])

        is_at_edge = (past_range > 0).any(axis=1) | (relative_distance > 1)
        for name in self.usually_known:
            is_at_edge |= unknown(columns[name])
        for name in encoder.never_known:
            is_at_edge |= ~unknown(columns[name])
        return np.where(is_outside, Verdict.OUTSIDE, np.where(is_at_edge, Verdict.EDGE, Verdict.INSIDE))
