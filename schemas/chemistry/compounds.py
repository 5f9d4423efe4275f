"""One compound's formula, such as La₀.₆Sr₀.₄(Mn0.8Fe0.2)O3−δ. A refusal's message reads on from the text."""

import re
from collections import defaultdict
from collections.abc import Mapping

from schemas.chemistry.elements import ELEMENTS
from schemas.errors import CatalitError

SITE_TOLERANCE = 0.021  # lets 0.33 + 0.66 pass on both sites
VACANCY = re.compile(r"(?:(?<=O)|(?<=O\d)|(?<=O\d\d))\s*(?:[-+±]|\+/-)\s*[δ∂d](?![a-z])")
_PAIRS = {"(": ")", "[": "]", "{": "}"}
_SYMBOL = "|".join(sorted(ELEMENTS, key=len, reverse=True))
_TERM = r"(?:\d+(?:\.\d+)?[xyz]?|[xyz])"
_TOKEN = re.compile(rf"(?:([(\[{{])|({_SYMBOL}|[)\]}}])({_TERM}(?:[-+]{_TERM})*)?)")
# A space or a line break within a formula: after a cation's fraction, or before the closing oxygen.
_SPACE_WITHIN = re.compile(r"((?<!O\d)\.\d+) (?=[A-Z(\[])|(?<=[a-z\d)])(?<!O\d) (?=O\d+$)")


def read_compound(text: str, variables: Mapping[str, float]) -> dict[str, float]:
    """The atoms in one formula unit, whether or not they make a compound. `variables` give x, y and z."""
    formula = _SPACE_WITHIN.sub(r"\1", text)
    _refuse_typing_errors(formula)
    closers: list[str] = []
    levels: list[defaultdict[str, float]] = [defaultdict(float)]
    place = 0
    while place < len(formula):
        token = _TOKEN.match(formula, place)
        if token is None:
            raise _unknown_token(formula, place)
        opener, counted, count = token.groups()
        if opener:
            closers.append(_PAIRS[opener])
            levels.append(defaultdict(float))
        elif counted in ELEMENTS or (closers and closers.pop() == counted):
            inner = {counted: 1} if counted in ELEMENTS else levels.pop()
            factor = _count(count, variables)
            for symbol, amount in inner.items():
                levels[-1][symbol] += amount * factor
        else:
            raise CatalitError("has brackets that do not match")
        place = token.end()
    if closers:
        raise CatalitError("has brackets that do not match")
    return {symbol: amount for symbol, amount in levels[0].items() if amount > 0}


def _count(text: str | None, variables: Mapping[str, float]) -> float:
    """The value of a subscript such as `2`, `0.6` or `1-x`. An absent one is 1."""
    total = 0.0
    for sign, number, name in re.findall(r"([-+]?)(?=[\dxyz])([\d.]*)([xyz]?)", text or "1"):
        if name and name not in variables:
            remedy = f'put in the numbers, or add its value, as in "({name} = 0.2)"'
            raise CatalitError(f"has an unresolved {name}; {remedy}. Write oxygen vacancies as O3−δ")
        total += float(f"{sign}{number or 1}") * variables.get(name, 1)
    is_sum_of_numbers = text and re.search("[-+]", text) and not re.search("[xyz]", text)
    if is_sum_of_numbers or not -1e-9 <= total <= 1e6:
        raise CatalitError(f'has the subscript "{text}", which is not a possible amount')
    return round(total, 9)


def _unknown_token(formula: str, place: int) -> CatalitError:
    start = place - 1 if place and formula[place].islower() and formula[place - 1].isupper() else place
    if word := re.match(r"[A-Z][a-z]*|[a-z]+", formula[start:]):
        return CatalitError(f'holds "{word[0]}", which is not an element symbol; check its case too')
    return CatalitError(f'is not understood from "{formula[place:].strip()}" on')


def _refuse_typing_errors(formula: str) -> None:
    has_oxygen = re.search("O(?!s)", formula)
    if re.search(r"[A-Za-z)\]]0\d", formula) or (
        not has_oxygen and re.search(r"[A-Za-z)\]]0$|\d0[1-9](?:[-+±][δd])?$", formula)
    ):
        raise CatalitError("seems to have a zero typed for the letter O")
    if re.search(r"O\.\d", formula):
        raise CatalitError("seems to have the letter O typed for a zero")
    if re.search(r"O\d*\.\d+[A-NP-Z].*O|[·•∙⋅]", formula):
        raise CatalitError(
            "seems to join compounds with a dot; give each with its loading, and leave out water"
        )
    if re.search(r"(?:[NSB]I|C[SU]|SN|[SPNY]B)(?![a-z])|(?<!H)(?<!H\d)CO[\d.]*O|^CO$", formula):
        raise CatalitError("seems to be in capitals; write the symbols as in SiO2 and Co3O4")
