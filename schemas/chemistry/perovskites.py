"""The sites of an (A₁A₂)(B₁B₂)O₃ perovskite. A refusal's message reads on from the text."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from schemas.chemistry.compounds import SITE_TOLERANCE
from schemas.chemistry.elements import ELEMENTS, radii_pm
from schemas.errors import CatalitError

OXIDE_RADIUS_PM = 140.0
STABLE = (0.8, 1.05)  # the tolerance factors at which perovskites are commonly found
# These take up the charge that the others leave. They lead the B site, in this order.
REDOX = ("Mn", "Fe", "Co", "Ni", "Cr", "Cu", "V")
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
Site = dict[str, float]


def _charge(symbol: str, site: str = "a_site") -> int:
    return 4 if (symbol, site) == ("Ce", "b_site") else _CHARGES.get(symbol, 3)


def _radius(symbol: str, site: str, charge: float) -> float:
    """Between two of Shannon's charges it is interpolated, and beyond them it is the nearest."""
    radii = radii_pm(symbol, site)
    if not radii or symbol in ("H", "C", "N", "F", "S", "Cl", "Br", "I"):
        raise CatalitError(f"holds {symbol}, which is not a cation of an oxide perovskite")
    return float(np.interp(charge, list(radii), list(radii.values())))


@dataclass(frozen=True)
class Perovskite:
    a: Site  # higher charges first, then by atomic number
    b: Site  # REDOX first, then by atomic number

    @classmethod
    def of(cls, cations: Mapping[str, float]) -> Self:
        """The larger half of the cations is the A site, so the order in which they are typed is no matter."""
        total, filled = sum(cations.values()), 0.0
        a: Site = {}
        b: Site = {}
        for symbol in sorted(cations, key=lambda name: (-_radius(name, "b_site", _charge(name)), name)):
            share = 2 * cations[symbol] / total
            (a if filled + share / 2 < 1 else b)[symbol] = share
            filled += share
        if not a or not b or abs(sum(a.values()) - sum(b.values())) > SITE_TOLERANCE:
            raise CatalitError(
                f"has site fractions that do not add up: the larger cations ({', '.join(a) or 'none'}) and "
                f"the smaller ({', '.join(b) or 'none'}) must be equal in amount"
            )
        a_order = sorted(a, key=lambda name: (-_charge(name), ELEMENTS.index(name)))
        return cls(_whole(a, a_order), _whole(b, sorted(b, key=(*REDOX, *ELEMENTS).index)))

    @property
    def formula(self) -> str:
        counts = {name: f"{share:.4f}".rstrip("0").rstrip(".") for name, share in (self.a | self.b).items()}
        return "".join(name + (count if count != "1" else "") for name, count in counts.items()) + "O3"

    @property
    def tolerance_factor(self) -> float:
        """Goldschmidt's, from mean radii. The REDOX cations have the one charge that makes it neutral."""
        charges = {name: float(_charge(name)) for name in self.a}
        charges |= {name: _charge(name, "b_site") for name in self.b if name not in REDOX}
        left = 6 - sum(charge * (self.a | self.b)[name] for name, charge in charges.items())
        redox = left / (sum(share for name, share in self.b.items() if name in REDOX) or 1)
        a, b = (
            sum(share * _radius(name, site, charges.get(name, redox)) for name, share in shares.items())
            for site, shares in (("a_site", self.a), ("b_site", self.b))
        )
        return (a + OXIDE_RADIUS_PM) / (math.sqrt(2) * (b + OXIDE_RADIUS_PM))


def _whole(site: Site, order: list[str]) -> Site:
    """Shares that add up to 1 in four decimals, so that the formula reads back as it is."""
    shares = {name: round(site[name] / sum(site.values()), 4) for name in order}
    largest = max(shares, key=shares.__getitem__)
    shares[largest] = round(shares[largest] + 1 - sum(shares.values()), 4)
    return {name: share for name, share in shares.items() if share}
