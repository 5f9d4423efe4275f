"""Whether a text that parses as a formula is one. BSCF and CuZnAl631 parse, and are no compounds.

A formula is understood if it is an element, gives fractions, balances its charges, or has the small whole
counts of an alloy, carbide or the like. A refusal's message reads on from the text.
"""

import math
import re
from collections.abc import Mapping
from functools import cache, lru_cache

from schemas.chemistry.compounds import SITE_TOLERANCE, read_compound
from schemas.chemistry.elements import radii_pm
from schemas.chemistry.perovskites import NO_CATIONS, deficient_sites
from schemas.errors import CatalitError

ANION_CHARGES = {"H": -1, "C": -4, "N": -3, "P": -3, "O": -2, "S": -2, "Se": -2}
ANION_CHARGES |= dict.fromkeys(("F", "Cl", "Br", "I"), -1)
NON_METALS = frozenset({*ANION_CHARGES, "He", "Ne", "Ar", "Kr", "Xe", "Rn"})
CHARGE_TOLERANCE = 0.1  # as a share of the anions' charge; it lets BaNiAl11O19 pass
LARGEST_PLAIN_COUNT = 9  # of an alloy that leaves some count unwritten, as LaNi5 does
LARGEST_COUNT = 30  # of an alloy that writes them all, as Sm2Co17 does

# With metals these form compounds in which charges need not balance, such as Fe3C, Ni2P and Co9S8.
_INTERSTITIAL = frozenset({"H", "C", "N", "P", "S", "Se"})
# The charges for which Shannon lists no radius in six-fold coordination or higher.
_MORE_CHARGES = {"H": (1,), "Sn": (2,), "Ru": (8,), "Os": (8,)}
# The metals that a catalyst can hold as metals. Beside any other, as in NiAl or CeZr, an oxide is meant.
_REDUCIBLE = frozenset(re.findall("[A-Z][a-z]?", "FeCoNiCuZnGaGeMoRuRhPdAgCdInSnSbWReOsIrPtAuPbBi"))
_WITHOUT_MONOCARBIDE = frozenset({"Fe", "Co", "Ni", "Cu", "Ru", "Rh", "Pd", "Ag", "Ir", "Pt", "Au"})
_PEROXIDE_OR_ION = re.compile(r"(?:Li2|Na2|K2?|Rb2?|Cs2?|Sr|Ba)O2|[SP]O4")
_ACRONYM = re.compile(r"[A-Z]{2,}[\d.]*")
# Formulas of one-letter symbols: a metal or boron, then one anion, an oxoanion, or oxygen and another anion.
_FORMULA_IN_CAPITALS = re.compile(r"[BKUVWY](?:[A-Z][\d.]*|H?[A-Z]O[2-4]|O[FHI]|OOH|B[FH]4)|[HP]N?O[34]")
_COUNT = re.compile(r"[A-Z][a-z]?([\d.]*)")


def read_formula(text: str, variables: Mapping[str, float]) -> Mapping[str, float]:
    """The atoms in one formula unit, if the text is understood as chemistry."""
    return _read_formula(text, tuple(variables.items()))


@lru_cache(maxsize=4096)
def _read_formula(text: str, variables: tuple[tuple[str, float], ...]) -> Mapping[str, float]:
    atoms = read_compound(text, dict(variables))
    _refuse_open_sites(text, atoms)
    has_fractions = re.search(r"\.\d+ ?[A-Z()\[\]]", text) or (variables and re.search("[xyz]", text))
    if not has_fractions and (doubt := _doubt(text.replace(" ", ""), atoms)):
        raise CatalitError(f"reads as an acronym or a sample code, and not as a formula: {doubt}")
    return atoms


def is_formula(text: str) -> bool:
    """Whether `read_formula` takes the text."""
    try:
        read_formula(text, {})
    except CatalitError:
        return False
    return True


def is_metallic(atoms: Mapping[str, float]) -> bool:
    """Whether it holds only metals, among which boron and silicon count here."""
    return NON_METALS.isdisjoint(atoms)


