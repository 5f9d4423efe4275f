"""The columns of a table: the strips that its body's text fills, checked against its headings and rules."""

from collections import Counter
from dataclasses import replace
from math import inf

from curation.readers.pdf.geometry import Interval, Line, Phrase, lines_within, overlapped, union
from curation.readers.pdf.sections import Section
from curation.readers.pdf.wording import runs_on


def _strips(lines: list[Line]) -> list[Interval]:
    """The strips in which phrases stand over one another. A phrase across two strips is left aside."""
    strips: list[Interval] = []
    # Lone phrases come last, as a subheading may be of any length and stand anywhere.
    extents = {
        (len(line.phrases) == 1, phrase.x.length, phrase.x) for line in lines for phrase in line.phrases
    }
    for _, _, extent in sorted(extents):
        if len(overlapped(extent, strips)) < 2:
            strips = union([*strips, extent])
    return strips


def _with_headings(strips: list[Interval], header: list[Line]) -> list[Interval]:
    """Strips widened by the headings that stand over one alone, and new ones for empty columns."""
    columns = strips
    for index, line in reversed(list(enumerate(header))):
        for phrase in line.phrases:
            if len(overlapped(phrase.x, columns)) == 1 or not _spans(
                phrase, header[index + 1 :], line, columns
            ):
                columns = union([*columns, phrase.x])
    return columns


def _spans(phrase: Phrase, lower: list[Line], line: Line, columns: list[Interval]) -> bool:
    """Whether a heading stands over several columns, or over the gap between two that have lower ones."""
    if overlapped(phrase.x, columns):
        return True
    position = sum(column.end < phrase.x.middle for column in columns)
    neighbours = columns[max(0, position - 1) : position + 1]
    subheadings = [other.x for below in lower for other in below.phrases]
    beside = [other.x for other in line.phrases]
    return len(neighbours) == 2 and all(
        overlapped(column, subheadings) and not overlapped(column, beside) for column in neighbours
    )


def _is_one_heading(left: Interval, right: Interval, section: Section) -> bool:
    """Whether a strip holds only the last word of a justified line of its neighbour's heading."""
    if any(phrase.x.overlap(right) > 0 for line in section.body for phrase in line.phrases):
        return False
    on_left = lines_within(section.header, left)
    wrapped = {line.baseline: line.text for line in on_left[:-1]}
    return all(
        line.baseline in wrapped and runs_on(wrapped[line.baseline], line.text)
        for line in lines_within(section.header, right)
    )


def _belong_together(left: Interval, right: Interval, section: Section, columns: list[Interval]) -> bool:
    """Whether two neighbouring strips are one column."""
    headings = [phrase.x for line in section.header for phrase in line.phrases]
    own = [heading for heading in headings if len(overlapped(heading, columns)) == 1]
    headed = [bool(overlapped(strip, own)) for strip in (left, right)]
    if all(headed):
        return _is_one_heading(left, right, section)
    counts: Counter[str] = Counter()
    for line in section.body:
        on_left = [phrase for phrase in line.phrases if phrase.x.overlap(left) > 0]
        on_right = [phrase for phrase in line.phrases if phrase.x.overlap(right) > 0]
        if on_left and on_right and on_left[-1] is on_right[0]:
            counts["bridged"] += len(line.phrases) > 1 or len(overlapped(line.x, columns)) == 2
        elif on_left and on_right:
            is_error = on_right[0].text.startswith(("±", "(", "×")) or on_left[-1].text.endswith(("±", "×"))
            counts["bridged" if is_error else "apart"] += 1
    if not counts["apart"]:
        # A heading set left of numbers that are set right touches none of them.
        return any(headed) or counts["bridged"] > 0
    return counts["bridged"] >= counts["apart"] or (any(headed) and counts["bridged"] > 1)


def _within_walls(lines: list[Line], walls: list[float]) -> list[Line]:
    """Lines without the phrases of a grid's merged cells, which stand where other rows have a wall."""
    return [
        replace(line, phrases=[phrase for phrase in line.phrases if not any(map(phrase.x.holds, walls))])
        for line in lines
    ]


def find_columns(section: Section) -> list[Interval]:
    """The extent of each of a section's columns, from left to right."""
    walls = section.walls
    strips = _strips(_within_walls(section.body, walls))
    columns = _with_headings(strips, _within_walls(section.header, walls))
    while True:
        # A heading with nothing under it is first offered to the numbers on its right.
        gaps = sorted(
            range(len(columns) - 1),
            key=lambda index: (
                bool(overlapped(columns[index], strips)),
                -columns[index].overlap(columns[index + 1]),
            ),
        )
        for index in gaps:
            left, right = columns[index : index + 2]
            is_walled = any(left.end <= wall <= right.start for wall in walls)
            if not is_walled and _belong_together(left, right, section, columns):
                columns[index : index + 2] = [Interval(left.start, right.end)]
                break
        else:
            return columns


def walled_columns(phrase: Phrase, line: Line, section: Section, columns: list[Interval]) -> list[int]:
    """The columns of a merged cell in a grid: those that walls part elsewhere, and not at this height."""
    if not section.walls or not line.walls:
        return []
    start = max((wall for wall in line.walls if wall < phrase.x.middle), default=-inf)
    end = min((wall for wall in line.walls if wall > phrase.x.middle), default=inf)
    cell = Interval(start, end)
    inside = [index for index, column in enumerate(columns) if cell.holds(column.middle)]
    if len(inside) < 2 or len(line.within(cell).phrases) > 1:
        return []
    gaps = (Interval(columns[index].end, columns[index + 1].start) for index in inside[:-1])
    return inside if all(any(map(gap.holds, section.walls)) for gap in gaps) else []
