"""A header's text, taken apart into a name, a unit and marks. No study is needed for this."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from schemas.units import plain_text

_FILLER = {"of", "the", "rate", "measured", "actual", "experimental"}
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_RATIO = re.compile(r"(?P<over>[\w()]+) ?[/:] ?(?P<under>[\w()]+)")
# Marks that the numbers below are not the quantity itself.
SCALE = re.compile(
    r"(?:(?:[×*·/÷]|(?<![A-Za-z])[xX]) ?)?(?<![\d.])10(?:\^\(?|(?=-))[-+]?\d\d?\b"
    r"|(?:[×*·/÷]|(?<![A-Za-z])[xX]) ?(?:10+|1(?:[, ]000)+|0\.0*1)(?![\d.])(?! ?m?[gL]\b)"
    r"|(?<![\w.])(?:[×x] ?)?(?:1[eE][-+]?\d\d?|E[-+]\d\d?|'000s?)\b|(?<=\()1000+\b"
    r"|(?i:\b(?:in )?(?:thousands|millions)\b)"
)
TRANSFORM = re.compile(r"(?i)^(?:(?:log(?:10)?|ln|lg|sqrt)(?![a-z])|1(?:000)? ?/)")
GAUGE = re.compile(
    r"(?i)[ ,]*(?:\(gauge\)|\bgauge\b|\bover(?=pressure)|(?<=\))\s*\(g\)$|(?:\(g\)|, g)(?= \())"
)


@lru_cache(maxsize=16384)
def words(text: str) -> tuple[str, ...]:
    """The words of a name, in lower case. `%`, `=`, `+` and a closing `-` count: S(C2=) is not S(C2)."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", plain_text(text))
    folded = spaced.casefold().replace("flowrate", "flow")
    every_word = re.findall(r"(?:[^\W_]|[=+±]|-(?=\)))+|%", folded)
    return tuple(word for word in every_word if word not in _FILLER) or tuple(every_word)


def key(text: str) -> str:
    """What is left of a name without its case, spaces and punctuation."""
    return "".join(words(text))


def unordered_key(text: str) -> str | None:
    """A key that "CO2 conversion" and "Conversion of CO2" share. A ratio has none, as its order matters."""
    return None if re.search("(?i)[/:]|ratio| to ", text) else " ".join(sorted(words(text)))


def without_brackets(text: str) -> str:
    """Text without its brackets and what they hold."""
    return _BRACKETS.sub("", text)


def upside_down(name: str) -> str | None:
    """The name of a ratio's reciprocal: `CO2/H2 ratio` for `H2/CO2 ratio`."""
    flipped, count = _RATIO.subn(r"\g<under>/\g<over>", plain_text(name))
    return flipped if count == 1 else None


def as_ratio(header: str) -> str:
    """A header such as `Ratio of CO2 to H2`, rewritten as `CO2/H2 ratio`."""
    slashed = re.sub(r"(?i)[ -]to[ -]", "/", header)
    return re.sub(r"(?i)^((?:molar |feed )*ratio)(?: of)? ([^\s/:]+ ?[/:] ?\S+)", r"\2 ratio", slashed)


class HeaderReading(NamedTuple):
    """One way to read a header as a name and a unit."""

    name: str
    unit: str
    is_bracketed: bool = False  # whether the unit fills brackets of its own


def split_header(header: str) -> Iterator[HeaderReading]:
    """Every way to read a header as a name and a unit, those with brackets first."""
    for brackets in reversed(list(_BRACKETS.finditer(header))):
        before = header[: brackets.start()]
        inside = brackets[0][1:-1].strip()
        after = re.sub(r"^ ?(?:[a-g]|\^\d+)$", "", header[brackets.end() :])
        yield HeaderReading(f"{before} {after}".strip(" ,/"), inside, is_bracketed=True)
        # A symbol or a remark may share the brackets: "(η, %)", "(%, corrected)".
        first, comma, second = map(str.strip, inside.replace(";", ",").partition(","))
        if comma:
            yield HeaderReading(f"{before}({first}) {after}".strip(), unit=second)
            yield HeaderReading(f"{before}({second}) {after}".strip(), unit=first)
    for gap in re.finditer(r" in |\s*[,/]\s*|[ _]|(?<=\w)(?=%)", header):
        yield HeaderReading(header[: gap.start()], header[gap.end() :])
    if header.startswith("%"):
        yield HeaderReading(header[1:], "%")
