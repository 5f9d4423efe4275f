"""A composition as records hold it: `Al:90.8 Mn:9.2`, each element with its amount, largest first."""

import math
import re
from collections.abc import Mapping
from functools import lru_cache

from schemas.errors import CatalitError

NOTHING = "none"
ELEMENTS = tuple(
    re.findall(
        "[A-Z][a-z]?",
        "HHeLiBeBCNOFNeNaMgAlSiPSClArKCaScTiVCrMnFeCoNiCuZnGaGeAsSeBrKrRbSrYZrNbMoTcRuRhPdAgCdInSnSbTeIXe"
        "CsBaLaCePrNdPmSmEuGdTbDyHoErTmYbLuHfTaWReOsIrPtAuHgTlPbBiPoAtRnFrRaAcThPaU",
    )
)
_PART = r"([A-Za-z]+)\s*:\s*(\d+(?:\.\d+)?(?:e[-+]?\d+)?)"


def write_composition(amounts: Mapping[str, float]) -> str:
    """The one spelling of these amounts. Elements with an amount of zero are left out."""
    ordered = sorted(amounts.items(), key=lambda part: (-part[1], part[0]))
    return " ".join(f"{element}:{amount:.6g}" for element, amount in ordered if amount > 0) or NOTHING


@lru_cache(maxsize=65536)
def read_composition(text: str) -> Mapping[str, float]:
    """The amount of each element. The whole text is understood, or it is refused."""
    if text.strip().lower() == NOTHING:
        return {}
    if not re.fullmatch(rf"\s*{_PART}(?:[\s,;]+{_PART})*\s*", text):
        raise CatalitError(
            f'"{text}" is not a composition; give each element and amount, as in "Mg:90 Li:10"'
        )
    amounts: dict[str, float] = {}
    for element, amount in re.findall(_PART, text):
        if element not in ELEMENTS:
            raise CatalitError(f'"{text}" holds "{element}", which is not an element symbol')
        amounts[element] = amounts.get(element, 0.0) + float(amount)
    if not math.isfinite(sum(amounts.values())):
        raise CatalitError(f'"{text}" holds an amount that is too large to be one')
    return {element: amount for element, amount in amounts.items() if amount > 0}
