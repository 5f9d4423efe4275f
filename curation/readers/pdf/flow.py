"""The order in which a page is read: its running heads and feet, and its one or two columns."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from statistics import median_low

from curation.readers.pdf.geometry import Interval, Line, Page, baseline_gaps
from curation.readers.pdf.wording import caption_of, holds_data, sentences, stretches

_PAGE_NUMBER = re.compile(r"(?i)(?:page )?[-–]? ?(?:SI?[- ]?)?\d{1,4}(?: ?(?:of|/) ?S?\d+)? ?[-–]?")
# The share of a page's height, at its top and at its bottom, in which a running head or foot may stand.
_MARGIN = 0.13
_MIN_COLUMN_LINES = 4


def _outer_lines(lines: list[Line], page: Page) -> list[Line]:
    """The first lines of a list, if they are in the page's margin and space sets them off from the rest."""
    gaps = baseline_gaps(lines[:8])
    count = 0
    for index, line in enumerate(lines[:3]):
        if _MARGIN < line.baseline / page.height < 1 - _MARGIN or len(stretches(line)) > 3:
            break
        further_in = median_low(gaps[index + 1 :] or [0])
        widest_usual_gap = max(1.9 * line.size, min(1.4 * further_in, 3 * line.size))
        if index == len(gaps) or gaps[index] > widest_usual_gap:
            count = index + 1
    return lines[:count]


def _signature(line: Line) -> tuple[str, int]:
    """What a running line keeps from page to page: its text but for the numbers, and its height."""
    return re.sub(r"\d+", "0", line.text), round(line.baseline / 3)


def take_running_lines(pages: list[Page]) -> list[Line]:
    """Remove the page numbers, and the heads and feet that pages share. Gives the lines removed."""
    outer = [{*_outer_lines(page.lines, page), *_outer_lines(page.lines[::-1], page)} for page in pages]
    counts = Counter(_signature(line) for lines in outer for line in lines)
    least = max(2, len({page.number for page in pages}) / 10)
    running = []
    for page, lines in zip(pages, outer, strict=True):
        for line in sorted(lines, key=lambda line: line.baseline):
            is_page_number = len(line.phrases) == 1 and _PAGE_NUMBER.fullmatch(line.text)
            is_shared = counts[_signature(line)] >= least and not holds_data(line) and not caption_of(line)
            if (is_page_number or is_shared) and not _is_ruled_in(line, page):
                page.lines.remove(line)
                running.append(line)
    return running


def _is_ruled_in(line: Line, page: Page) -> bool:
    """Whether a line stands close under a rule and above another, as a table's header does."""
    distances = [rule.position - line.y for rule in page.horizontals if rule.extent.overlap(line.x) > 0]
    is_under_rule = any(-3 * line.size < distance < 0 for distance in distances)
    return is_under_rule and any(distance > 0 for distance in distances)


def _gutter(lines: list[Line]) -> float | None:
    """The x between the two columns of a page, if it has two."""
    width = Interval.around(line.x for line in lines)
    full = [
        extent
        for line in lines
        for extent in sentences(line)
        if 0.35 * width.length < extent.length < 0.52 * width.length
    ]
    ends = sorted(extent.end for extent in full if extent.start < width.start + 0.15 * width.length)
    starts = sorted(extent.start for extent in full if extent.start > width.start + 0.45 * width.length)
    if min(len(ends), len(starts)) < _MIN_COLUMN_LINES:
        return None
    return (ends[len(ends) * 3 // 4] + starts[len(starts) // 10]) / 2


def _is_across(line: Line, gutter: float) -> bool:
    """Whether a line belongs to both columns: it crosses the gutter, or is a row with cells in both."""
    if any(phrase.x.holds(gutter) for phrase in line.phrases):
        return True
    on_left = sum(extent.end < gutter for extent in stretches(line))
    return min(on_left, len(stretches(line)) - on_left) >= 2 and not sentences(line)


def _lines_across(lines: list[Line], gutter: float) -> set[Line]:
    """The lines that belong to both columns, with the short lines of a table that is as wide as both."""
    across = {line for line in lines if _is_across(line, gutter)}
    for sequence in (lines, lines[::-1]):
        in_table = False
        for before, line in pairwise(sequence):
            in_table = before in across and (in_table or len(stretches(before)) > 3)
            is_close = abs(line.baseline - before.baseline) < 2 * line.size
            if in_table and is_close and not sentences(line):
                across.add(line)
    return across


def reading_order(lines: list[Line]) -> list[list[Line]]:
    """A page's lines in blocks, each of one column or of the page's whole width."""
    gutter = _gutter(lines) if lines else None
    if gutter is None:
        return [lines] if lines else []
    blocks: list[list[Line]] = []
    across = _lines_across(lines, gutter)
    was_across = None
    for line in lines:
        is_across = line in across
        if is_across != was_across:
            blocks += [[]] if is_across else [[], []]
        was_across = is_across
        if is_across:
            blocks[-1].append(line)
            continue
        left = [phrase for phrase in line.phrases if phrase.x.end < gutter]
        for block, phrases in zip(blocks[-2:], (left, line.phrases[len(left) :]), strict=True):
            if phrases:
                block.append(replace(line, phrases=phrases))
    return [block for block in blocks if block]
