"""One compound's formula, such as La₀.₆Sr₀.₄(Mn0.8Fe0.2)O3−δ. A refusal's message reads on from the text."""

import re
from collections import Counter
from collections.abc import Mapping

from schemas.chemistry.elements import ELEMENTS
from schemas.errors import CatalitError

SITE_TOLERANCE = 0.021  # lets 0.33 + 0.66 pass on both sites
VACANCY = re.compile(r"(?:(?<=O)|(?<=O\d)|(?<=O\d\d))\s*(?:[-+±]|\+/-)\s*[δ∂d](?![a-z])")
_PAIRS = {"(": ")", "[": "]", "{": "}"}
_SYMBOL = "|".join(sorted(ELEMENTS, key=len, reverse=True))
_TERM = r"(?:\d+(?:\.\d+)?[xyz]?|[xyz])"
_TOKEN = re.compile(rf"(?:([(\[{{])|({_SYMBOL}|[)\]}}])({_TERM}(?:[-+]{_TERM})*)?)")


def read_compound(text: str, variables: Mapping[str, float]) -> Counter[str]:
    """The atoms in one formula unit. `variables` are the values of x, y and z."""
    formula = re.sub(r"(\.\d+) (?=[A-Z(\[])|(?<=[a-z]) (?=O3$)", r"\1", text)
    _refuse_slips(formula)
    closers: list[str] = []
    levels: list[Counter[str]] = [Counter()]
    place = 0
    while place < len(formula):
        token = _TOKEN.match(formula, place)
        if token is None:
            raise _stranger(formula, place)
        opener, what, count = token.groups()
        if opener:
            closers.append(_PAIRS[opener])
            levels.append(Counter())
        elif what in ELEMENTS or (closers and closers.pop() == what):
            inner = {what: 1} if what in ELEMENTS else levels.pop()
            levels[-1].update({name: each * _count(count, variables) for name, each in inner.items()})
        else:
            raise CatalitError("has brackets that do not match")
        place = token.end()
    if closers:
        raise CatalitError("has brackets that do not match")
    _refuse_open_sites(formula, +levels[0])
    return +levels[0]


def _count(text: str | None, variables: Mapping[str, float]) -> float:
    total = 0.0
    for sign, number, name in re.findall(r"([-+]?)(?=[\dxyz])([\d.]*)([xyz]?)", text or "1"):
        if name and name not in variables:
            remedy = f'put in the numbers, or add its value, as in "({name} = 0.2)"'
            raise CatalitError(f"has an unresolved {name}; {remedy}. Write oxygen vacancies as O3−δ")
        total += float(f"{sign}{number or 1}") * variables.get(name, 1)
    if total < -1e-9 or total > 1e6 or (re.search("[-+]", text or "") and not re.search("[xyz]", text or "")):
        raise CatalitError(f'has the subscript "{text}", which is not a possible amount')
    return round(total, 9)


def _stranger(formula: str, place: int) -> CatalitError:
    start = place - 1 if place and formula[place].islower() and formula[place - 1].isupper() else place
    if word := re.match(r"[A-Z][a-z]*|[a-z]+", formula[start:]):
        return CatalitError(f'holds "{word[0]}", which is not an element symbol; check its case too')
    return CatalitError(f'is not understood from "{formula[place:].strip()}" on')


def _refuse_slips(formula: str) -> None:
    has_oxygen = re.search("O(?!s)", formula)
    if re.search(r"[A-Za-z)\]]0\d", formula) or (
        not has_oxygen and re.search(r"[A-Za-z)\]]0$|\d0[1-9](?:[-+±][δd])?$", formula)
    ):
        raise CatalitError("seems to have a zero typed for the letter O")
    if re.search(r"O\.\d", formula):
        raise CatalitError("seems to have the letter O typed for a zero")
    if re.search(r"O\d*\.\d+[A-NP-Z].*O", formula):
        raise CatalitError(
            "seems to join compounds with a dot; give each with its loading, and leave out water"
        )
    if re.search(r"(?:[NSB]I|C[SU]|SN|[SPNY]B)(?![a-z])|(?<!H)(?<!H\d)CO[\d.]*O|^CO$", formula):
        raise CatalitError("seems to be in capitals; write the symbols as in SiO2 and Co3O4")


def _refuse_open_sites(formula: str, atoms: Mapping[str, float]) -> None:
    """In a substituted ABO₃ the cations add up to 2. A factor after a bracket marks a deliberate deficit."""
    cations = sum(atoms.values()) - atoms.get("O", 0)
    substituted = atoms.get("O") == 3 and "." in formula and not re.search(r"[)\]}]\d\.", formula)
    if substituted and len(atoms) > 3 and SITE_TOLERANCE < abs(cations - 2) < 0.75:
        raise CatalitError(f"has site fractions that add up to {cations:.4g}, and in ABO3 they add up to 2")
