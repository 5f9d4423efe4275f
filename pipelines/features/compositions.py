"""Compositions, as shares of elements and of periodic groups, and as summaries of element properties."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pipelines.features import elements
from pipelines.features.feature import Feature
from pipelines.features.numbers import CLIP
from schemas.chemistry.composition import read_composition
from schemas.chemistry.elements import ELEMENTS

_COLUMN_OF = {symbol: column for column, symbol in enumerate(ELEMENTS)}
SUMMARIES = ("mean", "trace-weighted mean", "greatest", "least")


def mole_fractions(texts: np.ndarray) -> np.ndarray:
    """(rows, ELEMENTS). A row adds up to 1, or to 0 if it holds nothing or is unknown."""
    amounts = np.zeros((len(texts), len(ELEMENTS)))
    for row in np.flatnonzero(texts != ""):
        for symbol, amount in read_composition(texts[row]).items():
            amounts[row, _COLUMN_OF[symbol]] = amount
    return amounts / np.maximum(amounts.sum(axis=1, keepdims=True), 1e-300)


def elements_seen(texts: np.ndarray) -> np.ndarray:
    """For each of ELEMENTS, whether any of these compositions holds it."""
    return mole_fractions(np.unique(texts)).sum(axis=0) > 0


def weighted_means(weights: np.ndarray, properties: np.ndarray) -> np.ndarray:
    """Of properties (elements, properties) over the elements that have each; unknown if none has."""
    with np.errstate(invalid="ignore"):
        return weights @ np.nan_to_num(properties) / (weights @ np.isfinite(properties))


@dataclass(frozen=True)
class ElementalEncoder:
    """Of one composition input. It carries its element data, so that a saved model needs no other source."""

    name: str
    seen: np.ndarray  # for each of ELEMENTS, whether training had it

    @property
    def features(self) -> list[Feature]:
        raise NotImplementedError

    def encode_distinct(self, texts: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def encode(self, texts: np.ndarray) -> np.ndarray:
        """(rows, features). A composition that comes again is worked out once."""
        numbers: dict[str, int] = {}
        rows = [numbers.setdefault(text, len(numbers)) for text in texts]
        return self.encode_distinct(np.array(list(numbers), dtype=object))[rows]

    def has_unseen_element(self, texts: np.ndarray) -> np.ndarray:
        """Which rows hold an element that training did not have."""
        return mole_fractions(texts)[:, ~self.seen].sum(axis=1) > 0


@dataclass(frozen=True)
class CompositionEncoder(ElementalEncoder):
    """Shares of elements and of their families, and SUMMARIES of element properties; or plain fractions."""

    families: np.ndarray  # (elements, families), 1 where an element is of a family
    properties: np.ndarray  # (elements, properties); with no properties, only plain fractions are given
    centre: np.ndarray  # of each summary in training
    spread: np.ndarray

    @classmethod
    def plain(cls, name: str, texts: np.ndarray) -> Self:
        no_columns = np.zeros((len(ELEMENTS), 0))
        return cls(name, elements_seen(texts), no_columns, no_columns, np.zeros(0), np.zeros(0))

    @classmethod
    def described(cls, name: str, texts: np.ndarray) -> Self:
        seen = elements_seen(texts)
        family = elements.element_table()["family"].to_numpy()
        families = (family[:, None] == np.unique(family[seen])).astype(float)
        unscaled = cls(name, seen, families, elements.properties(), np.zeros(0), np.zeros(0))
        summaries = np.ma.masked_invalid(unscaled._summaries(mole_fractions(texts)))
        centre = summaries.mean(axis=0).filled(0)
        spread = summaries.std(axis=0).filled(0)
        return replace(unscaled, centre=centre, spread=np.where(spread > 1e-9, spread, 1))

    @property
    def features(self) -> list[Feature]:
        symbols = np.array(ELEMENTS)[self.seen].tolist()
        features = [Feature(self.name, symbol, f"{self.name} element") for symbol in symbols]
        if not self.properties.size:
            return features
        kinds = ["family"] * self.families.shape[1]
        kinds += [summary for summary in SUMMARIES for _ in self.properties.T]
        kinds += ["mean"]  # the number of elements
        named_kinds = (f"{self.name} {kind}" for kind in kinds)
        return features + [
            Feature(self.name, f"{kind} {number}", kind) for number, kind in enumerate(named_kinds, 1)
        ]

    def encode_distinct(self, texts: np.ndarray) -> np.ndarray:
        fractions = mole_fractions(texts)
        if not self.properties.size:
            return fractions[:, self.seen]
        summaries = np.nan_to_num((self._summaries(fractions) - self.centre) / self.spread).clip(-CLIP, CLIP)
        # Cube roots let a dopant of 1 mol% count for a fifth of a pure phase.
        roots = np.cbrt(np.hstack([fractions[:, self.seen], fractions @ self.families]))
        return np.hstack([2 * roots, summaries / 2])

    def _summaries(self, fractions: np.ndarray) -> np.ndarray:
        """Each summary of each property, over the elements that have it; then the number of elements."""
        element_count = (fractions > 0).sum(axis=1, keepdims=True)
        largest = np.argsort(-fractions, axis=1)[:, : max(element_count.max(initial=0), 1)]
        is_held = np.take_along_axis(fractions, largest, axis=1) > 0
        of_held = np.where(is_held[..., None], self.properties[largest], np.nan)
        summaries = {
            "mean": weighted_means(fractions, self.properties),
            "trace-weighted mean": weighted_means(np.cbrt(fractions), self.properties),
            "greatest": np.fmax.reduce(of_held, axis=1),
            "least": np.fmin.reduce(of_held, axis=1),
        }
        return np.hstack([*(summaries[name] for name in SUMMARIES), element_count])
