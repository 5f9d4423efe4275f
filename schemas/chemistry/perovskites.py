"""The sites of an (A₁A₂)(B₁B₂)O₃ perovskite. A refusal's message reads on from the text."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from schemas.chemistry.compounds import SITE_TOLERANCE
from schemas.chemistry.elements import ELEMENTS, radii_pm
from schemas.errors import CatalitError

OXIDE_RADIUS_PM = 140.0
# The tolerance factors between which perovskites are commonly found.
LEAST_STABLE_FACTOR = 0.8
GREATEST_STABLE_FACTOR = 1.05
# These take up the charge that the others leave. They lead the B site, in this order.
REDOX = ("Mn", "Fe", "Co", "Ni", "Cr", "Cu", "V")
NO_CATIONS = frozenset({"H", "C", "N", "F", "S", "Cl", "Br", "I"})
LEAST_A_SITE = 0.8  # how full a deficient A site is at least, unless fixed charges call for less
ROUNDING = 0.0045  # a site that is this near to 1 is full
LARGEST_B_CATION_PM = 92.0  # between Y and Gd. A larger cation cannot be what completes a B site.
_CHARGES = {
    symbol: charge
    for charge, symbols in {
        1: "Li Na K Rb Cs Ag Tl",
        2: "Be Mg Ca Sr Ba Ra Zn Cd Hg Pb Pd",
        4: "Si Ge Sn Ti Zr Hf Ru Ir Pt Th U",
        5: "Nb Ta Sb",
        6: "Mo W Re Te",
    }.items()
    for symbol in symbols.split()
}
_OXIDE_CHARGE = 6  # of the three oxide ions, which the cations balance

Site = dict[str, float]  # the share of each cation, by its symbol


class Sites(NamedTuple):
    """The cations of one ABO₃ unit, sorted onto its two sites."""

    a: Site
    b: Site


def _charge(symbol: str, site: str = "a_site") -> int:
    return 4 if (symbol, site) == ("Ce", "b_site") else _CHARGES.get(symbol, 3)


def _radius(symbol: str, site: str, charge: float) -> float:
    """Shannon's radius in pm: interpolated between two of his charges, and the nearest beyond them."""
    radii = radii_pm(symbol, site)
    if not radii or symbol in NO_CATIONS:
        raise CatalitError(f"holds {symbol}, which is not a cation of an oxide perovskite")
    return float(np.interp(charge, list(radii), list(radii.values())))


@cache
def _size(symbol: str) -> float:
    """The six-fold radius by which cations are sorted onto the sites."""
    return _radius(symbol, "b_site", _charge(symbol))


def _largest_first(cations: Mapping[str, float]) -> list[str]:
    return sorted(cations, key=lambda symbol: (-_size(symbol), symbol))


def deficient_sites(cations: Mapping[str, float]) -> Sites | None:
    """The A and B sites, if these cations of one ABO₃ unit fill the B site and leave A sites vacant."""
    if not all(radii_pm(symbol, "b_site") and symbol not in NO_CATIONS for symbol in cations):
        return None
    larger = {symbol: cations[symbol] for symbol in _largest_first(cations)}
    b_site: Site = {}
    while larger and not _is_whole(b_site):
        smallest = next(reversed(larger))
        if sum(b_site.values()) + larger[smallest] >= 1 + SITE_TOLERANCE:
            break
        b_site[smallest] = larger.pop(smallest)
    a_site = {symbol: round(share, 4) for symbol, share in larger.items() if round(share, 4)}
    a_occupancy = sum(a_site.values())
    if not a_site or not _is_full(b_site) or _is_full(a_site) or a_occupancy > 1:
        return None
    b_radii = [_radius(symbol, "b_site", _charge(symbol, "b_site")) for symbol in b_site]
    if max(b_radii) > LARGEST_B_CATION_PM:
        return None
    charge = sum(share * _charge(symbol) for symbol, share in a_site.items())
    charge += sum(share * _charge(symbol, "b_site") for symbol, share in b_site.items())
    is_neutral = abs(charge - _OXIDE_CHARGE) < 0.05
    return Sites(a_site, b_site) if a_occupancy > LEAST_A_SITE - 1e-6 or is_neutral else None


def _is_whole(site: Site) -> bool:
    return sum(site.values()) > 1 - 1e-6


def _is_full(site: Site) -> bool:
    """Whether the shares add up to 1, or would do so if thirds and sixths were not cut short, as 0.66 is."""
    shortfall = abs(1 - sum(site.values()))
    are_sixths = all(map(_is_sixths_in_two_decimals, site.values()))
    return shortfall < (SITE_TOLERANCE if are_sixths else ROUNDING)


