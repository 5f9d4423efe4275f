"""The one form in which every reader hands on formatted text.

Raised and lowered characters become Unicode's own, as in `30¹` and `CO₂`, and a line break stays a
newline. Text that is struck through or hidden is left out, and the reader says so.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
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
_MARKS = " ,*†‡§#°'′\n"


@dataclass(frozen=True)
class Span:
    """A stretch of text in one format."""

    text: str
    script: Script = "baseline"
    struck: bool = False
    hidden: bool = False


def raised(text: str) -> str:
    """Text as a superscript. What Unicode cannot raise is written as in `^(A)`."""
    if all(char in _RAISED or char in _MARKS or char in _RAISED.values() for char in text):
        return "".join(_RAISED.get(char, char) for char in text)
    return f"^({text.strip()})"


def lowered(text: str) -> str:
    """Text as a subscript. Letters stay on the line, where `gcat` and `Pdis` read the same."""
    return "".join(_LOWERED.get(char, char) for char in text)


def as_seen(spans: Iterable[Span]) -> str:
    """The text of a cell, without its struck and hidden spans and without empty lines."""
    shown = (span for span in spans if not span.struck and not span.hidden)
    parts = []
    for script, stretch in groupby(shown, key=lambda span: span.script):
        text = "".join(span.text for span in stretch)
        if script == "raised":
            text = raised(text)
        elif script == "lowered":
            text = lowered(text)
        parts.append(text)
    lines = (line.strip() for line in "".join(parts).splitlines())
    return "\n".join(line for line in lines if line)
