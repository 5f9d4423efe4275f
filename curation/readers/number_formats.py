"""What a spreadsheet's number format adds to a value: text, a percent sign, a scale, or invisibility.

The codes are those of ECMA-376, part 1, 18.8.31. Rounding is not applied, so a number keeps its precision.
"""

import operator
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from curation.readers.table import TEXT_AS_PERCENT, Cell, FormattedNumber, Percentage

_TOKEN = re.compile(
    r"""(?ix) "(?P<quoted>[^"]*)"? | \\(?P<escaped>.) | (?P<padding>[_*].)
    | \[(?P<comparison><=|>=|<>|<|>|=)\ *(?P<limit>[-+]?[\d.]+(?:e[-+]?\d+)?)\] | (?P<code>\[[^\]]*\])
    | (?P<digits>general|[\#?]*\ ?[0\#?]+/[\d\#?]+|\.?[0\#?][0\#?.,]*(?:e[-+][0\#?]+)?|@)
    | (?P<percent>%) | (?P<end>;) | (?P<plain>.)"""
)
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DASHES = "-−–—"


class Condition(NamedTuple):
    """The numbers that a section applies to, as in `[>=100]`."""

    comparison: str
    limit: float

    def holds(self, number: float) -> bool:
        return _COMPARISONS[self.comparison](number, self.limit)


@dataclass
class Section:
    """The part of a format that applies to some values, such as the negative ones."""

    condition: Condition | None = None
    # The placeholders for the value, as `#,##0.0` or `@`, and the text on each side of them.
    digits: str = ""
    prefix: str = ""
    suffix: str = ""
    is_percent: bool = False
    # Text among the placeholders, as in `0"."0`, makes the number look like another.
    is_interrupted: bool = False

    def add_text(self, text: str) -> None:
        """Add literal text, on the side of the placeholders that the code has reached."""
        if self.digits:
            self.suffix += text
        else:
            self.prefix += text

    def add_digits(self, digits: str) -> None:
        """Add placeholders. Text since the last ones interrupts the number."""
        # A space or an apostrophe there only groups thousands.
        self.is_interrupted |= bool(self.suffix.strip(" '’\xa0\u202f"))
        self.suffix = ""
        self.digits += digits

    @property
    def divisor(self) -> int:
        """What the number is shown divided by: a thousand for each comma after the last digit."""
        return 1000 ** sum(map(len, re.findall(r",+(?=\.|$)", self.digits)))


@lru_cache(maxsize=1024)
def _sections(code: str) -> tuple[Section, ...]:
    """The sections of a format code, which semicolons part."""
    sections = [Section()]
    for token in _TOKEN.finditer(code):
        section = sections[-1]
        if token["end"]:
            sections.append(Section())
        elif token["comparison"]:
            section.condition = Condition(token["comparison"], float(token["limit"]))
        elif token["digits"]:
            section.add_digits(token["digits"])
        elif token["percent"]:
            section.is_percent = True
            section.add_text("%")
        else:
            section.add_text(token["quoted"] or token["escaped"] or token["plain"] or "")
    return tuple(sections)


def _section_for(number: float, code: str) -> Section | None:
    """The first section whose condition holds. By default they are for positive, negative and zero."""
    sections = [section for section in _sections(code)[:3] if section.digits != "@"]
    defaults = [Condition(">" if len(sections) == 3 else ">=", 0), Condition("<", 0), None]
    for section, default in zip(sections, defaults, strict=False):
        condition = section.condition or (None if section is sections[-1] else default)
        if condition is None or condition.holds(number):
            return section
    return None


def _without_currency(text: str) -> str:
    is_currency = all(unicodedata.category(char) == "Sc" or char in " ()-+" for char in text)
    return "".join(char for char in text if unicodedata.category(char) != "Sc") if is_currency else text


class _Affixes(NamedTuple):
    prefix: str
    suffix: str


def _affixes(section: Section, number: float) -> _Affixes:
    """The text on each side of a number, without what only shows its sign or a currency."""
    prefix = _without_currency(section.prefix).lstrip()
    suffix = _without_currency(section.suffix).rstrip()
    if number < 0 and prefix.startswith("(") and suffix.endswith(")"):
        prefix = prefix[1:]
        suffix = suffix[:-1]
    if number < 0:
        return _Affixes(prefix.rstrip(_DASHES + " "), suffix.rstrip(_DASHES))
    return _Affixes("" if prefix.strip() == "+" else prefix, suffix)


def _digits(number: float) -> str:
    """A number's text. `1.234` gets a fourth decimal, lest its point be taken for a thousands mark."""
    text = f"{number:.15g}"
    return f"{text}0" if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) else text


def format_number(number: float, code: str) -> Cell:
    """A number as its format shows it, unrounded. It is "" if the format hides it."""
    section = None if code in ("", "General") else _section_for(number, code)
    if section is None:
        return number
    if not section.digits:
        text = _without_currency(section.prefix).strip()
        # Accountants' formats write zero as a dash.
        return number if number == 0 and text and text in _DASHES else text
    prefix, suffix = _affixes(section, number)
    if number == 0 and prefix.strip() in tuple(_DASHES):
        return number
    if section.is_interrupted or suffix[:1].isdecimal() or re.search(r"(?:\d|(?<!\w)\.|\d\.)$", prefix):
        return FormattedNumber(f"{_digits(number)} (in the format {code})")
    shown = float(f"{number / section.divisor:.15g}") if section.divisor > 1 else number
    if section.is_percent and (prefix + suffix).strip() == "%":
        return Percentage.of(shown)
    if section.is_percent:
        shown = float(f"{100 * shown:.12g}")
    return FormattedNumber(f"{prefix}{_digits(shown)}{suffix}") if prefix or suffix else shown


def format_text(text: str, code: str) -> str:
    """Text as its cell's format shows it. It is "" if the format hides it."""
    if code in ("", "General") or not text:
        return text
    sections = _sections(code)
    if sections[0].is_percent and re.fullmatch(r"0?[.,]\d+", text):
        return text + TEXT_AS_PERCENT
    section = sections[-1]
    if section.digits == "@":
        return f"{section.prefix}{text}{section.suffix}".strip()
    return section.prefix.strip() if len(sections) > 3 and not section.digits else text
