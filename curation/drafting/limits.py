"""The values that a drafted number may take. None of them comes from the sheet's own extremes."""

import re
from typing import Any, NamedTuple

from curation.drafting.guess import Guess
from curation.drafting.profiles import Profile
from curation.drafting.vocabulary import PRESSURE_UNIT, may_be_negative, words_of
from schemas.errors import CatalitError
from schemas.units import conversion

_SIGNED_UNITS = ("°C", "C", "oC", "degC", "°F", "V", "mV", "eV", "kJ/mol", "barg", "psig")
# Percentages that may exceed 100.
_OPEN_ENDED = re.compile(r"(?i)balance|closure|recovery|excess|relative|retention|enhancement|increase")
# A difference or a material's constant has the unit of a condition, and not its range.
_NO_CONDITION = re.compile(
    r"(?i)Δ|delta|diff|rise|drop|error|\bsd\b|\bstd\b|uncertaint|point|colou?r|charge\b(?<!discharge)|modulus|pellet"
)


class Range(NamedTuple):
    """What any experiment could have, for quantities of this unit's dimension whose label has these words."""

    words: str
    unit: str
    least: float
    greatest: float


# The first that fits a column holds.
RANGES = (
    Range("(?i)plasma|electron|vib|rot|arc|discharge|gas|flame|^T ?[egvr]$", "°C", -200, 200_000),
    Range("", "°C", -200, 3000),
    Range("", "bar", 0, 3000),
    Range("(?i)power", "W", 0, 1e7),
    Range("(?i)freq", "Hz", 0, 3e11),
    Range("(?i)wavelength|λ", "nm", 100, 20_000),
    Range("(?i)bet|area|ssa", "m^2/g", 0, 10_000),
    Range("(?i)band ?gap", "eV", 0, 15),
    Range(r"\bpH\b|^ph$", "", -2, 16),
)


def _rounded(value: float) -> float:
    """To two digits, and as an integer where that is one."""
    rounded = float(f"{value:.2g}")
    return int(rounded) if rounded.is_integer() else rounded


def _plausible(column: Profile) -> list[float] | None:
    """The least and the greatest value of the first of `RANGES` that fits, in the column's unit."""
    words = words_of(column)
    if _NO_CONDITION.search(words):
        return None
    for known in RANGES:
        if known.unit == "bar" and not PRESSURE_UNIT.fullmatch(column.unit):
            continue  # kJ/L has the dimension of a pressure too
        if re.search(known.words, words) and bool(known.unit) == bool(column.unit):
            try:
                convert = conversion(known.unit, column.unit)
            except CatalitError:
                continue
            return [_rounded(convert(known.least)), _rounded(convert(known.greatest))]
    return None


def _possible(guess: Guess) -> dict[str, float]:
    """The limits that follow from a number's unit and sign."""
    column = guess.column
    values = column.known_numbers
    if column.unit == "K":
        return {"above": 0}
    signed = column.unit in _SIGNED_UNITS or (guess.role == "input" and may_be_negative(column))
    if signed or not len(values) or values.min() < 0:
        return {}
    is_share = "%" in column.unit or "percent" in column.unit
    if is_share and values.max() <= 100 and not _OPEN_ENDED.search(column.label):
        return {"min": 0, "max": 100}
    return {"min": 0}


def limits(guess: Guess) -> dict[str, Any]:
    """The keys `min`, `above`, `max` and `plausible` of a number's declaration."""
    plausible = _plausible(guess.column)
    return _possible(guess) | ({"plausible": plausible} if plausible else {})
