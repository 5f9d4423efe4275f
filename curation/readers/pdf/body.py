"""A table's body, with its text sorted into columns."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal, NamedTuple

from curation.readers.pdf.columns import walled_columns
from curation.readers.pdf.geometry import Interval, Line, Phrase, overlapped
from curation.readers.pdf.sections import Section
from curation.readers.pdf.wording import is_number, runs_on


@dataclass(eq=False)
class Entry:
    """The text of one line in one column."""

    text: str
    x: Interval
    line: Line
    column: int
    # Its page, and its turn in the drawing of that page.
    order: tuple[int, int]
    # The entry before it in its column.
    previous: "Entry | None" = None
    # The anchor of its row, where the order of drawing shows that.
    home: Line | None = None

    @property
    def y(self) -> float:
        return self.line.baseline

    @property
    def runs_on(self) -> bool:
        """Whether its wording shows it to be the rest of the entry before."""
        return self.previous is not None and runs_on(self.previous.text, self.text)

    @property
    def ends_a_value(self) -> bool:
        """Whether it is the error, or the rest, of a number on the line before."""
        is_open = self.previous is not None and re.search(r"\d ?[±×–-]$|±$", self.previous.text)
        return bool(is_open) or self.text.startswith(("±", "(", "×"))


class Doubt(NamedTuple):
    """A line whose place in the table is not sure, and why."""

    line: Line
    message: str
    # An error if values may be in the wrong cell.
    level: Literal["error", "warning"]


@dataclass
class Body:
    """A table's body, sorted into columns and rows, before its cells are put together."""

    columns: list[Interval]
    entries: dict[Line, dict[int, Entry]] = field(default_factory=dict)
    # Lines of text that run across the table.
    subheadings: set[Line] = field(default_factory=set)
    numeric: set[int] = field(default_factory=set)
    # The distance between two lines of one cell.
    leading: float = 0
    # Runs of lines that rules or space set apart from their neighbours.
    blocks: list[list[Line]] = field(default_factory=list)
    # Whether most blocks are one row each.
    is_delimited: bool = False
    # The line of each row on which its values stand.
    anchors: list[Line] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)

    def column(self, index: int) -> list[Entry]:
        return [entries[index] for entries in self.entries.values() if index in entries]

    def values(self, line: Line) -> set[int]:
        """The columns of numbers in which a line starts a cell."""
        entries = self.entries[line]
        return {index for index in self.numeric & entries.keys() if not entries[index].ends_a_value}

    def doubt(self, line: Line, message: str, level: Literal["error", "warning"] = "error") -> None:
        self.doubts.append(Doubt(line, message, level))


def _parted(phrase: Phrase, columns: list[Interval]) -> dict[int, Phrase]:
    """A phrase as the cells that it is made of, if each word is in one column and no space joins them."""
    places = [overlapped(word.x, columns) for word in phrase.words]
    if any(len(place) != 1 for place in places):
        return {}
    for (before, after), (left, right) in zip(pairwise(phrase.words), pairwise(places), strict=True):
        both_numbers = is_number(Phrase([before]).text) and is_number(Phrase([after]).text)
        if left != right and not both_numbers and after.x.start - before.x.end < 0.36 * phrase.size:
            return {}
    return {
        index: Phrase([word for word, place in zip(phrase.words, places, strict=True) if place == [index]])
        for (index,) in places
    }


def sort_into_columns(section: Section, columns: list[Interval]) -> Body:
    """A section's body with each phrase in its column. Its rows are still to be found."""
    body = Body(columns)
    latest: dict[int, Entry] = {}
    for line in section.body:
        entries: dict[int, Entry] = {}
        body.entries[line] = entries
        for phrase in line.phrases:
            merged = walled_columns(phrase, line, section, body.columns)
            indices = merged or overlapped(phrase.x, body.columns)
            straddles = len(indices) > 1 and not merged
            is_in_no_one_cell = straddles or len(indices) in (0, len(body.columns))
            if len(line.phrases) == 1 and is_in_no_one_cell:
                body.subheadings.add(line)
                continue
            parts = _parted(phrase, body.columns) if straddles else {}
            is_unclear = straddles and not parts and re.search(r"\d", phrase.text)
            if is_unclear or not indices:
                body.doubt(line, f'"{phrase.text}" is not under one heading')
            for index, part in (parts or dict.fromkeys(indices, phrase)).items():
                if index in entries:
                    entries[index].text += f" {part.text}"
                    entries[index].x = Interval(entries[index].x.start, part.x.end)
                else:
                    order = (line.page, part.order)
                    entries[index] = Entry(part.text, part.x, line, index, order, previous=latest.get(index))
                    latest[index] = entries[index]
    return body
