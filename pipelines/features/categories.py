"""Categorical inputs, as one indicator per level."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from pipelines.columns import Columns, length

MOST_LEVELS = 100
SIGNATURE_WIDTH = 16


class UnseenLevel(NamedTuple):
    row: int
    level: str


@dataclass(frozen=True)
class CategoryEncoder:
    """One input, or several that are slots for the same kind of thing and share their indicators."""

    names: tuple[str, ...]
    levels: tuple[str, ...]  # the most frequent first; only the first MOST_LEVELS get an indicator

    @classmethod
    def fit(cls, names: list[str], columns: Columns) -> Self:
        levels, counts = np.unique(np.concatenate([columns[name] for name in names]), return_counts=True)
        by_frequency = levels[np.argsort(-counts, kind="stable")]
        return cls(tuple(names), tuple(level for level in by_frequency if level))

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {level: rank for rank, level in enumerate(self.levels)}

    @property
    def width(self) -> int:
        return min(len(self.levels), MOST_LEVELS)

    def encode(self, columns: Columns) -> np.ndarray:
        """(rows, width). An unknown or unseen level has no indicator."""
        spare_column = self.width
        indicators = np.zeros((length(columns), self.width + 1))
        for name in self.names:
            ranks = [min(self._ranks.get(level, spare_column), spare_column) for level in columns[name]]
            indicators[np.arange(len(indicators)), ranks] = 1
        return indicators[:, :spare_column]

    def unseen(self, columns: Columns) -> list[UnseenLevel]:
        """Each level in these rows that training did not have."""
        return [
            UnseenLevel(row, level)
            for name in self.names
            for row, level in enumerate(columns[name])
            if level and level not in self._ranks
        ]


def signature(text: str) -> np.ndarray:
    """Feature hashing: a fixed vector for a name, about one unit away from that of any other name."""
    digest = hashlib.sha256(text.encode()).digest()[:SIGNATURE_WIDTH]
    signs = np.frombuffer(digest, dtype=np.uint8) % 2 * 2.0 - 1
    return signs / np.sqrt(2 * SIGNATURE_WIDTH)
