"""Which field a header names, and in which unit."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from curation.harmonize.cells import without_footnote
from curation.readers.table import Column
from schemas.errors import CatalitError
from schemas.records import EXPECTED
from schemas.study import RESERVED, Field, Study
from schemas.units import Conversion, conversion, is_unit, plain_text, split_state

# Columns that say where a row comes from, with their usual headers.
ORIGIN = {
    "doi": ("DOI link", "DOI URL", "Reference DOI", "Paper DOI", "Source DOI", "Article DOI", "DOI number"),
    "paper": (
        *("Ref", "Refs", "Reference", "References", "Ref no", "Reference no", "Reference number", "Source"),
        *("Data source", "Publication", "Article", "Literature", "Study", "DOI or citation", "DOI/reference"),
    ),
    "citation": ("Author year", "Authors year", "Author and year", "Full citation"),
    "location": ("Figure", "Fig", "Table", "Figure/table", "Place in the paper"),
    "lab": ("Laboratory", "Research group"),
    "measured_in": (
        "First published in",
        "Original DOI",
        "Original source",
        "Original reference",
        "Republished from",
    ),
    "private": (),
    "simulated": (),
}
_FILLER = {"of", "the", "rate", "measured", "actual", "experimental"}
_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\]|\{[^{}]*\}")
_MAX_HEADER_LENGTH = 120


@dataclass(frozen=True)
class Meaning:
    """The field that a column holds. `unit` is None if the header gives none."""

    name: str
    unit: str | None = None
    implies: tuple[tuple[str, str], ...] = ()


@lru_cache(maxsize=16384)
def _words(text: str) -> tuple[str, ...]:
    """`%`, `=`, `+` and a closing `-` count as letters: S(C2=) is not S(C2)."""
    spaced = (
        re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", plain_text(text)).casefold().replace("flowrate", "flow")
    )
    words = re.findall(r"(?:[^\W_]|[=+±]|-(?=\)))+|%", spaced)
    return tuple(word for word in words if word not in _FILLER) or tuple(words)


def key(text: str) -> str:
    """What is left of a name without its case, spaces and punctuation."""
    return "".join(_words(text))


def _unordered(text: str) -> str | None:
    """A key that "CO2 conversion" and "Conversion of CO2" share. In a ratio, order matters."""
    return None if re.search("(?i)[/:]|ratio| to ", text) else " ".join(sorted(_words(text)))


def _without_unit(name: str, field: Field) -> str:
    """`power_w` as `power`."""
    suffix = "_".join(_words(field.unit.replace("%", " pct").replace("°", "").replace("^", "")))
    return name.removesuffix(f"_{suffix}").removesuffix(f"_{suffix.replace('_2', '2')}") if suffix else name


def split_header(header: str) -> Iterator[tuple[str, str, bool]]:
    """Ways to read a header as a name and a unit, and whether brackets mark that unit as one."""
    for found in reversed(list(_BRACKETS.finditer(header))):
        after = re.sub(r"^ ?(?:[a-g]|\^\d+)$", "", header[found.end() :])
        yield f"{header[: found.start()]} {after}".strip(" ,/"), found[0][1:-1].strip(), True
        # A symbol or a remark may share the brackets: "(η, %)", "(%, corrected)".
        first, comma, second = map(str.strip, found[0][1:-1].replace(";", ",").partition(","))
        for unit, remark in ((second, first), (first, second)) if comma else ():
            yield f"{header[: found.start()]}({remark}) {after}".strip(), unit, False
    for found in re.finditer(r" in |\s*[,/]\s*|[ _]|(?<=\w)(?=%)", header):
        yield header[: found.start()], header[found.end() :], False
    if header.startswith("%"):
        yield header[1:], "%", False


class Headers:
    """The headers that one study understands."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._ignored = {key(header) for header in study.ignore}
        self._known: dict[str | None, list[Meaning]] = {}
        self._matched: dict[str, Meaning | None] = {}
        for header in study.paper_headers:
            self._learn(header, Meaning("paper"))
        for name, field in study.fields.items():
            for header, said in field.implies.items():
                self._learn(header, Meaning(name, implies=tuple(said.items())))
            for header in (field.label, _without_unit(name, field), *field.headers):
                self._learn(header, Meaning(name))
        for name, spellings in ORIGIN.items():
            for header in (name, *spellings):
                self._learn(header, Meaning(name))

    def _learn(self, header: str, meaning: Meaning) -> None:
        for spelling in filter(None, {key(header), _unordered(header)}):
            self._known.setdefault(spelling, []).append(meaning)

    def _named(self, text: str) -> list[Meaning]:
        return self._known.get(key(text)) or self._known.get(_unordered(text)) or []

    def convert(self, name: str, unit: str) -> Conversion:
        field = self.study.fields[name]
        if not field.unit and "%" in unit and field.max != 1:
            raise CatalitError(f'"{unit}" cannot be converted to a plain number')
        return conversion(unit, field.unit, gas=self.study.physics is not None)

    def is_number(self, name: str) -> bool:
        return name in self.study.fields and self.study.fields[name].type == "number"

    def suits(self, name: str, unit: str) -> bool:
        try:
            return self.is_number(name) and bool(self.convert(name, unit))
        except CatalitError:
            return False

    def _whole(self, text: str) -> Meaning | None:
        """A header with no unit. A bare symbol such as `P` or `X` could be anything."""
        meanings = self._named(text)
        unitless = [
            one for one in meanings if not (self.is_number(one.name) and self.study.fields[one.name].unit)
        ]
        return next(iter(unitless or (meanings if len(key(text)) > 1 else [])), None)

    def _with_unit(self, text: str, state: str) -> Meaning | None:
        unsuited = None
        for name, spelt, bracketed in split_header(text):
            meanings = self._named(name) or self._glossed(name)
            unit = f"{spelt} ({state})" if state else spelt
            for one in meanings:
                if spelt and self.suits(one.name, unit):
                    return Meaning(one.name, unit, one.implies)
            for one in meanings if bracketed and len(key(name)) > 2 else []:
                glossed = not spelt or one.name in [other.name for other in self._named(spelt)]
                if glossed or (not self.is_number(one.name) and (spelt == "-" or not is_unit(spelt))):
                    unsuited = unsuited or one
                elif self.is_number(one.name):
                    unsuited = unsuited or Meaning(one.name, unit, one.implies)
        return unsuited

    def _glossed(self, text: str) -> list[Meaning]:
        """A name with its own symbol, as in "Specific energy input (SEI)" or "Frequency, f"."""
        for name, symbol, _ in split_header(text):
            symbols = {one.name for one in self._named(symbol)}
            lone = bool(re.fullmatch(r"[a-zA-Zα-ω]", symbol)) and len(key(name)) > 3
            if found := [one for one in self._named(name) if one.name in symbols or lone]:
                return found
        return []

    def _match(self, header: str) -> Meaning | None:
        text = re.sub(r"(?i) ?± ?(?:s\.?d\.?|std|error|σ)\b", "", without_footnote(header)).strip("#*: ")
        if (name := re.sub(r"[ -]", "_", text.lower())) in self.study.fields:
            bare = _without_unit(name, self.study.fields[name]) == name
            return Meaning(name, None if bare and not self.is_number(name) else self.study.fields[name].unit)
        stateless, state = split_state(text)
        found = self._with_unit(stateless, state) if state else None
        return (
            found or self._whole(text) or self._with_unit(text, "") or next(iter(self._glossed(text)), None)
        )

    def match(self, header: str) -> Meaning | None:
        if header not in self._matched:
            hopeless = len(header) > _MAX_HEADER_LENGTH or key(header) in self._ignored
            self._matched[header] = None if hopeless else self._match(header)
        return self._matched[header]

    def meaning(self, column: Column) -> Meaning | None:
        """What a column holds. If `--map` named a field and no unit, the header's own unit stands."""
        found = (
            None
            if column.ignored or column.header.startswith(EXPECTED)
            else self.match(column.read_as or column.header)
        )
        if found and column.read_as and found.unit is None:
            for _, unit, _ in split_header(plain_text(column.header)):
                if unit and self.suits(found.name, unit):
                    return Meaning(found.name, unit, found.implies)
        return found

    def is_ignored(self, column: Column) -> bool:
        return column.ignored or key(column.header) in self._ignored

    def is_bookkeeping(self, column: Column) -> bool:
        """Whether it is a column that only our own exports have."""
        return column.header in RESERVED - ORIGIN.keys() or column.header.startswith(EXPECTED)

    def nearest(self, header: str) -> str:
        """The field whose names are most like this header."""
        name = key(_BRACKETS.sub("", header[:_MAX_HEADER_LENGTH]))
        spellings = [spelling for spelling in self._known if spelling and len(spelling) > 2]
        return self._known[difflib.get_close_matches(name, spellings, n=1, cutoff=0)[0]][0].name

    def no_such_field(self, name: str) -> str:
        return f'"{name}" is not a field of {self.study.name}; the nearest is {self.nearest(name)}'
