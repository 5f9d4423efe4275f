"""Guesses about columns as the fields and rules of a declaration."""

import keyword
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from curation.drafting.compositions import Composition, Pair
from curation.drafting.formulas import first_unread, seems_formulas, what_is_lost
from curation.drafting.guess import CATALYST, Guess, Reason, with_role
from curation.drafting.limits import limits
from curation.drafting.profiles import Profile
from curation.drafting.ties import find_ties
from curation.harmonize.cells import without_footnote
from curation.harmonize.headers import key
from schemas.chemistry.materials import NOTHING
from schemas.expressions import FUNCTIONS
from schemas.study import CONDITIONS, GEOMETRY, RESERVED

_GREEK = re.compile("[α-ωΑ-Ω]")
_TAKEN = frozenset({*RESERVED, *FUNCTIONS, "domain", "domain_cause"})


@dataclass
class DraftField:
    """One field of the declaration, with the comment that goes above it."""

    # The field's keys, as the declaration writes them.
    keys: dict[str, Any]
    comment: str = ""


def _letter_name(letter: re.Match[str]) -> str:
    """A Greek letter as a word between spaces."""
    name = unicodedata.name(letter[0]).split()[-1]
    return " LAMBDA " if name == "LAMDA" else f" {name} "


def slug(text: str) -> str:
    """Lower-case ASCII words joined by underscores, with Greek letters spelt out."""
    spelt = _GREEK.sub(_letter_name, text.replace("μ", "u"))
    spaced = re.sub(r"\W", " ", spelt.replace("%", " pct"))
    plain = unicodedata.normalize("NFKD", spaced).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", plain.lower()))


def _field_name(label: str, unit: str, suffix: str, taken: Collection[str]) -> str:
    """The label and its unit as a name. `suffix` tells it from a name that is taken."""
    name = slug(label + " " + re.sub(r"\^?-\d|\^", "", unit))
    if not name[:1].isalpha():
        name = f"column_{name or suffix}"
    return f"{name}_{suffix}" if name in taken or name in _TAKEN else name


def _is_switch(guess: Guess) -> bool:
    """Whether it is a condition with nothing between off and on, which `suggest` must not set to 0.4."""
    column = guess.column
    is_share = column.unit or re.search("(?i)share|frac|ratio", column.label)
    return guess.kind == CONDITIONS and set(column.texts) == {"0", "1"} and not is_share


def _number_keys(guess: Guess) -> dict[str, Any]:
    if _is_switch(guess):
        return {"label": guess.column.label, "type": "category"}
    return {"label": guess.column.label, "unit": guess.column.unit, **limits(guess)}


def _text_keys(guess: Guess, inputs: Sequence[Profile]) -> dict[str, Any]:
    """The keys of a column that is read as text: a note, a composition or a category."""
    column = guess.column
    keys: dict[str, Any] = {"label": without_footnote(column.header)}
    if guess.role != "input":
        return keys | {"type": "text"}
    if seems_formulas(column):
        unread = first_unread(column)
        if unread is None:
            guess.reason = guess.reason or what_is_lost(column, inputs)
            return keys | {"type": "composition"}
        if guess.kind == CATALYST and not guess.reason:
            remedy = f'To predict for new ones, write each as in "10 wt% Ni/Al2O3", beginning with "{unread}"'
            guess.reason = Reason("names, as not all are understood as compositions", remedy)
    absences = ("0", "no") if guess.kind == CATALYST and column.names != {"yes"} else ("0",)
    written = {text.lower() for text in column.texts}
    return keys | {"type": "category", "spellings": {text: NOTHING for text in absences if text in written}}


def _field(guess: Guess, inputs: Sequence[Profile]) -> DraftField:
    column = guess.column
    keys = _number_keys(guess) if column.is_numeric and guess.role != "note" else _text_keys(guess, inputs)
    if guess.role == "input":
        keys["kind"] = guess.kind
        # Geometry stays optional, as `suggest` would otherwise refuse to start without it.
        keys["required"] = column.is_complete and guess.kind != GEOMETRY
    else:
        keys["role"] = guess.role
    return DraftField(keys, guess.reason.text if guess.reason else "")


