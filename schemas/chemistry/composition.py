"""A composition as records hold it: `Al:90.8 Mn:9.2`, or for a perovskite its formula."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from schemas.chemistry.catalysts import MOST_CHARACTERS, Catalyst, vocabulary_of
from schemas.chemistry.elements import ELEMENTS
from schemas.chemistry.materials import NOTHING, Vocabulary, common_materials
from schemas.chemistry.perovskites import Perovskite
from schemas.chemistry.proportions import Basis, basis_of
from schemas.errors import CatalitError
from schemas.study import Field

# The oxygen atoms for each B site of a perovskite, from a brownmillerite to one with excess oxygen.
_LEAST_OXYGEN = 2.4
_MOST_OXYGEN = 3.3
_PART = r"([A-Za-z]+)\s*:\s*(\d+(?:\.\d+)?(?:e[-+]?\d+)?)"


@contextmanager
def _quoting(text: str) -> Iterator[None]:
    """Refuse an overlong text, and start the message of any refusal with the text in quotation marks."""
    try:
        if len(text) > MOST_CHARACTERS:
            raise CatalitError(f"is longer than the limit of {MOST_CHARACTERS} characters")
        yield
    except CatalitError as error:
        quoted = f'"{text}" '
        raise CatalitError(quoted + str(error).removeprefix(quoted)) from None


def write_composition(amounts: Mapping[str, float]) -> str:
    """The one spelling of these amounts. Elements with an amount of zero are left out."""
    printed = {element: f"{amount:.6g}" for element, amount in amounts.items() if amount > 0}
    largest_first = sorted(printed, key=lambda element: (-float(printed[element]), element))
    return " ".join(f"{element}:{printed[element]}" for element in largest_first) or NOTHING


def lists_amounts(text: str) -> bool:
    """Whether the text gives elements and amounts, as `Mg:90 Li:10` and `none` do, and not a formula."""
    return bool(re.match(r"\s*[A-Za-z]+\s*:(?!\s*[A-Za-z])", text)) or text.strip().lower() == NOTHING


@lru_cache(maxsize=65536)
def read_composition(text: str) -> Mapping[str, float]:
    """The amount of each element; for a formula, in mol% without oxygen. All of it is understood, or none."""
    with _quoting(text):
        return _listed(text) if lists_amounts(text) else Catalyst(text, common_materials()).mol_pct()


def _listed(text: str) -> dict[str, float]:
    """The amounts in a text such as `Mg:90 Li:10`. `none` has no amounts."""
    if ":" not in text:
        return {}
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


def read_perovskite(text: str) -> Perovskite:
    """The sites of a perovskite, from its formula or from its elements and amounts."""
    perovskite, _ = _perovskite(text, common_materials())
    return perovskite


@lru_cache(maxsize=65536)
def _perovskite(text: str, vocabulary: Vocabulary) -> tuple[Perovskite, tuple[str, ...]]:
    """The perovskite, and the assumptions made in reading it."""
    with _quoting(text):
        if lists_amounts(text):
            return Perovskite.of(_without_oxygen(_listed(text))), ()
        catalyst = Catalyst(text, vocabulary)
        refusal = CatalitError("is not one ABO3 perovskite; give its formula, as in La0.6Sr0.4MnO3")
        atoms = {} if catalyst.is_mixture else catalyst.atoms()
        if "O" not in atoms:
            raise refusal
        units = max(round(atoms["O"] / 3), 1)  # a double perovskite has two
        cations = {symbol: count / units for symbol, count in _without_oxygen(atoms).items()}
        if len(cations) < 2:
            raise refusal
        perovskite = Perovskite.of(cations)
        b_sites = units * sum(cations.values()) / (1 + perovskite.a_occupancy)
        if not _LEAST_OXYGEN <= round(atoms["O"] / b_sites, 9) <= _MOST_OXYGEN:
            raise refusal
        return perovskite, tuple(catalyst.assumptions)


def _without_oxygen(amounts: Mapping[str, float]) -> dict[str, float]:
    return {element: amount for element, amount in amounts.items() if element != "O"}


class StoredComposition(NamedTuple):
    """A composition as a record holds it, with what reading it gave besides."""

    text: str  # the one spelling of the composition
    support: str  # what belongs in the field's `support_in`
    assumptions: tuple[str, ...] = ()  # what the typed text left open, and how it was taken


def as_stored(field: Field, text: str, support: str = "") -> StoredComposition:
    """A field's composition as records hold it. `support` is what its `support_in` says, if anything."""
    vocabulary = vocabulary_of(field.materials)
    if field.structure:
        perovskite, assumptions = _perovskite(text, vocabulary)
        if perovskite.a_occupancy < 1:
            vacant = 100 * (1 - perovskite.a_occupancy)
            assumptions += (f"{vacant:.3g}% of the A sites ({', '.join(perovskite.a)}) are taken as vacant",)
        return StoredComposition(perovskite.formula, support, assumptions)
    if lists_amounts(text):
        return StoredComposition(write_composition(read_composition(text)), support)
    with _quoting(text):
        catalyst = Catalyst(text, vocabulary, support_is_name=bool(field.support_in))
        if field.support_in:
            amounts, support = _apart_from_support(field, catalyst, support)
        else:
            amounts = _whole(field, catalyst)
    return StoredComposition(write_composition(amounts), support, tuple(dict.fromkeys(catalyst.assumptions)))


def _is_by_weight(field: Field) -> bool:
    """Whether a field's amounts are in wt%, and not in mol%. A formula cannot fill one in another unit."""
    basis = basis_of(field.unit) if "%" in field.unit else Basis.UNSTATED
    if basis is Basis.UNSTATED and field.unit and field.element_columns:
        raise CatalitError(
            f"does not give amounts in {field.unit}; give each element with its amount in that unit, "
            'as in "Ni:10 Co:5"'
        )
    return basis is Basis.WEIGHT


def _whole(field: Field, catalyst: Catalyst) -> dict[str, float]:
    """The amounts for a field that holds the support's elements too."""
    if not _is_by_weight(field):
        return catalyst.mol_pct()
    if not catalyst.lacks_support:
        return catalyst.wt_pct()
    catalyst.put_on("")
    return catalyst.wt_pct(with_support=False)


def _apart_from_support(field: Field, catalyst: Catalyst, support: str) -> tuple[dict[str, float], str]:
    """The amounts of the active elements, and the support's name."""
    by_weight = _is_by_weight(field)
    has_support = support.casefold() not in ("", NOTHING)
    if catalyst.is_supported:
        named = catalyst.parts[-1].text
        if support.casefold() not in ("", named.casefold()):
            raise CatalitError(f'names the support {named}, and {field.support_in} is "{support}"')
        support = named
    elif catalyst.lacks_support and (has_support or by_weight):
        catalyst.put_on(support)
    elif len(catalyst.parts) == 1 and support.casefold() in ("", catalyst.first_name.casefold()):
        return {}, catalyst.as_bare_support()
    elif not by_weight:
        return catalyst.mol_pct(), support
    elif not has_support:
        return catalyst.wt_pct(), support
    else:
        raise CatalitError(f'does not say how much of it is on {support}; give loadings, as in "10 wt% Ni"')
    amounts = catalyst.wt_pct if by_weight else catalyst.mol_pct
    return amounts(with_support=False), support
