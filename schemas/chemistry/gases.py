"""The gases and vapours that a header or a cell names."""

import re
from functools import lru_cache

from schemas.units import plain_text

NOBLE = frozenset({"Ar", "He", "Ne", "Kr", "Xe"})
INERT = NOBLE | {"N2"}
# The formula for each name.
NAMES = {
    "carbon dioxide": "CO2",
    "carbon monoxide": "CO",
    "methane": "CH4",
    "ethane": "C2H6",
    "ethylene": "C2H4",
    "ethene": "C2H4",
    "acetylene": "C2H2",
    "propane": "C3H8",
    "propylene": "C3H6",
    "butane": "C4H10",
    "benzene": "C6H6",
    "toluene": "C7H8",
    "methanol": "CH3OH",
    "meoh": "CH3OH",
    "ethanol": "C2H5OH",
    "etoh": "C2H5OH",
    "hydrogen": "H2",
    "water": "H2O",
    "steam": "H2O",
    "oxygen": "O2",
    "ammonia": "NH3",
    "nitrogen": "N2",
    "argon": "Ar",
    "helium": "He",
    "neon": "Ne",
    "krypton": "Kr",
    "xenon": "Xe",
}
_UNNAMED = ("air", "D2", "H2S", "N2O", "NO", "NO2", "SO2", "SF6", "HCl", "CCl4")
_FORMULAS = tuple(dict.fromkeys([*NAMES.values(), *_UNNAMED]))
KNOWN = frozenset(_FORMULAS)
# Words that show a gas to be there, though they are not its name.
_SIGNS = {
    "CH4": ("biogas", "natural gas", "methan"),
    "CO": ("syngas",),
    "H2O": ("humidity", "humidified", "humid", "moisture", "(?-i:RH)"),
}
# In another case these are a word or an element. All other formulas match in any case.
_CASE_MATTERS = ("CO", "NO", "NO2", "Ne", "D2")


def _pattern_of(gas: str) -> str:
    formula = f"(?-i:{gas})" if gas in _CASE_MATTERS else gas
    names = (name for name, meant in NAMES.items() if meant == gas)
    return f"(?P<{gas}>{'|'.join([formula, *names, *_SIGNS.get(gas, ())])})"


_ANY_GAS = "|".join(map(_pattern_of, _FORMULAS))
# A symbol's letter may stand before a formula, as in pO2, nH2 and XCH4, and `in` or `out` behind it.
_START = r"(?<![a-z])|(?<=\b[pxyχnfq])(?-i:(?=[A-Z]\w*\d|Ar|He))"
# "He et al." is an author.
_END = r"(?![a-z0-9]| et al)|(?-i:(?<=[A-Z\d])(?=(?:in|out)\b)|(?<=\d)(?=CO2|CH4|H2))"
GAS = re.compile(rf"(?i)(?:{_START})(?:{_ANY_GAS})(?:{_END})")


@lru_cache(maxsize=4096)
def gases_in(text: str) -> tuple[str, ...]:
    """The formulas of the gases that text names, each once, in their order."""
    return tuple(dict.fromkeys(str(match.lastgroup) for match in GAS.finditer(plain_text(text))))
