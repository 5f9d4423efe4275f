"""Categorical inputs, as one indicator per level."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from pipelines.columns import Columns, length

MOST_LEVELS = 100
SIGNATURE = 16


@dataclass(frozen=True)
class Category:
    """One input, or several that are slots for the same kind of thing."""

    names: tuple[str, ...]
    levels: tuple[str, ...]  # the most frequent first; only the first MOST_LEVELS get a column

    @classmethod
    def fit(cls, names: list[str], columns: Columns) -> Self:
        levels, counts = np.unique(np.concatenate([columns[name] for name in names]), return_counts=True)
        return cls(
            tuple(names), tuple(level for level in levels[np.argsort(-counts, kind="stable")] if level)
        )

    @cached_property
    def _places(self) -> dict[str, int]:
        return {level: place for place, level in enumerate(self.levels)}

    @property
    def width(self) -> int:
        return min(len(self.levels), MOST_LEVELS)

    def encode(self, columns: Columns) -> np.ndarray:
        table = np.zeros((length(columns), self.width + 1))
        for name in self.names:
            places = [min(self._places.get(level, self.width), self.width) for level in columns[name]]
            table[np.arange(len(table)), places] = 1
        return table[:, :-1]

    def unseen(self, columns: Columns) -> list[tuple[int, str]]:
        """The row and name of each level that training did not have."""
        cells = (cell for name in self.names for cell in enumerate(columns[name]))
        return [(row, level) for row, level in cells if level and level not in self._places]


def signature(text: str) -> np.ndarray:
    """A fixed direction for a name, about one unit away from that of any other name."""
    digest = hashlib.sha256(text.encode()).digest()[:SIGNATURE]
    return (np.frombuffer(digest, dtype=np.uint8) % 2 * 2.0 - 1) / np.sqrt(2 * SIGNATURE)
