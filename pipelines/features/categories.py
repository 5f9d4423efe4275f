"""Categorical inputs, as one indicator per level."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from pipelines.columns import Columns, length
from pipelines.features.feature import Feature

MOST_INDICATORS = 200
SIGNATURE_WIDTH = 16


class UnseenLevel(NamedTuple):
    row: int
    level: str


@dataclass(frozen=True)
class CategoryEncoder:
    """One input, or several that are slots for the same kind of thing and share their indicators."""

    names: tuple[str, ...]
    levels: tuple[str, ...]  # the most frequent first
    indicators: int  # how many of them have one
    hashes_rest: bool  # whether the rarer levels are told apart by their `signature`

    @classmethod
    def fit(cls, names: list[str], columns: Columns) -> Self:
        levels, counts = np.unique(np.concatenate([columns[name] for name in names]), return_counts=True)
        by_frequency = tuple(level for level in levels[np.argsort(-counts, kind="stable")] if level)
        indicators = min(len(by_frequency), MOST_INDICATORS)
        return cls(tuple(names), by_frequency, indicators, hashes_rest=len(by_frequency) > indicators)

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {level: rank for rank, level in enumerate(self.levels)}

    @property
    def features(self) -> list[Feature]:
        name = self.names[0]
        labels = [*self.levels[: self.indicators], *(f"hash {bit}" for bit in range(self._hash_width))]
        return [Feature(name, f"{name} {label}", f"{name} level") for label in labels]

    @property
    def _hash_width(self) -> int:
        return SIGNATURE_WIDTH if self.hashes_rest else 0

    @cached_property
    def _codes(self) -> np.ndarray:
        """The features of each level, and last those of an unknown or unseen one, which are all 0."""
        codes = np.zeros((len(self.levels) + 1, self.indicators + self._hash_width))
        np.fill_diagonal(codes[: self.indicators], 1)
        if self.hashes_rest:
            # Scaled so that two of them lie as far apart as two indicators do.
            codes[self.indicators : -1, self.indicators :] = [
                np.sqrt(2) * signature(level) for level in self.levels[self.indicators :]
            ]
        return codes

    def encode(self, columns: Columns) -> np.ndarray:
        """(rows, features). A level that fills several slots counts once."""
        total = np.zeros((length(columns), self._codes.shape[1]))
        for name in self.names:
            total += self._codes[[self._ranks.get(level, -1) for level in columns[name]]]
        return np.minimum(total, 1)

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
