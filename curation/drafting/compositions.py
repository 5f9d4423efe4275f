"""Columns that together say what a catalyst is made of, and columns of formulas."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from curation.drafting.guess import CATALYST, Guess, Reason, with_role
from curation.drafting.vocabulary import Topic, is_amount_of, names_catalyst
from curation.harmonize.element_columns import element_of
from schemas.chemistry.elements import ELEMENTS

# One or two pairs have roles, such as metal and promoter. More are interchangeable slots.
FEWEST_SLOTS = 3
_GASES = {"He", "Ne", "Ar", "Kr", "Xe"}
# In wt%, these are as often an elemental analysis of the spent catalyst.
_ANALYSED = {"C", "H", "N", "O", "S"}
_DIMENSIONLESS_NUMBERS = {"Re", "Pr", "Sc", "Pa"}
_IN_COMPOSITION = Reason("part of the composition")
_LONE_LETTER = Reason("taken for an element of the composition", "If it is something else: --input COL")
_NAME_OF_COMPOSITION = Reason(
    "a note, as the composition says what the catalyst is", "If it says more: --input COL"
)


class Pair(NamedTuple):
    """A column of names, and the column with the amount of each."""

    name: Guess
    amount: Guess


@dataclass(frozen=True)
class Composition:
    """One composition, from a column for each element or from slots of an element and its amount."""

    amounts: list[Guess]
    slots: list[Pair]

    @property
    def unit(self) -> str:
        column = self.amounts[0].column
        element = None if self.slots else element_of(column.header)
        return element.unit if element else column.unit

    @property
    def totals(self) -> np.ndarray:
        return _totals(self.amounts)

    @property
    def is_complete(self) -> bool:
        """Whether every row gives an amount."""
        return bool(np.isfinite([guess.column.numbers for guess in self.amounts]).any(axis=0).all())

    @property
    def is_whole(self) -> bool:
        """Whether the amounts are shares of the whole catalyst, and not loadings on a support."""
        return _is_whole(self.amounts)


def _totals(amounts: Sequence[Guess]) -> np.ndarray:
    return np.nansum([guess.column.numbers for guess in amounts], axis=0)


def _is_whole(amounts: Sequence[Guess]) -> bool:
    """Whether nearly every row of these columns adds up to 1, or to 100."""
    totals = _totals(amounts)
    totals = totals[totals > 0]
    wholes = (100,) if "%" in amounts[0].column.header else (1, 100)
    if not len(totals):
        return False
    return any(np.isclose(totals, whole, rtol=0.02).mean() >= 0.95 for whole in wholes)


def find_pairs(guesses: Sequence[Guess]) -> list[Pair]:
    """Each column of names that has a column of amounts. Of several such, the one in percent."""
    pairs = []
    for place, name in enumerate(guesses):
        if name.column.is_numeric or not name.column.names:
            continue
        amounts = [
            amount
            for other_place, amount in enumerate(guesses)
            if amount.column.is_numeric and is_amount_of(amount.column, name.column, other_place == place + 1)
        ]
        if amounts:
            pairs.append(Pair(name, max(amounts, key=lambda amount: "%" in amount.column.unit)))
    return pairs


def _may_join(guess: Guess) -> bool:
    """Whether the user left it open, or said only that it is of the catalyst."""
    return guess.role is None or guess.kind == CATALYST


def _is_surely_element(guess: Guess, symbol: str) -> bool:
    """Whether a header is surely an element's, as `Ni` and `V (wt%)` are. A bare `V` may be a voltage."""
    if guess.kind == CATALYST:
        return True
    if symbol in _ANALYSED:
        return False
    says_amount = re.search("(?i)wt|mol|at|load|content", guess.column.header.removeprefix(symbol))
    return bool(says_amount) or (len(symbol) == 2 and symbol not in _DIMENSIONLESS_NUMBERS)


def _with_doubtful(sure: list[Guess], doubtful: list[Guess], guesses: Sequence[Guess]) -> list[Guess]:
    """The sure elements, and the doubtful ones that complete them, stand among them, or are often absent."""
    if not _is_whole(sure):
        for added in (*([guess] for guess in doubtful), doubtful):
            if _is_whole([*sure, *added]):
                sure = [*sure, *added]
                break
    places = [guesses.index(guess) for guess in sure]
    members = list(sure)
    for guess in doubtful:
        place = guesses.index(guess)
        is_among = min(places) < place < max(places) and not _is_whole(sure)
        is_near = min(places) - len(doubtful) <= place <= max(places) + len(doubtful)
        is_often_absent = guess.column.is_absent.mean() >= 0.3
        may_join = guess not in sure and guess.column.label not in _ANALYSED
        if may_join and (is_among or (is_near and is_often_absent)):
            members.append(guess)
    return sorted(members, key=guesses.index)


def _from_element_columns(guesses: Sequence[Guess]) -> Composition | None:
    """The composition of two or more columns that are headed by an element, in their commonest unit."""
    sure: dict[str, list[Guess]] = {}
    doubtful: dict[str, list[Guess]] = {}
    for guess in filter(_may_join, guesses):
        element = element_of(guess.column.header)
        holds_amounts = guess.column.is_numeric and (guess.column.known_numbers >= 0).all()
        if element and element.symbol not in _GASES and (holds_amounts or guess.column.is_empty):
            by_unit = sure if _is_surely_element(guess, element.symbol) else doubtful
            by_unit.setdefault(element.unit, []).append(guess)
    if not sure:
        return None
    unit = max(sure, key=lambda unit: len(sure[unit]))
    members = _with_doubtful(sure[unit], doubtful.get(unit, []), guesses)
    if sum(not guess.column.is_empty for guess in members) < 2:
        return None
    for guess in members:
        _join(guess, _IN_COMPOSITION if guess in sure[unit] else _LONE_LETTER)
    return Composition(members, slots=[])


def _from_slots(guesses: Sequence[Guess]) -> Composition | None:
    """The composition of numbered pairs of columns, such as `Metal 1` and `Metal 1 loading`."""
    by_unit: dict[str, list[Pair]] = {}
    for pair in find_pairs(guesses):
        numbered = re.search(r"\d", pair.name.column.label)
        if numbered and all(map(_may_join, pair)) and pair.name.column.names <= set(ELEMENTS):
            by_unit.setdefault(pair.amount.column.unit, []).append(pair)
    slots = max(by_unit.values(), key=len, default=[])
    if len(slots) < FEWEST_SLOTS:
        return None
    for pair in slots:
        _join(pair.name, _IN_COMPOSITION)
        _join(pair.amount, _IN_COMPOSITION)
    return Composition([pair.amount for pair in slots], slots)


def _join(guess: Guess, reason: Reason) -> None:
    """Settle a column as a part of the composition."""
    guess.settle("input", reason)
    guess.topic = Topic.CATALYST
    guess.kind = CATALYST
    guess.is_final = True


def find_composition(guesses: Sequence[Guess]) -> Composition | None:
    """The composition that several columns make up, if any. Those columns are settled as its parts."""
    composition = _from_element_columns(guesses) or _from_slots(guesses)
    for guess in with_role(guesses, None) if composition else ():
        if names_catalyst(guess.column) and not guess.column.is_numeric and guess.column.is_complete:
            guess.settle("note", _NAME_OF_COMPOSITION)
    return composition
