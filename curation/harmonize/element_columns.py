"""Headers of a sheet that gives a composition as one column for each element."""

import re
from typing import NamedTuple

from schemas.chemistry.elements import ELEMENTS
from schemas.units import plain_text

_AMOUNT = r"(?i:loading|content|amount|fraction|share)"
_UNIT = r"(?i:(?:wt|mol|at)\.?[ _-]?(?:%|pct)|%)"
_HEADER = re.compile(
    rf"(?P<symbol>[A-Z][a-z]?)(?:[ _-]+{_AMOUNT})?(?:[ _,/]*[(\[]? ?(?P<unit>{_UNIT}) ?[)\]]?)?"
)


class ElementColumn(NamedTuple):
    """What a header such as `Ni (wt%)` announces."""

    symbol: str
    unit: str  # wt%, mol%, at%, a bare %, or empty if the header gives none


def element_of(header: str) -> ElementColumn | None:
    """The element whose amount a header such as `Ni`, `Ni_wt%` or `Ni loading (wt.%)` announces."""
    match = _HEADER.fullmatch(plain_text(header))
    if match is None or match["symbol"] not in ELEMENTS:
        return None
    unit = re.sub(r"[ ._-]", "", (match["unit"] or "").lower()).replace("pct", "%")
    return ElementColumn(match["symbol"], unit)
