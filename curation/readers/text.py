"""The one form in which every reader hands on formatted text.

Raised characters become Unicode's own, as in `30¹`. Lowered ones do so only where they would run into a
number, as in `30₁`: a formula is `Al2O3` however it was set. A line break stays a newline. Text that is
struck through or hidden is left out, and the reader says so.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Literal

Script = Literal["baseline", "raised", "lowered"]

_RAISED = dict(
    zip(
        "0123456789+-−–=().abcdefghijklmnoprstuvwxyz",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾˙ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ",
        strict=True,
    )
)
_LOWERED = dict(zip("0123456789+-−–", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋", strict=True))
# These mean the same wherever they stand on the line.
_MARKS = " ,*†‡§#°º'′®™\n\xa0"
_SYMBOL_GLYPHS = dict(
    zip(
        "ABCDEFGHIKLMNOPQRSTUWXYZabcdefghijklmnopqrstuwxyz@£¥®³´¸¹»×",
        "ΑΒΧΔΕΦΓΗΙΚΛΜΝΟΠΘΡΣΤΥΩΞΨΖαβχδεφγηιφκλμνοπθρστυωξψζ≈≤∞→≥×÷≠≈·",
        strict=True,
    )
)
# Office also stores the Symbol font's characters in the private use area, from this code point on.
_PRIVATE_USE = 0xF000
_FROM_PRIVATE_USE = {_PRIVATE_USE + code: code for code in range(0x20, 0x100)}
_FROM_SYMBOL = str.maketrans(_SYMBOL_GLYPHS)


@dataclass(frozen=True)
class Span:
    """A stretch of text in one format."""

    text: str
    script: Script = "baseline"
    struck: bool = False
    hidden: bool = False


def in_font(text: str, font: str | None) -> str:
    """Text as a font draws it. The Symbol font draws Latin letters as Greek ones, so its `m` is `μ`."""
    if font and font.casefold() == "symbol":
        return text.translate(_FROM_PRIVATE_USE).translate(_FROM_SYMBOL)
    return text


def raised(text: str) -> str:
    """Text as a superscript. What Unicode cannot raise is written as in `^(A)`.

    A citation such as `[12]` needs no raising, and nor does a bracket that closes a unit, as in `g⁻¹]`.
    """
    if re.fullmatch(r"\s*\[[^][]*\]\s*", text):
        return text
    if unopened := re.fullmatch(r"([^][()]*)([])]\s*)", text):
        return raised(unopened[1]) + unopened[2]
    if all(char in _RAISED or char in _MARKS or char in _RAISED.values() for char in text):
        return "".join(_RAISED.get(char, char) for char in text)
    return f"^({text.strip()})"


def lowered(text: str, before: str = "", after: str = "") -> str:
    """Text as a subscript between two others. It stays on the line, except where it would join a number."""
    joins_before = re.search(r"\d[.,]?$", before) and re.match(r"[.,]?\d", text)
    joins_after = text[-1:].isdecimal() and after[:1].isdecimal()
    if joins_before or joins_after:
        return "".join(_LOWERED.get(char, char) for char in text)
    return text


def as_seen(spans: Iterable[Span]) -> str:
    """The text of a cell, without its struck and hidden spans and without empty lines."""
    shown = (span for span in spans if span.text and not span.struck and not span.hidden)
    stretches = [
        Span("".join(span.text for span in stretch), script)
        for script, stretch in groupby(shown, key=lambda span: span.script)
    ]
    text = ""
    for stretch, following in pairwise([*stretches, Span("")]):
        if stretch.script == "raised":
            text += raised(stretch.text)
        elif stretch.script == "lowered":
            text += lowered(stretch.text, text, following.text if following.script == "baseline" else "")
        else:
            text += stretch.text
    lines = (line.strip() for line in text.splitlines())
    return "\n".join(line for line in lines if line)
