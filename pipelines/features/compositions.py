"""Compositions, as shares of elements and of periodic groups, and as summaries of element properties."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pipelines.features import elements
from pipelines.features.numbers import REACH
from schemas.chemistry.composition import read_composition
from schemas.chemistry.elements import ELEMENTS

_PLACES = {symbol: place for place, symbol in enumerate(ELEMENTS)}
SUMMARIES = ("mean", "trace-weighted mean", "greatest", "least")


def fractions(texts: np.ndarray) -> np.ndarray:
    """One column per element. A row adds up to 1, or to 0 if it holds nothing or is unknown."""
    table = np.zeros((len(texts), len(ELEMENTS)))
    for row, text in enumerate(texts):
        for symbol, amount in read_composition(text).items() if text else ():
            table[row, _PLACES[symbol]] = amount
    return table / np.maximum(table.sum(axis=1, keepdims=True), 1e-300)


@dataclass(frozen=True)
class Elemental:
    name: str
    seen: np.ndarray  # for each element, whether training had it

    def unseen(self, texts: np.ndarray) -> np.ndarray:
        """Which rows hold an element that training did not have."""
        return fractions(texts)[:, ~self.seen].sum(axis=1) > 0


@dataclass(frozen=True)
class Composition(Elemental):
    """One composition input. It carries its element data, so that a saved model needs no other source."""

    families: np.ndarray  # element × family
    properties: np.ndarray  # element × property; with no properties, only plain fractions are given
    centre: np.ndarray
    spread: np.ndarray

    @classmethod
    def plain(cls, name: str, texts: np.ndarray) -> Self:
        nothing = np.zeros((len(ELEMENTS), 0))
        return cls(name, fractions(texts).sum(axis=0) > 0, nothing, nothing, np.zeros(0), np.zeros(0))

    @classmethod
    def described(cls, name: str, texts: np.ndarray) -> Self:
        shares = fractions(texts)
        seen, family = shares.sum(axis=0) > 0, elements.element_table()["family"].to_numpy()
        families = (family[:, None] == np.unique(family[seen])).astype(float)
        draft = cls(name, seen, families, elements.properties(), np.zeros(0), np.zeros(0))
        summaries = np.ma.masked_invalid(draft._summaries(shares))
        spread = summaries.std(axis=0).filled(0)
        return replace(
            draft, centre=summaries.mean(axis=0).filled(0), spread=np.where(spread > 1e-9, spread, 1)
        )

    @property
    def kinds(self) -> list[str]:
        """For each column, what kind of feature it is."""
        kinds = ["element"] * int(self.seen.sum())
        if self.properties.size:
            kinds += ["family"] * self.families.shape[1]
            kinds += [summary for summary in SUMMARIES for _ in self.properties.T] + ["mean"]
        return [f"{self.name} {kind}" for kind in kinds]

    @property
    def labels(self) -> list[str]:
        symbols = [symbol for symbol, seen in zip(ELEMENTS, self.seen, strict=True) if seen]
        return symbols + [f"{kind} {place}" for place, kind in enumerate(self.kinds[len(symbols) :], 1)]

    def encode(self, texts: np.ndarray) -> np.ndarray:
        distinct: dict[str, int] = {}
        places = [distinct.setdefault(text, len(distinct)) for text in texts]
        shares = fractions(np.array(list(distinct), dtype=object))
        if not self.properties.size:
            return shares[places][:, self.seen]
        scaled = np.nan_to_num((self._summaries(shares) - self.centre) / self.spread).clip(-REACH, REACH)
        # Cube roots let a dopant of 1 mol% count for a fifth of a pure phase.
        roots = np.cbrt(np.hstack([shares[:, self.seen], shares @ self.families]))
        return np.hstack([2 * roots, scaled / 2])[places]

    def _summaries(self, shares: np.ndarray) -> np.ndarray:
        """Each summary of each property, over the elements that have it; then the number of elements."""
        known, values = np.isfinite(self.properties), np.nan_to_num(self.properties)
        with np.errstate(invalid="ignore"):
            means = [weights @ values / (weights @ known) for weights in (shares, np.cbrt(shares))]
        count = (shares > 0).sum(axis=1, keepdims=True)
        largest = np.argsort(-shares, axis=1)[:, : max(count.max(initial=0), 1)]
        held = np.take_along_axis(shares, largest, axis=1)[..., None] > 0
        present = np.where(held, self.properties[largest], np.nan)
        return np.hstack([*means, np.fmax.reduce(present, axis=1), np.fmin.reduce(present, axis=1), count])
