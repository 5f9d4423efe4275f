"""A catalyst's name as it is printed, turned into plain text. A refusal's message reads on from the text."""

import re
import unicodedata
from typing import NamedTuple

from schemas.chemistry.stoichiometry import is_formula
from schemas.errors import CatalitError

_LOOKALIKES = str.maketrans(
    dict.fromkeys("−‐‑‒–—₋", "-") | dict.fromkeys("\u200b\ufeff\u00ad®™") | {"∕": "/", "∶": ":", "ᵧ": "y"}
)
# Superscripts and circled numbers, which Unicode's normalization would turn into counts and symbols.
_RAISED = "²³¹ªº\u02b0-\u02b8\u02e0-\u02e4\u1d2c-\u1d61\u1d9b-\u1dbf\u2070-\u207f\u2460-\u2473\ua7f2-\ua7f4"
_SIGNS = f"[{_RAISED}*†‡§#]+"
# Readers write what Unicode cannot raise as ^(A), and people type ^a or ^{a}.
_MARK = re.compile(rf"{_SIGNS}(?:[,˒] ?{_SIGNS})*|\^(?:\([^)]*\)|\{{[^}}]*\}}|[a-z\d]+)")
_AFTER_A_PART = re.compile(r"\s*(?:$|[-/@+])|\s+\(")
_REFERENCE = re.compile(r" ?\[\d+(?: ?[-,] ?\d+)*\]$")
_DECIMAL_COMMA = re.compile(
    r"(?<=[A-Za-z)]\d),(?=\d)|(?<=\b\d),(?=\d)|(?<=\b\d\d),(?=\d+ ?(?:[%:/]|wt|mol|at))"
)
# The count in La2/3Sr1/3MnO3. After oxygen, as in CeO2/3YSZ, a slash leads to a support.
_FRACTION = re.compile(r"(?<=[A-NP-Za-z])([1-7])[/⁄]([2-8])(?=[A-Z)])")


class PlainText(NamedTuple):
    """A catalyst's name without its typography."""

    text: str
    marks: tuple[str, ...]  # the footnote marks, charges and reference numbers that were left out


def plain_text(printed: str) -> PlainText:
    """A name on one line, with plain digits for subscripts, decimal points, and no footnote marks."""
    text = printed.translate(_LOOKALIKES)
    marks = [_checked(mark) for mark in _MARK.finditer(text)]
    text = " ".join(unicodedata.normalize("NFKC", _MARK.sub("", text)).split())
    if reference := _REFERENCE.search(text):
        marks.append(reference[0].strip())
        text = text[: reference.start()]
    return PlainText(_FRACTION.sub(_as_decimal, _DECIMAL_COMMA.sub(".", text)), tuple(marks))


def _checked(mark: re.Match[str]) -> str:
    """A mark that can be left out: it ends a part, and cannot be a subscript that was raised by mistake."""
    before = unicodedata.normalize("NFKC", mark.string[: mark.start()])
    lowered = unicodedata.normalize("NFKC", mark[0]).strip("^{}()")
    word = re.search(r"[A-Z][A-Za-z\d.()]*(?<=[A-Za-z)])$", before)
    could_be_count = word and lowered.isdecimal() and is_formula(word[0] + lowered)
    if could_be_count or not _AFTER_A_PART.match(mark.string, mark.end()):
        raise CatalitError(
            f'has the raised "{mark[0]}", which may be a count or a footnote mark; lower it or remove it'
        )
    return mark[0]


def _as_decimal(fraction: re.Match[str]) -> str:
    value = int(fraction[1]) / int(fraction[2])
    return f"{value:.6f}" if value < 1 else fraction[0]
