"""Two published ways to describe a composition. Like `Composition`, each carries its element data."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pipelines.features import elements
from pipelines.features.compositions import Elemental, fractions
from schemas.chemistry.composition import read_perovskite
from schemas.chemistry.elements import ELEMENTS

# The OCM paper does not list its descriptors. These are the ones that mendeleev has for nearly every element.
AGGREGATED = (
    *("atomic_number", "atomic_weight", "density", "en_pauling", "ionization_energy", "electron_affinity"),
    *(
        "covalent_radius_pyykko",
        "dipole_polarizability",
        "fusion_heat",
        "evaporation_heat",
        "heat_of_formation",
    ),
)
# The perovskite paper's symbol for each property of a site.
SITE_PROPERTIES = {
    "Z": "atomic_number",
    "m": "atomic_weight",
    "rf": "vdw_radius",
    "rc": "covalent_radius_pyykko",
    "X": "en_pauling",
    "IEf": "ionization_energy",
    "IEs": "second_ionization_energy",
    "IEt": "third_ionization_energy",
    "Hf": "fusion_heat",
    "Hv": "evaporation_heat",
    "Ha": "heat_of_formation",
}
SITES = ("a1", "a2", "b1", "b2")


def weighted_means(shares: np.ndarray, properties: np.ndarray) -> np.ndarray:
    """Over the elements that have each property; unknown if none has."""
    with np.errstate(invalid="ignore"):
        return shares @ np.nan_to_num(properties) / (shares @ np.isfinite(properties))


@dataclass(frozen=True)
class _Scaled(Elemental):
    """Descriptors from 0 to 1 over the training rows. An unknown one becomes their median."""

    properties: np.ndarray  # element × property
    least: np.ndarray
    span: np.ndarray
    fill: np.ndarray

    def describe(self, texts: np.ndarray) -> np.ndarray:
        raise NotImplementedError

    def scaled_to(self, texts: np.ndarray) -> Self:
        known = np.ma.masked_invalid(self._each(texts))
        least, span = known.min(axis=0).filled(0), known.ptp(axis=0).filled(0)
        fill = np.ma.median(known, axis=0).filled(0)
        return replace(self, least=least, span=np.where(span > 1e-9, span, 1), fill=fill)

    def encode(self, texts: np.ndarray) -> np.ndarray:
        values = self._each(texts)
        return (np.where(np.isnan(values), self.fill, values) - self.least) / self.span

    def _each(self, texts: np.ndarray) -> np.ndarray:
        distinct, places = np.unique(texts, return_inverse=True)
        return self.describe(distinct)[places]


@dataclass(frozen=True)
class Aggregated(_Scaled):
    """ACPD: mean properties, weighted by mol%, and whether each periodic group and period is present."""

    marks: np.ndarray  # element × (group, then period)

    @classmethod
    def fit(cls, name: str, texts: np.ndarray) -> Self:
        table, nothing = elements.element_table(), np.zeros(0)
        marks = np.hstack([np.eye(19)[table["family"] - 1], np.eye(7)[table["period"] - 1]])
        seen = fractions(texts).sum(axis=0) > 0
        return cls(name, seen, elements.properties(AGGREGATED), nothing, nothing, nothing, marks).scaled_to(
            texts
        )

    @property
    def kinds(self) -> list[str]:
        return [f"{self.name} mean"] * len(AGGREGATED) + [f"{self.name} mark"] * self.marks.shape[1]

    @property
    def labels(self) -> list[str]:
        groups = [*(f"group {number}" for number in range(1, 19)), "f block"]
        return [*(f"mean {name}" for name in AGGREGATED), *groups, *(f"period {row}" for row in range(1, 8))]

    def describe(self, texts: np.ndarray) -> np.ndarray:
        shares = fractions(texts)
        return np.hstack([weighted_means(shares, self.properties), shares @ self.marks > 0])


@dataclass(frozen=True)
class Sites(_Scaled):
    """For each site of (A₁A₂)(B₁B₂)O₃, its share C and eleven properties: 48 features.

    The second site is the mean of all cations after the first. If there are none, it has a share of 0 and
    the first one's properties.
    """

    @classmethod
    def fit(cls, name: str, texts: np.ndarray) -> Self:
        properties, nothing = elements.properties(tuple(SITE_PROPERTIES.values())), np.zeros(0)
        return cls(name, fractions(texts).sum(axis=0) > 0, properties, nothing, nothing, nothing).scaled_to(
            texts
        )

    @property
    def kinds(self) -> list[str]:
        return [f"{self.name} {kind}" for _ in SITES for kind in ["share"] + ["site"] * len(SITE_PROPERTIES)]

    @property
    def labels(self) -> list[str]:
        return [f"{symbol}_{site}" for site in SITES for symbol in ("C", *SITE_PROPERTIES)]

    def describe(self, texts: np.ndarray) -> np.ndarray:
        shares = np.zeros((len(texts), len(SITES), len(ELEMENTS)))
        for row in np.flatnonzero(texts != ""):
            perovskite = read_perovskite(texts[row])
            for first, site in ((0, perovskite.a), (2, perovskite.b)):
                for place, (symbol, share) in enumerate(site.items()):
                    shares[row, first + min(place, 1), ELEMENTS.index(symbol)] = share
        totals = shares.sum(axis=2, keepdims=True)
        means = weighted_means(np.where(totals > 0, shares, shares[:, [0, 0, 2, 2]]), self.properties)
        return np.concatenate([totals, means], axis=2).reshape(len(texts), len(self.labels))