def _doubt(text: str, atoms: Mapping[str, float]) -> str | None:
    """Why a text without fractions is no formula, if it is none."""
    counts = _COUNT.findall(text)
    if len(atoms) <= 1:
        return "an element on its own takes no count" if any(counts) and "O" not in atoms else None
    if _has_perovskite_shape(atoms) or _PEROXIDE_OR_ION.fullmatch(text):
        return None
    if counts[-1] == "1" and not any(counts[:-1]):
        return "it ends in a serial number"
    if _ACRONYM.fullmatch(text):
        is_compound = _FORMULA_IN_CAPITALS.fullmatch(text) and _charges_balance(atoms)
        return None if is_compound else f"{_in_words(atoms)} form no such compound"
    if text.endswith("C") and text[:-1] in _WITHOUT_MONOCARBIDE:
        return f'if it is {text[:-1]} on carbon, write it as in "5 wt% {text[:-1]}/C"'
    if _charges_balance(atoms):
        return None
    *metals, last = atoms
    is_interstitial = last in _INTERSTITIAL and atoms[last] <= 2 * sum(atoms[metal] for metal in metals)
    if not NON_METALS.isdisjoint(metals) or (last in NON_METALS and not is_interstitial):
        return f"the charges of {_in_words(atoms)} cannot balance in these amounts"
    return _doubt_of_alloy(atoms, counts)


def _doubt_of_alloy(atoms: Mapping[str, float], counts: list[str]) -> str | None:
    """Why these are not the counts of an alloy or an interstitial compound, if they are not."""
    names_an_oxide = is_metallic(atoms) and not any(counts) and not atoms.keys() <= _REDUCIBLE
    if names_an_oxide or (len(counts) > 2 and not any(counts[:-1])):
        return "it lists elements without the amount of each"
    numbers = [float(count or 1) for count in counts]
    if max(numbers) <= LARGEST_PLAIN_COUNT:
        return None
    in_lowest_terms = math.gcd(*map(round, numbers)) == 1 and max(numbers) <= LARGEST_COUNT
    if all(counts) and (in_lowest_terms or math.isclose(sum(numbers), 100)):
        return None
    return f"{max(numbers):g} is not the count of an alloy"


def _in_words(atoms: Mapping[str, float]) -> str:
    *first, last = atoms
    return f"{', '.join(first)} and {last}"


def _has_perovskite_shape(atoms: Mapping[str, float]) -> bool:
    """Whether it is two cations and three oxygen atoms, as a candidate for ABO₃ is whatever its charges."""
    return atoms.get("O") == 3 and math.isclose(sum(atoms.values()), 5) and NO_CATIONS.isdisjoint(atoms)


@cache
def _cation_charges(symbol: str) -> tuple[int, ...]:
    return (*radii_pm(symbol, "a_site"), *radii_pm(symbol, "b_site"), *_MORE_CHARGES.get(symbol, ()))


def _possible_charges(symbol: str, atoms: Mapping[str, float]) -> tuple[int, ...]:
    """The charges that an element can have beside the other atoms of a compound."""
    if symbol not in ANION_CHARGES:
        return _cation_charges(symbol) or (0,)
    if symbol in ("O", "F"):
        return (ANION_CHARGES[symbol],)
    if symbol == "H":
        return (1,) if "O" in atoms else (-1, 1)
    if "O" in atoms:
        in_oxoanion = symbol in ("C", "P") and "H" not in atoms
        return _cation_charges(symbol) if in_oxoanion else (ANION_CHARGES[symbol], *_cation_charges(symbol))
    leads = symbol == next(iter(atoms))
    return _cation_charges(symbol) if leads else (ANION_CHARGES[symbol],)


def _charges_balance(atoms: Mapping[str, float]) -> bool:
    """Whether some mixture of each element's known charges makes the compound neutral."""
    charges = {symbol: _possible_charges(symbol, atoms) for symbol in atoms}
    lowest = sum(count * min(charges[symbol]) for symbol, count in atoms.items())
    highest = sum(count * max(charges[symbol]) for symbol, count in atoms.items())
    negative = sum(count * -min(0, *charges[symbol]) for symbol, count in atoms.items())
    slack = CHARGE_TOLERANCE * negative
    return negative > 0 and lowest - slack <= 0 <= highest + slack


def _refuse_open_sites(text: str, atoms: Mapping[str, float]) -> None:
    """Refuse a substituted ABO₃ whose cations miss 2, unless its A site is deficient or has a factor."""
    is_substituted = atoms.get("O") == 3 and len(atoms) > 3 and "." in text
    if not is_substituted or re.search(r"[)\]}]\d\.", text):
        return
    cations = {symbol: count for symbol, count in atoms.items() if symbol != "O"}
    total = sum(cations.values())
    if SITE_TOLERANCE < abs(total - 2) < 0.75 and not deficient_sites(cations):
        raise CatalitError(f"has site fractions that add up to {total:.4g}, and in ABO3 they add up to 2")