class Fields:
    """The fields and rules that the guesses about one table amount to."""

    def __init__(
        self, guesses: Sequence[Guess], composition: Composition | None, pairs: Sequence[Pair]
    ) -> None:
        self.fields: dict[str, DraftField] = {}
        self.rules: dict[str, dict[str, str]] = {}
        self.names: dict[Guess, str] = {}
        self._labels = {key(guess.column.label) for guess in guesses}
        inputs = [guess.column for guess in with_role(guesses, "input")]
        element_columns = composition.amounts if composition and not composition.slots else []
        slot_parts = [part for slot in composition.slots for part in slot] if composition else []
        for guess in guesses:
            if guess in slot_parts:
                self._add_slot_part(guess)
            elif guess not in element_columns:
                self._add(guess, _field(guess, inputs))
        if len(targets := with_role(guesses, "target")) == 1:
            self._keys(targets[0])["required"] = True
        if composition:
            self._add_composition(composition, guesses)
        for pair in pairs:
            self._couple(pair)
        self._pool_categories(unpooled={self.names[pair.name] for pair in pairs})
        self._tie_conditions()

    @property
    def inputs(self) -> list[str]:
        return [name for name, field in self.fields.items() if "role" not in field.keys]

    def _keys(self, guess: Guess) -> dict[str, Any]:
        return self.fields[self.names[guess]].keys

    def _add(self, guess: Guess, field: DraftField) -> None:
        """Add a column's field under a name that no other has."""
        label = field.keys["label"]
        unit = field.keys.get("unit", "")
        taken = list(self.fields)
        if guess.role == "input":  # formulas name inputs, and are parsed as Python
            taken += keyword.kwlist
        if key(slug(label)) in self._labels - {key(label)}:  # or `S(C2=)` would answer to `S(C2)` too
            taken.append(_field_name(label, unit, "", ()))
        name = _field_name(label, unit, guess.column.letter.lower(), taken)
        self.names[guess] = name
        self.fields[name] = field

    def _add_slot_part(self, guess: Guess) -> None:
        column = guess.column
        if column.is_numeric:
            keys = {"label": column.label, "role": "note", "unit": column.unit, "min": 0}
        else:
            keys = {"label": without_footnote(column.header), "role": "note", "type": "text"}
        self._add(guess, DraftField(keys))

    def _add_composition(self, composition: Composition, guesses: Sequence[Guess]) -> None:
        """Add the composition, and a field for its total if it holds loadings: models see only its shares."""
        label = "Elements" if "composition" in self.fields else "Composition"
        keys: dict[str, Any] = {"label": label, "type": "composition", "kind": CATALYST}
        keys["required"] = composition.is_complete
        if composition.slots:
            keys["slots"] = [[self.names[part] for part in slot] for slot in composition.slots]
            comment = "from the pairs of columns that give an element and its amount"
        else:
            keys |= {"element_columns": True, "unit": composition.unit}
            comment = "from the columns that are headed by an element"
        added = {_field_name(label, "", "all", self.fields): DraftField(keys, comment)}
        own_totals = [
            guess
            for guess in guesses
            if guess.role == "input"
            and guess not in composition.amounts
            and np.allclose(guess.column.numbers, composition.totals, rtol=0.02)
        ]
        if own_totals:
            self._keys(own_totals[0])["kind"] = CATALYST
        elif not composition.is_whole:
            label = f"{label} total"
            keys["total_in"] = _field_name(label, composition.unit, "sum", self.fields)
            total = {"label": label, "unit": composition.unit, "min": 0, "kind": CATALYST}
            added[keys["total_in"]] = DraftField(total, "the sum of the composition's amounts")
        self.fields = added | self.fields

    def _couple(self, pair: Pair) -> None:
        """Add the rule that flags an amount without a name, which `suggest` then never offers."""
        name = self.names[pair.name]
        field = self.fields[name]
        if field.keys["type"] != "category":
            return
        unnamed = np.array([not text for text in pair.name.column.texts])
        if unnamed.any() and pair.amount.column.is_absent[unnamed].all():
            field.keys["default"] = NOTHING
            field.comment = "an empty cell means none, as no amount stands beside it"
        self.rules[f"unnamed_{name}"] = {
            "when": f'(({name} == "{NOTHING}") | missing({name})) & ({self.names[pair.amount]} > 0)',
            "reason": f"{pair.name.column.label} has an amount and no name",
            "effect": "flag",
        }

    def _tie_conditions(self) -> None:
        """Give a formula to each condition that others fix."""
        conditions = {
            name: guess.column
            for guess, name in self.names.items()
            if guess.kind == CONDITIONS and "type" not in self._keys(guess)
        }
        ties = find_ties(conditions)
        for name, formula in ties.formulas.items():
            self.fields[name].keys["formula"] = formula
            self.fields[name].comment = "it follows from other inputs, so `suggest` computes it"
        if ties.incomplete_feed:
            reason = "the shares of the feed do not add up to the whole"
            self.rules["incomplete_feed"] = {"when": ties.incomplete_feed, "reason": reason, "effect": "flag"}

    def _pool_categories(self, unpooled: Collection[str]) -> None:
        """Give numbered categories one pool. It forgets their order, so those with amounts stay out."""
        stems = {
            name: re.sub(r"name_of_|_?\d+$", "", name)
            for name, field in self.fields.items()
            if field.keys.get("type") == "category" and name not in unpooled
        }
        counts = Counter(stems.values())
        for name, stem in stems.items():
            if counts[stem] > 1:
                self.fields[name].keys["pool"] = stem
