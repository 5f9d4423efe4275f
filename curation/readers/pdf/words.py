"""From single characters to words, phrases and lines. Distances are in ems: multiples of the font's size."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from curation.readers.pdf.geometry import Interval, Line, Phrase, Rule, Word
from curation.readers.text import Script, Span

_LETTER_GAP = 0.13
_WORD_GAP = 0.5
_SAME_BASELINE = 0.17
# Bold is faked by printing a character again, at most this far from the first.
_OVERPRINT = 0.12
_SCRIPT_SIZE = 0.88
_position = attrgetter("position")


class Glyph(NamedTuple):
    """One character on an upright page, with its extent in x and its run's turn in the drawing."""

    start: float
    end: float
    baseline: float
    size: float
    character: str
    order: int


def _by_baseline(glyphs: list[Glyph]) -> Iterator[list[Glyph]]:
    """Glyphs of one size on one baseline, from left to right."""
    by_size = defaultdict(list)
    for glyph in glyphs:
        by_size[round(glyph.size, 1)].append(glyph)
    for size, alike in by_size.items():
        row: list[Glyph] = []
        for glyph in sorted(alike, key=attrgetter("baseline")):
            if row and glyph.baseline - row[0].baseline > _OVERPRINT * size:
                yield sorted(row, key=attrgetter("start"))
                row = []
            row.append(glyph)
        yield sorted(row, key=attrgetter("start"))


def _without_overprint(row: list[Glyph]) -> list[Glyph]:
    """The two f's of a ligature share one box exactly, and both stay."""
    kept: list[Glyph] = []
    for glyph in row:
        is_copy = (
            kept
            and glyph.character == kept[-1].character
            and glyph.start - kept[-1].start < _OVERPRINT * glyph.size
            and not (glyph.character == "f" and glyph == kept[-1])
        )
        if not is_copy:
            kept.append(glyph)
    return kept


def _strikes(row: list[Glyph], rules: list[Rule]) -> list[Interval]:
    """The rules that run through these glyphs, and start and end with the text, as a table's do not."""
    baseline = row[0].baseline
    size = row[0].size
    first = bisect_left(rules, baseline - 0.5 * size, key=_position)
    last = bisect_right(rules, baseline - 0.12 * size, key=_position)
    return [
        rule.extent
        for rule in rules[first:last]
        if any(abs(glyph.start - rule.extent.start) < 0.3 * size for glyph in row)
        and any(abs(glyph.end - rule.extent.end) < 0.3 * size for glyph in row)
    ]


def _is_printed_over(glyph: Glyph, other: Glyph) -> bool:
    """Whether two characters take one place, and neither is an accent."""
    pair = glyph.character + other.character
    is_covered = other.end - glyph.start > 0.6 * (other.end - other.start)
    return is_covered and glyph.order != other.order and pair.isascii() and pair.isalnum()


def _fragments(row: list[Glyph], strikes: list[Interval]) -> Iterator[Word]:
    """The stretches of a row that have no space in them."""
    stretches: list[list[Glyph]] = [[]]
    spaces: dict[int, float] = {}
    for glyph in row:
        stretch = stretches[-1]
        touches = bool(stretch) and glyph.start - stretch[-1].end < _LETTER_GAP * glyph.size
        if glyph.character != " ":
            if touches and len(stretches) - 1 not in spaces and not _is_printed_over(glyph, stretch[-1]):
                stretch.append(glyph)
            else:
                stretches.append([glyph])
        elif touches and (glyph.start + glyph.end) / 2 >= stretch[-1].end - 0.1 * glyph.size:
            spaces[len(stretches) - 1] = glyph.end
    for index, stretch in enumerate(stretches[1:], start=1):
        spans = [Span("".join(glyph.character for glyph in stretch))]
        if strikes:
            spans = [
                Span(
                    glyph.character,
                    struck=any(strike.holds((glyph.start + glyph.end) / 2) for strike in strikes),
                )
                for glyph in stretch
            ]
        x = Interval(stretch[0].start, stretch[-1].end)
        first = stretch[0]
        yield Word(spans, x, first.baseline, first.size, spaces.get(index, x.end), first.order)


def _script(fragment: Word, base: Word) -> Script | None:
    """How a fragment stands to the word beside it, or None if it belongs to another line."""
    rise = (base.baseline - fragment.baseline) / base.size
    is_small = fragment.size < _SCRIPT_SIZE * base.size
    if abs(rise) < (0.05 if is_small else _SAME_BASELINE):
        return "baseline"
    if fragment.size > 1.02 * base.size or not -0.55 < rise < 0.7:
        return None
    if rise < 0:
        return "lowered"
    return "raised" if rise >= _SAME_BASELINE else "baseline"


def _in_script(word: Word, script: Script) -> list[Span]:
    return word.spans if script == "baseline" else [replace(span, script=script) for span in word.spans]


def _append(word: Word, fragment: Word) -> bool:
    """Add a fragment to the word on its left, if it is a part of it. Says whether it was."""
    gap = (fragment.x.start - word.x.end) / word.size
    script = _script(fragment, word) if -1.5 < gap < _WORD_GAP else None
    is_small = fragment.size < _SCRIPT_SIZE * word.size
    if script in ("raised", "lowered") and is_small:
        # A subscript and a superscript may stand one above the other.
        belongs = gap > -0.3 or word.spans[-1].script != "baseline"
    else:
        belongs = script is not None and -0.25 < gap < _LETTER_GAP and word.reach <= word.x.end
    if script and belongs:
        word.spans = word.spans + _in_script(fragment, script)
        word.x = Interval(word.x.start, max(word.x.end, fragment.x.end))
        word.reach = max(word.x.end, fragment.reach)
    return belongs