def _is_sixths_in_two_decimals(share: float) -> bool:
    nearest_sixth = round(6 * share) / 6
    return share == round(share, 2) and abs(share - nearest_sixth) < 0.007


def _equal_sites(cations: Mapping[str, float]) -> Sites:
    """The larger half of the cations and the smaller half, in whatever unit they are given."""
    total = sum(cations.values())
    filled = 0.0
    a_site: Site = {}
    b_site: Site = {}
    for symbol in _largest_first(cations):
        share = 2 * cations[symbol] / total
        site = a_site if filled + share / 2 < 1 else b_site
        site[symbol] = share
        filled += share
    imbalance = abs(sum(a_site.values()) - sum(b_site.values()))
    if not a_site or not b_site or imbalance > SITE_TOLERANCE:
        larger = ", ".join(a_site) or "none"
        smaller = ", ".join(b_site) or "none"
        raise CatalitError(
            f"has site fractions that do not add up: the larger cations ({larger}) and "
            f"the smaller ({smaller}) must be equal in amount, or else the smaller add up "
            f"to 1 and the larger to between {LEAST_A_SITE} and 1"
        )
    return Sites(a_site, b_site)


@dataclass(frozen=True)
class Perovskite:
    """An ABO₃ oxide, as the share of each cation on each of its two sites."""

    a: Site  # higher charges first, then by atomic number. With vacancies, it adds up to less than 1.
    b: Site  # REDOX first, then by atomic number

    @classmethod
    def of(cls, cations: Mapping[str, float]) -> Self:
        """The perovskite with these cations, in any order. The larger ones are the A site.

        An A site counts as deficient only beside a B site that adds up to 1.
        """
        deficient = deficient_sites(cations)
        sites = deficient or _equal_sites(cations)
        a_order = sorted(sites.a, key=lambda symbol: (-_charge(symbol), ELEMENTS.index(symbol)))
        b_order = sorted(sites.b, key=(*REDOX, *ELEMENTS).index)
        a_site = {symbol: sites.a[symbol] for symbol in a_order} if deficient else _whole(sites.a, a_order)
        return cls(a_site, _whole(sites.b, b_order))

    @property
    def a_occupancy(self) -> float:
        """The share of the A sites that cations take up."""
        return round(sum(self.a.values()), 4)

    @property
    def formula(self) -> str:
        """The one spelling of its formula, as in La0.6Sr0.4MnO3."""
        cations = self.a | self.b
        return "".join(symbol + _subscript(share) for symbol, share in cations.items()) + "O3"

    @property
    def tolerance_factor(self) -> float:
        """Goldschmidt's tolerance factor, t = (r_A + r_O) / (√2 · (r_B + r_O)).

        r_A and r_B are the mean Shannon radii of the cations on each site; a vacancy has no radius. The REDOX
        cations have the one charge that makes the oxide neutral, which vacancies raise.
        """
        charges = {symbol: float(_charge(symbol)) for symbol in self.a}
        charges |= {symbol: _charge(symbol, "b_site") for symbol in self.b if symbol not in REDOX}
        remaining = _OXIDE_CHARGE - sum(
            charge * (self.a | self.b)[symbol] for symbol, charge in charges.items()
        )
        redox_share = sum(share for symbol, share in self.b.items() if symbol in REDOX)
        charges |= {symbol: remaining / redox_share for symbol in self.b if symbol in REDOX}
        a_radius = _mean_radius(self.a, "a_site", charges)
        b_radius = _mean_radius(self.b, "b_site", charges)
        return (a_radius + OXIDE_RADIUS_PM) / (math.sqrt(2) * (b_radius + OXIDE_RADIUS_PM))


def _subscript(share: float) -> str:
    digits = f"{share:.4f}".rstrip("0").rstrip(".")
    return "" if digits == "1" else digits


def _mean_radius(shares: Site, site: str, charges: Mapping[str, float]) -> float:
    radii = sum(share * _radius(symbol, site, charges[symbol]) for symbol, share in shares.items())
    return radii / sum(shares.values())


def _whole(site: Site, order: list[str]) -> Site:
    """Shares that add up to 1 in four decimals, so that the formula reads back as it is."""
    shares = {name: round(site[name] / sum(site.values()), 4) for name in order}
    largest = max(shares, key=shares.__getitem__)
    shares[largest] = round(shares[largest] + 1 - sum(shares.values()), 4)
    return {name: share for name, share in shares.items() if share}
