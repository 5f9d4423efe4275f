"""What the words of a header say that its column holds."""

import re
from enum import Enum, auto
from functools import cache
from pathlib import Path

import yaml

from curation.drafting.profiles import Profile
from schemas.chemistry.gases import NAMES, NOBLE, gases_in
from schemas.chemistry.stoichiometry import is_formula
from schemas.units import is_common_unit, plain_text


class Topic(Enum):
    """What a header is about."""

    RESULT = auto()
    BOOKKEEPING = auto()
    CATALYST = auto()
    GEOMETRY = auto()
    CONDITION = auto()
    # The amount of a gas or a liquid, which may have been fed or formed.
    SPECIES = auto()
    # A voltage or a current: one of them is set, and the other responds.
    ELECTRICAL = auto()
    UNKNOWN = auto()


SELDOM_FORMED = frozenset({"CO2", "O2", "N2", "H2O"})
FED_OR_FORMED = frozenset({"H2", "CH4"})
# A species reacts or forms. Benzene and toluene are solvents as often.
_NO_SPECIES = {*NOBLE, "C6H6", "C7H8"}
_SPECIES_NAMES = {name: gas for name, gas in NAMES.items() if gas not in _NO_SPECIES} | {"carbon": "C"}
_SPECIES = (
    r"CO2|COx|(?-i:CO|NO)|CH4|H2O2?|H2|O[23]|N2O?|NH3|NO[2x]|HONO|HNO[23]|CH3OH|HCOOH?|HCHO|CH3COOH"
    r"|DME|C\d+H\d+(?:OH?)?|C[2-9](?:-C?\d+)?[+=]?"
    r"|propanol|formate|formic acid|acetate|acetic acid|formaldehyde|ozone|syngas"
    r"|olefins?|paraffins?|aromatics|hydrocarbons?|oxygenates?|alcohols?|" + "|".join(_SPECIES_NAMES)
)
_ONE_SPECIES = re.compile(rf"(?i)(?<![^\W_])(?:{_SPECIES})(?![^\W_])")
# X(CH4), S_CO, SCO2, rCO, jCO, and C2y, COs. A small x or y before a species is a mole fraction.
_RESULT_SYMBOL = re.compile(
    rf"^(?:[XSYrRj]|FE|fe|s(?= ))[ (-]*(?i:{_SPECIES}|co|total|tot)(?![^\W_])"
    rf"|^(?i:{_SPECIES})(?:[ys]| ?[XSY])$"
    r"|\bFE\b|^[ηα]|^R\^?2$|^[Tt] ?(?:10|50|90)$|^Ea$|±"
)
_RESULT_IN_CHINESE = re.compile("转化率|选择性|收率|产率|效率")
_RATE_UNIT = re.compile(r"mol.*(?:g|cm|m\^?-?2|kWh)")
# Of a catalyst in the reactor or on an electrode, or of a solution.
_DOSE_UNIT = re.compile(r"m?M|m?(?:g|mol)[/ ·](?:m?L|cm)\^?-?[12]?|m?g")
PRESSURE_UNIT = re.compile("(?i)m?bar[ag]?|[hkm]?Pa|atm|torr|psi[ag]?")
_FEED_RATIO = re.compile(r"(?i)\b(?:CO2|CH4|H2|O2|N2|H2O) ?(?:[/:]|to|) ?(?:CO2|CH4|H2|O2|N2|H2O)\b")


@cache
def _pattern(word_list: str) -> re.Pattern[str]:
    """A pattern for any entry of one list in `header_words.yaml`."""
    entries = _word_lists()[word_list].split(",")
    alternatives = "|".join(entry.strip().replace("*", r"\w*") for entry in entries)
    return re.compile(rf"(?i)(?<![^\W\d])(?:{alternatives})(?![^\W\d])")


@cache
def _word_lists() -> dict[str, str]:
    return yaml.safe_load(Path(__file__).with_name("header_words.yaml").read_bytes())


def _says(word_list: str, words: str) -> bool:
    """Whether words hold an entry of one list in `header_words.yaml`."""
    return bool(_pattern(word_list).search(words))


def words_of(column: Profile) -> str:
    """A column's label with spaces between its words: `calcTemp_1` as `calc Temp 1`."""
    spaced = re.sub(
        r"(?<=[a-z]{2})(?=[A-Z][a-z\d]|CO|CH)|(?<=\d)(?=[a-z]{3})|[_.]|(?<=[^\W\d]{2})-(?=[^\W\d])",
        " ",
        plain_text(column.label),
    )
    return " ".join(spaced.split())


def species_in(column: Profile) -> set[str]:
    """The gases and liquids that a header names, each in one spelling. `Co` is cobalt, and `co` is CO."""
    words = re.sub(r"\bco\b(?! ?(?:cat|prec|impr|load))", "CO", words_of(column))
    words = re.sub("^C$", "carbon", words) if "%" in column.unit else words
    words = re.sub(r"^[XSYxyp](?=[CHNO][A-Z\d])", "", words)
    return {_SPECIES_NAMES.get(name.lower(), name.upper()) for name in _ONE_SPECIES.findall(words)}


def names_one_gas(column: Profile) -> bool:
    """Whether a header names exactly one species or inert gas."""
    words = words_of(column)
    inert = [*NOBLE.intersection(gases_in(words)), *re.findall(r"(?i)\binert\b", words)]
    return len(species_in(column)) + len(inert) == 1


