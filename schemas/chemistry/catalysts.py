"""A catalyst as chemists write it: compounds with their loadings, as in `2 wt% Mn-5 wt% Na2WO4/SiO2`.

A refusal's message reads on from the text.
"""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from schemas.chemistry.compounds import VACANCY, read_compound
from schemas.chemistry.elements import atomic_weight
from schemas.errors import CatalitError

_LOOKALIKES = str.maketrans("−‐‑‒–—₋", "-------", "\u200b\ufeff\u00ad")
_BASES = {"w": "wt", "mas": "wt", "mol": "mol", "at": "at"}
_LOADING = r"(\d+(?:\.\d+)?) ?(?:(?i:(wt|weight|w|mass|mole?|at|atom))\.? ?-?)?%(?: ?(wt|mol|at)\b\.?)?"
_VARIABLE = r"([xyz]) ?= ?(\d+(?:\.\d+)?)"
_VARIABLES = re.compile(rf"[ ,;]*(?:with |for )?\(?{_VARIABLE}(?:(?:[ ,;]|and)+{_VARIABLE})*\)?$")
_PHASE = re.compile(r"(?<![\w.])(?:[αβγδθχηκcmth]|alpha|beta|gamma|theta)-(?=[A-Z])")
# A dash joins two compounds, unless it is the minus of a subscript such as 1-x.
_JOINT = re.compile(r" ?(?:/|[-+,](?![\d.]*[xyz])) ?")


@dataclass(frozen=True)
class Part:
    formula: str
    loading: float | None  # in percent; None for what makes up the rest
    basis: str  # wt, mol (of formula units), at (of the atoms other than oxygen), or "" with no loading


@dataclass(frozen=True)
class Catalyst:
    parts: tuple[Part, ...]
    variables: dict[str, float]
    supported: bool  # whether its last part stands after a slash

    def atoms(self, part: Part) -> Counter[str]:
        atoms = read_compound(part.formula, self.variables)
        if not atoms.keys() - {"O"}:
            raise CatalitError(f'has a part, "{part.formula}", with no element but oxygen')
        return atoms

    def mol_pct(self, parts: tuple[Part, ...]) -> dict[str, float]:
        """Every element but oxygen in these of its parts, as a share of them."""
        each, moles = [self.atoms(part) for part in parts], Counter[str]()
        shares = self._loadings() if len(parts) > 1 or parts[0].loading is not None else [1.0]
        basis = max(part.basis for part in self.parts)
        for atoms, share in zip(each, shares, strict=False):
            per_unit = {
                "wt": sum(atomic_weight(name) * count for name, count in atoms.items()),
                "at": atoms.total() - atoms["O"],
            }.get(basis, 1)
            moles.update({name: share * count / per_unit for name, count in atoms.items() if name != "O"})
        if not moles.total():
            raise CatalitError("has loadings that are all zero")
        return {name: 100 * amount / moles.total() for name, amount in (+moles).items()}

    def _loadings(self) -> list[float]:
        open_ended = [part.formula for part in self.parts if part.loading is None]
        given = sum(part.loading or 0 for part in self.parts)
        if len(open_ended) > 1:
            raise CatalitError(
                f"gives no loading for {' or '.join(open_ended[:-1])}; give one for all but the support, "
                'as in "2 wt% Mn-5 wt% Na2WO4/SiO2"'
            )
        if len({part.basis for part in self.parts} - {""}) > 1:
            raise CatalitError("mixes loadings by weight and by amount; give them all in one way")
        if given > 100.5 or (not open_ended and given < 99.5):
            raise CatalitError(f"has loadings that add up to {given:g}%")
        return [max(100 - given, 0) if part.loading is None else part.loading for part in self.parts]


def read_catalyst(text: str, last_is_a_name: bool = False) -> Catalyst:
    """With `last_is_a_name`, what follows the last slash is kept as written, as for ZSM-5."""
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).split())
    plain, variables = VACANCY.sub("", re.sub(r"(?<=[A-Za-z)]\d),(?=\d)|(?<=\b\d),(?=\d)", ".", plain)), {}
    if given := _VARIABLES.search(plain):
        variables = {name: float(value) for name, value in re.findall(_VARIABLE, given[0])}
        plain = plain[: given.start()]
    plain = plain.replace(" on ", "/").replace("-%", "%")
    active, slash, support = plain.rpartition("/")
    if slash and last_is_a_name:
        parts = [
            *map(_part, _JOINT.split(_PHASE.sub("", active))),
            Part(_PHASE.sub("", support.strip()), None, ""),
        ]
    else:
        parts = list(map(_part, _JOINT.split(_PHASE.sub("", plain))))
    if plain.endswith("%)") and (last_is_a_name or any(part.loading is None for part in parts)):
        raise CatalitError(
            'leaves open which part its loading is of; put it before that, as in "5 wt% Li/MgO"'
        )
    if len(parts) == 1 and parts[0].loading not in (None, 100):
        raise CatalitError('gives a loading and no support; name it, as in "5 wt% Li/MgO"')
    return Catalyst(tuple(parts), variables, bool(slash))


def _part(text: str) -> Part:
    before, after = re.match(rf"\(?{_LOADING}\)? ?", text), re.search(rf" ?\({_LOADING}\)$", text)
    found = before or after
    if found is None:
        if re.match(r"[\d.]+ ?[A-Z]", text):
            raise CatalitError(f'has a number before "{text.lstrip("0123456789. ")}"; add wt% or mol% to it')
        return Part(text, None, "")
    said = (found[2] or found[3] or "").lower()
    if not said:
        raise CatalitError(f'does not say what "{found[1]}%" is a share of; write wt% or mol%')
    basis = next(basis for start, basis in _BASES.items() if said.startswith(start))
    return Part(text[: found.start()] + text[found.end() :], float(found[1]), basis)