def _prepend(mark: Word, word: Word) -> bool:
    """Make a word of a leading superscript, as in ¹³C, and the word on its right. Says whether it did."""
    gap = (word.x.start - mark.x.end) / word.size
    if mark.size >= _SCRIPT_SIZE * word.size or not -0.25 < gap < _WORD_GAP:
        return False
    script = _script(mark, word)
    if script is None or (script == "baseline" and gap > _LETTER_GAP):
        return False
    space = [Span(" ")] if gap > _LETTER_GAP else []
    mark.spans = _in_script(mark, script) + space + word.spans
    mark.x = Interval(mark.x.start, word.x.end)
    mark.baseline = word.baseline
    mark.size = word.size
    mark.reach = word.reach
    return True


def words_of(glyphs: list[Glyph], horizontals: list[Rule]) -> list[Word]:
    """The words that glyphs form. `horizontals` are in order from the top."""
    fragments = [
        fragment
        for row in _by_baseline(glyphs)
        for fragment in _fragments(_without_overprint(row), _strikes(row, horizontals))
    ]
    words: list[Word] = []
    # The word that reaches furthest right so far, at each height.
    latest: dict[int, Word] = {}
    for fragment in sorted(fragments, key=lambda fragment: fragment.x.start):
        height = round(fragment.baseline)
        reach = min(round(fragment.size) + 1, 20)
        nearby = [word for at in range(height - reach, height + reach) if (word := latest.get(at))]
        nearby.sort(key=lambda word: abs(word.baseline - fragment.baseline))
        word = next((word for word in nearby if _append(word, fragment) or _prepend(word, fragment)), None)
        if word is None:
            word = fragment
            words.append(word)
        latest[round(word.baseline)] = word
    return words


def _is_new_cell(before: Word, word: Word) -> bool:
    """Whether two close words were drawn apart with no space, as a spreadsheet's neighbouring cells are."""
    ends = before.spans[-1].text[-1] + word.spans[0].text[0]
    is_plain = (
        bool(re.fullmatch(r"[A-Za-z0-9)%][A-Za-z0-9\[]", ends)) and before.spans[-1].script == "baseline"
    )
    return is_plain and before.reach <= before.x.end and before.order != word.order


def _is_near(before: Word, word: Word) -> bool:
    size = min(word.size, before.size)
    return word.x.start < max(before.x.end + _WORD_GAP * size, before.reach + 0.15 * size)


def _phrases(words: list[Word], walls: Sequence[float], has_spaces: bool) -> list[Phrase]:
    groups = [words[:1]]
    for before, word in pairwise(words):
        is_walled = any(before.x.end - 1 < wall < word.x.start + 1 for wall in walls)
        if is_walled or not _is_near(before, word) or (has_spaces and _is_new_cell(before, word)):
            groups.append([])
        groups[-1].append(word)
    return [Phrase(group) for group in groups]


def _are_lone_marks(row: list[Word], below: list[Word]) -> bool:
    """Whether words are superscripts to nothing on the next line, as reference numbers in a column may be."""
    base = max(below, key=attrgetter("size"))
    return all(
        word.size < 0.8 * base.size and word.x.length < 4 * base.size and _script(word, base) == "raised"
        for word in row
    ) and not any(_is_near(before, word) for before, word in pairwise(row) if word.x.length > base.size)


def _rows(words: list[Word]) -> list[list[Word]]:
    """The words of each baseline, from left to right."""
    rows: list[list[Word]] = []
    for word in sorted(words, key=attrgetter("baseline")):
        first = rows[-1][0] if rows else None
        if first and word.baseline - first.baseline < _SAME_BASELINE * min(word.size, first.size):
            rows[-1].append(word)
        else:
            rows.append([word])
    for row, below in pairwise(rows):
        row.sort(key=attrgetter("x"))
        if _are_lone_marks(row, below):
            base = max(below, key=attrgetter("size"))
            below += [
                replace(word, spans=_in_script(word, "raised"), baseline=base.baseline, size=base.size)
                for word in row
            ]
            row.clear()
    return [sorted(row, key=attrgetter("x")) for row in rows if row]


def lines_of(words: list[Word], verticals: list[Rule], page: int) -> list[Line]:
    """The lines that words form, from the top. A vertical rule parts phrases however close they are."""
    rows = _rows(words)
    # TeX and others leave a gap for a space. Word processors and spreadsheets write a character.
    spaced = [
        before.reach > before.x.end
        for row in rows
        for before, word in pairwise(row)
        if _is_near(before, word) and before.order == word.order
    ]
    has_spaces = sum(spaced) >= 0.95 * len(spaced)
    lines = []
    for row in rows:
        baseline = row[len(row) // 2].baseline
        walls = [
            rule.position
            for rule in verticals
            if rule.extent.holds(baseline - 0.3 * row[0].size) and rule.extent.length > row[0].size
        ]
        lines.append(Line(_phrases(row, walls, has_spaces), baseline, page, tuple(walls)))
    return lines