def species_fed(column: Profile) -> set[str]:
    """The species that a header shows to be in the feed, as `CH4 conversion` and `H2/CO2` do."""
    words = words_of(column)
    consumed = re.search(r"(?i)conv|^(?-i:X)", words) and " to " not in words
    return species_in(column) if consumed or _says("feed", words) or _FEED_RATIO.search(words) else set()


def names_paper(column: Profile) -> bool:
    """Whether a header of bookkeeping, such as `Article no.`, is about the paper itself."""
    words = words_of(column)
    return _says("paper", words) and not re.search("(?i)year|date|type|page|note", words)


def may_be_input(column: Profile) -> bool:
    """Whether a header of bookkeeping, such as `Group` or `Class`, could also be that of an input."""
    return _says("doubtful_bookkeeping", words_of(column))


def names_catalyst(column: Profile) -> bool:
    """Whether a header is no more than `Catalyst`, `Sample ID` or the like."""
    return _says("catalyst_name", words_of(column))


def is_amount_of(amount: Profile, name: Profile, adjacent: bool) -> bool:
    """Whether a header such as `Metal 1 loading` gives the amount of what `Metal 1` names.

    A bare `Loading` does so only in the next column.
    """
    subject = _subject(_pattern("amount").sub("", words_of(amount)))
    says_amount = bool(_says("amount", words_of(amount)) or re.search("%|percent|mol$", amount.unit))
    return says_amount and (subject == _subject(words_of(name)) or (adjacent and not subject))


def _subject(words: str) -> str:
    return re.sub(r"(?i)\b(?:name|type|of)\b|\W", "", words).lower()


def is_reduction(column: Profile) -> bool:
    """Whether a header is about a reduction, which may be a pretreatment or a step of a cycle."""
    return _says("reduction", words_of(column))


def may_be_negative(column: Profile) -> bool:
    """Whether a header names a quantity that has a sign."""
    return _says("signed", words_of(column)) and not re.search("(?i)input|density", column.label)


def _is_result(column: Profile, words: str) -> bool:
    if _says("result", words) or _RESULT_IN_CHINESE.search(words):
        return True
    if _says("feed", words):
        return False
    symbol = _RESULT_SYMBOL.search(words) or (words in ("X", "S", "Y") and column.unit == "%")
    rate = _says("rate", words) and not (_says("set_rate", words) or _says("pretreatment", words))
    return bool(symbol or rate)


def _is_bookkeeping(column: Profile, words: str) -> bool:
    if words == "NO" and (column.unit or (column.known_numbers % 1).any()):
        return False  # nitric oxide
    other_words = re.sub(r"[\W\d]", "", _pattern("bookkeeping_word").sub("", words))
    only_bookkeeping = not other_words and (_says("bookkeeping_word", words) or words == "#")
    return not column.unit and bool(only_bookkeeping or _says("bookkeeping", words))


def _is_solid(word: str) -> bool:
    """Whether a word is the formula of something that a catalyst is made of, such as `Ni` or `Al2O3`."""
    is_word_or_gas = word in ("Ar", "He", "Re", "In", "At", "As", "Pr")
    return bool(re.search("[A-Z][a-z]", word)) and not is_word_or_gas and is_formula(word)


def names_solids(column: Profile) -> bool:
    """Whether most of a column's texts hold such a formula, as `10%Ni/Al2O3` and `Cu foil` do."""
    solids = [name for name in column.names if any(map(_is_solid, re.split(r"[ /%@-]", name)))]
    return len(solids) > len(column.names) / 2


def _topic_of_input(column: Profile, words: str) -> Topic:
    """The topic of a column that is neither a result by its name nor bookkeeping.

    The tests are in order of precedence: a calcination temperature is of the catalyst, and no condition.
    """
    by_weight = "wt" in column.unit.lower() or column.unit.lower().startswith("at")
    if _says("pretreatment", words) or (is_reduction(column) and not _says("electrical", words)):
        return Topic.CATALYST
    is_of_the_feed = _says("feed", words) or _FEED_RATIO.search(words)
    if is_of_the_feed or (_says("catalyst_charge", words) and not by_weight):
        return Topic.CONDITION
    if _says("geometry", words) and not re.search("(?i)packing|bead|catalyst|support", words):
        return Topic.GEOMETRY
    if _says("catalyst", words) and not _says("not_of_catalyst", words):
        return Topic.CATALYST
    if _says("electrical", words) or (column.unit or words) in ("V", "kV", "mA"):
        return Topic.ELECTRICAL
    if column.is_numeric and species_in(column) - SELDOM_FORMED - FED_OR_FORMED:
        return Topic.RESULT if _RATE_UNIT.search(column.unit) else Topic.SPECIES
    if _says("condition", words) or PRESSURE_UNIT.fullmatch(column.unit):
        return Topic.CONDITION
    if species_in(column) and column.is_numeric:
        return Topic.RESULT if _RATE_UNIT.search(column.unit) else Topic.SPECIES
    if _DOSE_UNIT.fullmatch(column.unit):
        return Topic.CONDITION
    if by_weight or _says("catalyst_share", words) or any(map(_is_solid, re.split("[ /:()-]", words))):
        return Topic.CATALYST
    is_bare_unit = len(words) > 1 and is_common_unit(words)
    return Topic.CONDITION if _pattern("amount").fullmatch(words) or is_bare_unit else Topic.UNKNOWN


def topic_of(column: Profile) -> Topic:
    """What a column is about, by the words and the unit of its header."""
    words = words_of(column)
    if _is_bookkeeping(column, words):
        return Topic.BOOKKEEPING
    return Topic.RESULT if _is_result(column, words) else _topic_of_input(column, words)
