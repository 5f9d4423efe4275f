"""The ways in which a paper says how much: a loading such as `5 wt%`, or a ratio such as `(6:3:1, molar)`.

A refusal's message reads on from the text.
"""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from schemas.errors import CatalitError


class Basis(StrEnum):
    """What a share is a share of."""

    WEIGHT = "wt%"
    FORMULA_UNITS = "mol%"
    ATOMS = "at%"  # those other than oxygen
    UNSTATED = "%"


class Loading(NamedTuple):
    """One part's share of a catalyst, as in `5 wt%`."""

    percent: float
    basis: Basis


@dataclass(frozen=True)
class Ratio:
    """The proportions of several parts, as in `(6:3:1, molar)`."""

    text: str  # as it was written
    numbers: tuple[float, ...]
    labels: tuple[str, ...]  # what the numbers are of, if it says so, as in Cu:Zn = 2:1
    basis: Basis

    def loadings(self, basis: Basis) -> list[Loading]:
        """The numbers as shares of 100."""
        total = sum(self.numbers)
        if self.basis is Basis.UNSTATED:
            raise CatalitError(
                f'does not say whether the ratio "{self.text}" is by weight or by amount; '
                'add wt or mol to it, as in "(6:3:1 mol)"'
            )
        if not total or ("%" in self.text and abs(total - 100) > 1):
            raise CatalitError(f'has the ratio "{self.text}", which adds up to {total:g}')
        return [Loading(100 * number / total, basis) for number in self.numbers]


_BASIS_WORDS = {
    Basis.WEIGHT: "w/w|wt/wt|g/g|weight|wt|mass|w",
    Basis.FORMULA_UNITS: "mol/mol|molar|mole?",
    Basis.ATOMS: "atomic|atom|at",
}
_BASIS = f"(?i:{'|'.join(_BASIS_WORDS.values())})"
# After a percent sign a basis is in lower case, since the W of 5%W/SiO2 is tungsten.
_BASIS_AFTER = r"(?:w/w|wt|weight|mass|mol|at)(?![a-z])\.?"
_NUMBER = r"\d+(?:\.\d+)?"
LOADING = rf"{_NUMBER} ?(?:{_BASIS}\.? ?-?%|-?%(?: ?(?:{_BASIS_AFTER}|\({_BASIS_AFTER}\)))?)"
_LOADING_FIRST = re.compile(rf"(?:({LOADING})|\(({LOADING})\)) ?(?:of )?(.*)")
_LOADING_LAST = re.compile(rf"(.*?) ?\(({LOADING})\)|([A-Z][a-z]?) ?({LOADING})")

_BASIS_WORD = re.compile(rf"(?<![A-Za-z])(?!W\b){_BASIS}(?![A-Za-z])\.?-?")
_FILLER = re.compile(r"(?i:\b(?:ratio|by|of|nominal)\b)|[%,;()\[\]]")
_LABEL = r"[A-Z][A-Za-z\d.]*"
_RATIO = re.compile(
    rf"(?:({_LABEL}(?: ?[:/] ?{_LABEL})+)(?: ?[=:] ?| )|[=:] ?)?({_NUMBER}(?: ?[:/] ?{_NUMBER})*)"
)
_MAY_HOLD_RATIO = re.compile(r"\d ?[:/] ?\d|= ?\d|ratio")


def basis_of(text: str) -> Basis:
    """The basis that a loading, a ratio or a unit names."""
    words = [word.rstrip(".-") for word in _BASIS_WORD.findall(text)]
    named = {
        basis for basis, known in _BASIS_WORDS.items() for word in words if re.fullmatch(known, word.lower())
    }
    if len(named) > 1:
        raise CatalitError(f'names more than one basis in "{text.strip()}"')
    return named.pop() if named else Basis.UNSTATED


def split_loading(text: str) -> tuple[str, Loading | None]:
    """A part's material, and the loading before or after it."""
    if "%" not in text:
        return text, None
    if match := _LOADING_FIRST.fullmatch(text):
        material = match[3]
        loading = match[1] or match[2]
    elif match := _LOADING_LAST.fullmatch(text):
        material = match[1] or match[3] or ""
        loading = match[2] or match[4]
    else:
        return text, None
    return material, Loading(float(re.findall(_NUMBER, loading)[0]), basis_of(loading.lower()))


def split_ratio(text: str) -> tuple[str, Ratio | None]:
    """The text before a closing ratio, and that ratio."""
    if not _MAY_HOLD_RATIO.search(text):
        return text, None
    for start in re.finditer(r"(?<=[^-/@+:(\[ ])(?: ?[(\[,;=]| )", text):
        head = text[: start.start()]
        tail = text[start.start() :]
        ratio = _read_ratio(tail) if head.count("(") == head.count(")") else None
        if ratio and (not ratio.labels or start[0][-1] in "([,;"):
            return head, ratio
    return text, None


def _read_ratio(text: str) -> Ratio | None:
    match = _RATIO.fullmatch(" ".join(_FILLER.sub(" ", _BASIS_WORD.sub(" ", text)).split()))
    if match is None:
        return None
    labels = tuple(re.findall(_LABEL, match[1] or ""))
    numbers = tuple(map(float, re.findall(_NUMBER, match[2])))
    if len(labels) == 2 and len(numbers) == 1:  # as in Si/Al = 25
        numbers += (1.0,)
    if len(numbers) < 2 or len(labels) not in (0, len(numbers)):
        return None
    return Ratio(text.strip(" ,;="), numbers, labels, basis_of(text))
