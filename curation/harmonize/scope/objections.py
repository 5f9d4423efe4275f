"""What can be held against a row for one of its cells, and the ways to judge a cell."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from curation.harmonize.cells import is_blank, parse_quantity
from curation.harmonize.wording import split_header
from curation.readers.table import Cell, Decimal, text_of
from schemas.errors import CatalitError
from schemas.units import conversion

_ABSENT = re.compile(
    r"(?i)none|no|false|off|empty|dry|pure|undiluted|unheated|unpacked|0+(?:[.,]0*)?(?: ?[^\d\s:/.,–-].*)?"
)
_DENIED = re.compile(
    r"(?i)\b(?:no|not|non|without|w/o|unlike|versus|vs\.?|cf\.?|compared? (?:with|to))[ -][^,;]*"
)
_DECIMALS: tuple[Decimal, ...] = (".", ",")


class Objection(NamedTuple):
    cause: str  # reads on from the header
    # What the cell shows, if a row can state that in a field of its own. Such a row is not refused.
    shows: Literal["", "packing", "dilution"] = ""


Judge = Callable[[Cell], Objection | None]


def is_absent(cell: Cell) -> bool:
    return is_blank(cell) or bool(_ABSENT.fullmatch(text_of(cell)))


def unless_absent(objection: Objection) -> Judge:
    return lambda cell: None if is_absent(cell) else objection


def affirmed(text: str) -> str:
    """Text without the clauses that deny or only compare, such as "no beads"."""
    return _DENIED.sub("", text)


def readings(header: str, cell: Cell, unit: str | None) -> list[float]:
    """What a cell could be in `unit`, with either decimal mark. It is empty for another kind of quantity.

    With None for the unit, these are the numbers of a cell that has no unit, in it or in its header.
    """
    header_units = [spelt for _, spelt, bracketed in split_header(header) if unit or bracketed]
    values = []
    for decimal in _DECIMALS:
        try:
            quantity = parse_quantity(cell, decimal)
        except CatalitError:
            continue
        if quantity is None:
            continue
        spellings = list(filter(None, [quantity.unit] if quantity.unit else header_units))
        if unit is None:
            values += [] if spellings else [quantity.value]
            continue
        for spelt in spellings:
            try:
                values.append(conversion(spelt, unit)(quantity.value))
            except CatalitError:
                continue
    return values
