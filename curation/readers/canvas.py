"""From the formatted cells of a sheet or a Word table to the grid that a person sees."""

import datetime
from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from curation.readers.filler import Filler
from curation.readers.number_formats import format_number, format_text
from curation.readers.table import (
    HEAD_ROWS,
    MAX_COLUMNS,
    Cell,
    Concealment,
    Grid,
    LeftOut,
    Remark,
    excess_of,
    letter,
    text_of,
)
from curation.readers.text import Script, Span, as_seen, in_font

# A row or a column that is narrower than this shows nothing.
MIN_POINTS = 2.0


class Font(NamedTuple):
    """What in a font changes how its text reads."""

    name: str | None = None
    script: Script = "baseline"
    struck: bool = False
    hidden: bool = False

    def span(self, text: str) -> Span:
        return Span(in_font(text, self.name), self.script, self.struck, self.hidden)


def script_of(vertical_alignment: str | None) -> Script:
    """The script for Office's name of a vertical alignment."""
    if vertical_alignment == "superscript":
        return "raised"
    return "lowered" if vertical_alignment == "subscript" else "baseline"


class Entry(NamedTuple):
    """What a cell shows, and what it holds besides."""

    shown: Cell
    left_out: LeftOut | None = None

    @property
    def content(self) -> Cell:
        return self.left_out.cell if self.shown == "" and self.left_out else self.shown


class Range(NamedTuple):
    """A block of cells, ends included. Rows count from 1, and positions in a row from 0."""

    top: int
    left: int
    bottom: int
    right: int


def text_entry(spans: Sequence[Span], number_format: str = "") -> Entry:
    """The entry of a cell of rich text, with what is struck or hidden in it set apart."""
    text = as_seen(spans)
    shown = format_text(text, number_format)
    if text and not shown:
        return Entry("", LeftOut(text, "hidden"))
    unseen = [span for span in spans if (span.struck or span.hidden) and span.text.strip()]
    if not unseen:
        return Entry(shown)
    reason: Concealment = "struck through" if any(span.struck for span in unseen) else "hidden"
    return Entry(shown, LeftOut(as_seen(replace(span, struck=False, hidden=False) for span in spans), reason))


@lru_cache(maxsize=4096, typed=True)
def value_entry(value: Hashable, font: Font, number_format: str = "") -> Entry:
    """The entry of a spreadsheet's number, date, truth value or text that is all in one font."""
    if isinstance(value, bool):
        return text_entry([font.span(str(value).lower())])
    if isinstance(value, datetime.datetime):
        return text_entry([font.span(value.isoformat(" ").removesuffix(" 00:00:00"))])
    if not isinstance(value, int | float):
        return text_entry([font.span(str(value))], number_format)
    shown = format_number(float(value), number_format)
    if shown == "":
        return Entry("", LeftOut(float(value), "hidden"))
    if font.struck:
        return Entry("", LeftOut(shown, "struck through"))
    return text_entry([font.span(text_of(shown))]) if font.script == "raised" else Entry(shown)


class Canvas:
    """Takes a sheet's rows from the top down, and what is merged or hidden in it at any time."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.merged: list[Range] = []
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        # The limit that the sheet is past, in words.
        self.excess = ""
        self._rows: dict[int, dict[int, Entry]] = {}
        self._filler = Filler()

    def is_full(self, number: int) -> bool:
        """Whether the rows from this one on need not be read, as the sheet is past a limit."""
        return bool(self.excess) and number > HEAD_ROWS

    def hide_columns(self, first: int, last: int) -> None:
        self.hidden_columns.update(range(first, min(last + 1, MAX_COLUMNS)))

    def add_row(self, number: int, entries: Mapping[int, Entry], formulas: Set[int] | None = None) -> None:
        """Take a row's entries by position. `formulas` are the positions that hold one, if the file says."""
        contents = {
            position: content for position, entry in entries.items() if (content := entry.content) != ""
        }
        if not contents or self._filler.takes(number, contents, formulas):
            return
        self.excess = self.excess or excess_of(number, max(contents) + 1)
        if not self.is_full(number):
            self._rows[number] = {
                position: entries[position] for position in contents if position < MAX_COLUMNS
            }

    def grid(self) -> Grid:
        """The sheet as it is seen. A merged range that starts in a hidden row still shows in the others."""
        height = max(self._rows, default=0)
        for merged in self.merged:
            self._fill(merged, height)
        grid = Grid(self.name, [[] for _ in range(height)], excess=self.excess)
        grid.remarks += self._filler.remarks
        for number, entries in sorted(self._rows.items()):
            self._draw(grid, number, entries)
        used = {position for entries in self._rows.values() for position in entries}
        for position in sorted(self.hidden_columns & used):
            grid.remarks.append(Remark("the column is hidden, and is left out", letter=letter(position)))
        return grid

    def _fill(self, merged: Range, height: int) -> None:
        """Repeat a merged range's entry in each cell that it covers."""
        if entry := self._rows.get(merged.top, {}).get(merged.left):
            positions = range(merged.left, min(merged.right + 1, MAX_COLUMNS))
            for number in range(merged.top, min(merged.bottom, height) + 1):
                self._rows.setdefault(number, {}).update(dict.fromkeys(positions, entry))

    def _draw(self, grid: Grid, number: int, entries: dict[int, Entry]) -> None:
        """Put a row's visible cells into the grid, and record each of the others as left out."""
        in_view = {
            position: entry for position, entry in entries.items() if position not in self.hidden_columns
        }
        concealment = "hidden" if number in self.hidden_rows else _concealment(in_view.values())
        if concealment:
            grid.remarks.append(Remark(f"the row is {concealment}, and is left out", number))
            in_view = {}
        shown = {position: entry.shown for position, entry in in_view.items() if entry.shown != ""}
        grid.rows[number - 1] = [shown.get(position, "") for position in range(max(shown, default=-1) + 1)]
        for position, entry in entries.items():
            if position in shown and not entry.left_out:
                continue
            reason = entry.left_out.reason if entry.left_out and position in in_view else None
            if reason:
                part = "part of the cell" if position in shown else "the cell"
                grid.remarks.append(Remark(f"{part} is {reason}, and is left out", number, letter(position)))
            if position not in shown:
                left_out = LeftOut(entry.content, reason or concealment or "hidden")
                grid.left_out.setdefault(number, {})[position] = left_out


def _concealment(entries: Iterable[Entry]) -> Concealment | None:
    """Why a row shows nothing, if each of its cells is struck or hidden."""
    reason = None
    for entry in entries:
        if entry.shown != "" or entry.left_out is None:
            return None
        reason = entry.left_out.reason
    return reason
