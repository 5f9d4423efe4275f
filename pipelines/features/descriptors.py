"""Two published ways to describe a composition."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pipelines.features import elements
from pipelines.features.compositions import ElementalEncoder, elements_seen, mole_fractions, weighted_means
from pipelines.features.feature import Feature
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
PERIODS = 7
_UNSET = np.zeros(0)


@dataclass(frozen=True)
class _MinMaxDescriptors(ElementalEncoder):
    """Descriptors from 0 to 1 over the training rows. An unknown one becomes their median."""

    properties: np.ndarray  # (elements, properties)
    least: np.ndarray  # (descriptors,)
    span: np.ndarray
    fill: np.ndarray

    def describe(self, texts: np.ndarray) -> np.ndarray:
        """The descriptors in their own units, (rows, descriptors)."""
        raise NotImplementedError

    def scaled_to(self, texts: np.ndarray) -> Self:
        distinct, rows = np.unique(texts, return_inverse=True)
        known = np.ma.masked_invalid(self.describe(distinct)[rows])
        span = known.ptp(axis=0).filled(0)
        return replace(
            self,
            least=known.min(axis=0).filled(0),
            span=np.where(span > 1e-9, span, 1),
            fill=np.ma.median(known, axis=0).filled(0),
        )

    def encode_distinct(self, texts: np.ndarray) -> np.ndarray:
        descriptors = self.describe(texts)
        return (np.where(np.isnan(descriptors), self.fill, descriptors) - self.least) / self.span


@dataclass(frozen=True)
class AggregatedDescriptors(_MinMaxDescriptors):
    """ACPD: mean properties, weighted by mol%, and whether each periodic group and period is present."""

    marks: np.ndarray  # (elements, families and then periods), 1 where an element is of one

    @classmethod
    def fit(cls, name: str, texts: np.ndarray) -> Self:
        table = elements.element_table()
        families = np.eye(elements.F_BLOCK)[table["family"] - 1]
        periods = np.eye(PERIODS)[table["period"] - 1]
        properties = elements.properties(AGGREGATED)
        marks = np.hstack([families, periods])
        return cls(name, elements_seen(texts), properties, _UNSET, _UNSET, _UNSET, marks).scaled_to(texts)

    @property
    def features(self) -> list[Feature]:
        groups = [f"group {number}" for number in range(1, elements.F_BLOCK)]
        periods = [f"period {number}" for number in range(1, PERIODS + 1)]
        means = [Feature(self.name, f"mean {name}", f"{self.name} mean") for name in AGGREGATED]
        return means + [
            Feature(self.name, label, f"{self.name} mark") for label in (*groups, "f block", *periods)
        ]

    def describe(self, texts: np.ndarray) -> np.ndarray:
        fractions = mole_fractions(texts)
        return np.hstack([weighted_means(fractions, self.properties), fractions @ self.marks > 0])


@dataclass(frozen=True)
class SiteDescriptors(_MinMaxDescriptors):
    """For each site of (A₁A₂)(B₁B₂)O₃, its share C and eleven properties: 48 features.

    The second site is the mean of all cations after the first. If there are none, it has a share of 0 and
    the first one's properties.
    """

    @classmethod
    def fit(cls, name: str, texts: np.ndarray) -> Self:
        properties = elements.properties(tuple(SITE_PROPERTIES.values()))
        return cls(name, elements_seen(texts), properties, _UNSET, _UNSET, _UNSET).scaled_to(texts)

    @property
    def features(self) -> list[Feature]:
        features = []
        for site in SITES:
            features.append(Feature(self.name, f"C_{site}", f"{self.name} share"))
            features += [
                Feature(self.name, f"{symbol}_{site}", f"{self.name} site") for symbol in SITE_PROPERTIES
            ]
        return features

    def describe(self, texts: np.ndarray) -> np.ndarray:
        shares = np.zeros((len(texts), len(SITES), len(ELEMENTS)))
        for row in np.flatnonzero(texts != ""):
            perovskite = read_perovskite(texts[row])
            for letter, cations in {"a": perovskite.a, "b": perovskite.b}.items():
                for rank, (symbol, share) in enumerate(cations.items(), 1):
                    shares[row, SITES.index(f"{letter}{min(rank, 2)}"), ELEMENTS.index(symbol)] = share
        totals = shares.sum(axis=2, keepdims=True)
        of_first_site = shares[:, [SITES.index(f"{site[0]}1") for site in SITES]]
        means = weighted_means(np.where(totals > 0, shares, of_first_site), self.properties)
        return np.concatenate([totals, means], axis=2).reshape(len(texts), len(self.features))
