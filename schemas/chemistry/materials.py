"""The vocabulary of materials: the names in materials.yaml, and those that a study adds."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

import yaml

from schemas.chemistry.compounds import read_compound
from schemas.errors import CatalitError

# A stated absence, in a category or a composition. An empty cell is unknown.
NOTHING = "none"


class UnknownMaterialError(CatalitError):
    """A name that stands for no composition. Its message says how to give it one."""

    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name = name
        self.cause = cause

    def __str__(self) -> str:
        key = self.name if re.fullmatch(r"[A-Za-z][\w-]+", self.name) else f'"{self.name}"'
        return (
            f"{self.cause}. Write the formula, or add the name to this field in the study's declaration, "
            f"as `materials: {{{key}: ITS FORMULA}}`"
        )


@dataclass(frozen=True)
class Material:
    """What a name such as `P25` or `ZSM-5` stands for."""

    formula: str | None  # None for a zeolite whose name leaves too much open
    is_zeolite: bool = False
    counterion: str = ""  # the metal that balances a zeolite's aluminium, if its name gives one

    def with_aluminium(self, silicon_per_aluminium: float) -> str:
        """A zeolite's formula, for one atom of its framework and without water."""
        aluminium = 1 / (1 + silicon_per_aluminium)
        framework = f"Si{1 - aluminium:.8f}Al{aluminium:.8f}"
        if self.counterion:
            return f"{self.counterion}{aluminium:.8f}{framework}O2"
        return f"{framework}O{2 - aluminium / 2:.8f}"


class Vocabulary:
    """Materials by name."""

    def __init__(self, materials: Mapping[str, Material]) -> None:
        self.materials = dict(materials)
        self._by_key = {name_key(name): material for name, material in materials.items()}

    def find(self, name: str) -> Material | None:
        """The material of this name, whatever its case, spaces and hyphens."""
        return self._by_key.get(name_key(name))

    def extended(self, formulas: Mapping[str, str]) -> "Vocabulary":
        """This vocabulary with more names, each of which replaces every spelling of the same name."""
        added = Vocabulary({name: Material(formula) for name, formula in formulas.items()})
        kept = {name: added.find(name) or material for name, material in self.materials.items()}
        return Vocabulary(kept | added.materials)


def name_key(name: str) -> str:
    """What all spellings of a name share."""
    return name.replace("-", "").replace(" ", "").casefold()


@cache
def _file() -> dict[str, Any]:
    text = Path(__file__).with_name("materials.yaml").read_bytes()
    return yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def common_materials() -> Vocabulary:
    """The vocabulary that every study has."""
    materials = {name: Material(formula) for formula, names in _file()["names"].items() for name in names}
    for kind, formula in (("siliceous", "SiO2"), ("aluminous", None)):
        spellings = product(_file()["zeolites"][kind], ("", "H", "Na"), ("{}", "zeolite {}", "{} zeolite"))
        for framework, cation, pattern in spellings:
            zeolite = Material(formula, is_zeolite=True, counterion=cation.replace("H", ""))
            materials[pattern.format(cation + framework)] = zeolite
    del materials["Y"]  # on its own it is yttrium
    return Vocabulary(materials)


@cache
def usual_oxygen() -> dict[str, float]:
    """The oxygen atoms for one atom of each element, in the element's usual oxide if it has one."""
    oxides = [read_compound(formula, {}) for formula in _file()["usual_oxides"]]
    return {symbol: atoms["O"] / atoms[symbol] for atoms in oxides for symbol in atoms if symbol != "O"}
