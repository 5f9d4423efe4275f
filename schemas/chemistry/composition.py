"""A composition as records hold it: `Al:90.8 Mn:9.2`, or for a perovskite its formula."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from schemas.chemistry.catalysts import read_catalyst
from schemas.chemistry.elements import ELEMENTS
from schemas.chemistry.perovskites import Perovskite
from schemas.errors import CatalitError
from schemas.study import Field

NOTHING = "none"
MOST_CHARACTERS = 300
_PART = r"([A-Za-z]+)\s*:\s*(\d+(?:\.\d+)?(?:e[-+]?\d+)?)"


@contextmanager
def _quoting(text: str) -> Iterator[None]:
    try:
        if len(text) > MOST_CHARACTERS:
            raise CatalitError(f"is longer than the limit of {MOST_CHARACTERS} characters")
        yield
    except CatalitError as error:
        quoted = f'"{text}" '
        raise CatalitError(quoted + str(error).removeprefix(quoted)) from None


def write_composition(amounts: Mapping[str, float]) -> str:
    """The one spelling of these amounts. Elements with an amount of zero are left out."""
    ordered = sorted(amounts.items(), key=lambda part: (-float(f"{part[1]:.6g}"), part[0]))
    return " ".join(f"{element}:{amount:.6g}" for element, amount in ordered if amount > 0) or NOTHING


def _is_formula(text: str) -> bool:
    return ":" not in text and text.strip().lower() != NOTHING


@lru_cache(maxsize=65536)
def read_composition(text: str) -> Mapping[str, float]:
    """The amount of each element; for a formula, in mol% without oxygen. All of it is understood, or none."""
    with _quoting(text):
        if not _is_formula(text):
            return _listed(text) if ":" in text else {}
        catalyst = read_catalyst(text)
        return catalyst.mol_pct(catalyst.parts)


def _listed(text: str) -> dict[str, float]:
    if not re.fullmatch(rf"\s*{_PART}(?:[\s,;]+{_PART})*\s*", text):
        raise CatalitError(
            'is not a composition; give a formula, or elements and amounts as in "Mg:90 Li:10"'
        )
    amounts: dict[str, float] = {}
    for element, amount in re.findall(_PART, text):
        if element not in ELEMENTS:
            raise CatalitError(f'holds "{element}", which is not an element symbol')
        amounts[element] = amounts.get(element, 0.0) + float(amount)
    if not math.isfinite(sum(amounts.values())):
        raise CatalitError("holds an amount that is too large to be one")
    return {element: amount for element, amount in amounts.items() if amount > 0}


@lru_cache(maxsize=65536)
def read_perovskite(text: str) -> Perovskite:
    with _quoting(text):
        if _is_formula(text):
            catalyst = read_catalyst(text)
            atoms = catalyst.atoms(catalyst.parts[0])
            if len(catalyst.parts) > 1 or not 1.2 <= atoms["O"] / (atoms.total() - atoms["O"]) <= 1.65:
                raise CatalitError("is not one ABO3 perovskite; give its formula, as in La0.6Sr0.4MnO3")
        return Perovskite.of({name: each for name, each in read_composition(text).items() if name != "O"})


class StoredComposition(NamedTuple):
    text: str  # the one spelling of the composition
    support: str  # what belongs in the field's `support_in`
    assumptions: tuple[str, ...] = ()  # what the typed text left open, and how it was taken


def as_stored(field: Field, text: str, support: str = "") -> StoredComposition:
    """A field's composition as records hold it. `support` is what its `support_in` says, if anything."""
    if field.structure:
        return StoredComposition(read_perovskite(text).formula, support)
    if not (field.support_in and _is_formula(text)):
        return StoredComposition(write_composition(read_composition(text)), support)
    with _quoting(text):
        catalyst = read_catalyst(text, last_is_a_name=True)
        parts, named = catalyst.parts, catalyst.parts[-1].formula
        if not catalyst.supported and (support.casefold() not in ("", named.casefold()) or len(parts) > 1):
            return StoredComposition(write_composition(catalyst.mol_pct(parts)), support)
        if support.casefold() not in ("", named.casefold()):
            raise CatalitError(f'names the support {named}, and {field.support_in} is "{support}"')
        if not catalyst.supported:  # a compound on its own is its own support
            catalyst.atoms(parts[0])
        return StoredComposition(write_composition(catalyst.mol_pct(parts[:-1]) if parts[:-1] else {}), named)
