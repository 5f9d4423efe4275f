"""The gases that a header or a cell names."""

import re
from functools import lru_cache

from schemas.units import plain_text

INERT = frozenset({"Ar", "He", "N2", "Ne", "Kr", "Xe"})
# Each gas with its names. Formulas match in any case, but for those that would then be a word or an element.
_SPELLINGS = {
    "CO2": "co2|carbon dioxide",
    "CO": "(?-i:CO)|carbon monoxide",
    "CH4": "ch4|methane|biogas|natural gas",
    "C2H6": "c2h6|ethane",
    "C2H4": "c2h4|ethylene|ethene",
    "C3H8": "c3h8|propane",
    "H2": "h2|hydrogen",
    "H2O": "h2o|water|steam|humidity|humidified|humid|moisture|(?-i:RH)",
    "H2S": "h2s",
    "O2": "o2|oxygen",
    "N2O": "n2o",
    "NH3": "nh3|ammonia",
    "SO2": "so2",
    "air": "air",
    "N2": "n2|nitrogen",
    "Ar": "ar|argon",
    "He": "he|helium",
    "Ne": "(?-i:Ne)|neon",
    "Kr": "kr|krypton",
    "Xe": "xe|xenon",
}
_ALTERNATIVES = "|".join(f"(?P<{gas}>{spellings})" for gas, spellings in _SPELLINGS.items())
# A symbol's letter may stand before a formula, as in pO2, yAr and XCH4.
GAS = re.compile(
    rf"(?i)(?:(?<![a-z])|(?<=\b[pxyχ])(?-i:(?=[A-Z]\w*\d|Ar|He)))(?:{_ALTERNATIVES})(?![a-z0-9])"
)


@lru_cache(maxsize=4096)
def gases_in(text: str) -> tuple[str, ...]:
    """The formulas of the gases that text names, each once, in their order."""
    return tuple(dict.fromkeys(str(match.lastgroup) for match in GAS.finditer(plain_text(text))))
