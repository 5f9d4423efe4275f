"""Which lines of a table's body start its rows, and which only carry on a wrapped cell."""

import re
from bisect import bisect_left
from itertools import pairwise
from math import inf
from statistics import median_high

from curation.readers.pdf.body import Body, Entry, sort_into_columns
from curation.readers.pdf.geometry import Interval, Line, baseline_gaps
from curation.readers.pdf.order import drawn_rows
from curation.readers.pdf.sections import Section
from curation.readers.pdf.wording import is_number, is_value

# In ems: lines further apart than this are seldom lines of one cell.
_LOOSE = 1.45
_NUMERIC_SHARE = 0.7


def _is_numeric(entries: list[Entry]) -> bool:
    texts = [entry.text for entry in entries if not entry.ends_a_value and entry.text]
    return bool(texts) and sum(map(is_value, texts)) >= _NUMERIC_SHARE * len(texts)


def _leading(body: Body, section: Section) -> float:
    """The distance between two lines of one cell: the least that any column shows."""
    em = median_high(line.size for line in section.body)
    distances = [
        entry.y - entry.previous.y
        for entries in body.entries.values()
        for entry in entries.values()
        if entry.previous
    ]
    return min((distance for distance in distances if distance > 0.8 * em), default=1.2 * em)


def _full_lines(body: Body) -> list[Line]:
    """The lines that hold enough values to be rows, wherever they stand."""
    lines = [line for line in body.entries if line not in body.subheadings]
    if not body.numeric:
        # Of columns of words, the one that wraps least shows the rows.
        filled = [entries for index in range(len(body.columns)) if (entries := body.column(index))]
        starts = [[entry.line for entry in entries if not entry.runs_on] for entries in filled]
        most = max((len(body.entries[line]) for line in lines), default=0)
        fullest = [line for line in lines if len(body.entries[line]) == most]
        return [line for line in fullest if sum(line in column for column in starts) > most / 2]
    needed = min(2, len(body.numeric))
    full = [line for line in lines if len(body.values(line)) >= needed and len(body.entries[line]) > 1]
    return _without_merged_values(body, full)


def _without_merged_values(body: Body, lines: list[Line]) -> list[Line]:
    """Leave out the lines between two rows, whose values are centred on both."""
    counts = {index: len(body.column(index)) for index in body.numeric}
    densest = max(counts, key=lambda index: counts[index])
    pitch = min(
        (after.y - before.y for before, after in pairwise(body.column(densest))), default=body.leading
    )
    between = set()
    for upper, lower in pairwise(lines):
        is_close = lower.baseline - upper.baseline < 0.8 * pitch
        if is_close and not body.values(upper) & body.values(lower):
            between.add(min(lower, upper, key=lambda line: max(counts[index] for index in body.values(line))))
    return [line for line in lines if line not in between]


def _find_blocks(body: Body, section: Section, full: list[Line]) -> None:
    """Set the body's `blocks`: runs of lines that a rule, a wide gap or a subheading parts."""
    lines = section.body
    positions = sorted(
        rule.position
        for rule in section.horizontals
        if any(rule.extent.holds(column.middle) for column in body.columns)
    )
    band = [bisect_left(positions, line.y) for line in lines]
    ruled = [upper != lower for upper, lower in pairwise(band)]
    gaps = baseline_gaps(lines)
    order = {line: index for index, line in enumerate(lines)}
    steps = [slice(order[upper], order[lower]) for upper, lower in pairwise(full)]
    has_row_rules = sum(any(ruled[step]) for step in steps) > len(steps) / 2
    row_gap = median_high([max(gaps[step]) for step in steps] or [body.leading])
    is_padded = row_gap > 1.08 * body.leading
    widest_wrap = (row_gap + body.leading) / 2 if is_padded else 1.3 * body.leading
    body.is_delimited = has_row_rules or is_padded
    body.blocks = [[lines[0]]]
    for (upper, lower), is_ruled, gap in zip(pairwise(lines), ruled, gaps, strict=True):
        is_spaced = gap > widest_wrap and not has_row_rules
        if is_ruled or is_spaced or {upper, lower} & body.subheadings:
            body.blocks.append([])
        body.blocks[-1].append(lower)


def had_room(entry: Entry, column: Interval) -> bool:
    """Whether an entry's first word would have fitted on the line before, so that it did not wrap."""
    if entry.previous is None:
        return True
    first_word = re.split(r"(?<=[ /-])", entry.text)[0]
    width = entry.x.length * len(first_word) / max(1, len(entry.text))
    return entry.previous.x.length + width + 0.6 * entry.line.size < column.length


def _cell_start(entry: Entry) -> Entry:
    """The entry that another one runs on from, by its wording."""
    while entry.runs_on and entry.previous:
        entry = entry.previous
    return entry


def _is_set_at_top(body: Body, section: Section, full: set[Line]) -> bool:
    """Whether nothing shows that wrapped cells start above their row's values."""
    if any(gap <= 0.8 * body.leading for gap in baseline_gaps(section.body)):
        return False
    return all(
        not entry.previous or entry.previous.line in full or _cell_start(entry).line in full
        for line in full
        for entry in body.entries[line].values()
    )


def _stands_alone(line: Line, body: Body, has_subheadings: bool) -> bool:
    """Whether a line with few values or none is a row, in a table whose rows are as close as its lines."""
    entries = body.entries[line]
    if any(entry.runs_on or entry.ends_a_value for entry in entries.values()):
        return False
    if body.values(line):
        return (0 in entries and len(entries) > 1) or _is_only_word(line, body) or _is_under_gap(line, body)
    if 0 not in entries:
        return False
    is_loose = body.leading > _LOOSE * line.size
    fits = any(had_room(entry, body.columns[index]) for index, entry in entries.items())
    if is_loose or fits or (has_subheadings and len(entries) == 1):
        return True
    if not any(entry.runs_on for entry in body.column(0)):
        body.doubt(line, f'"{line.text}" is read as the rest of a row, and may be a row itself', "warning")
    return False


def _is_only_word(line: Line, body: Body) -> bool:
    return 0 in body.values(line) and not is_value(body.entries[line][0].text)


def _is_under_gap(line: Line, body: Body) -> bool:
    """Whether no value stands just above a line's own, so that it cannot be a cell's second number."""
    entries = [body.entries[line][index] for index in body.values(line)]
    return all(not entry.previous or entry.y - entry.previous.y > 1.3 * body.leading for entry in entries)


def _takes_room(block: list[Line], body: Body, full: list[Line]) -> bool:
    """Whether a block with no row's values is a row. A label centred between two rows takes no room."""
    pitch = min(baseline_gaps(full), default=0)
    index = bisect_left(full, block[0].baseline, key=lambda line: line.baseline)
    return (
        not 0 < index < len(full)
        or full[index].baseline - full[index - 1].baseline > 1.4 * pitch
        or pitch > 2.5 * body.leading
    )


def _wrapped_lines(drawn: list[list[Entry]], anchors: set[Line]) -> set[Line]:
    """The lines that were drawn before the end of a row whose values stand higher up."""
    wrapped = set()
    for row in drawn:
        highest_values = min((entry.y for entry in row if entry.line in anchors), default=inf)
        for entry in row:
            if entry.column < row[-1].column and entry.y > highest_values:
                wrapped.add(entry.line)
    return wrapped


def _find_anchors(body: Body, section: Section, full: list[Line], drawn: list[list[Entry]]) -> None:
    """Set the body's `anchors`: the `full` lines, and those with fewer values that are rows too."""
    anchors = set(full)
    is_top = _is_set_at_top(body, section, anchors)
    first = section.body[0]
    has_subheadings = bool(body.subheadings) or (first not in anchors and list(body.entries[first]) == [0])
    wrapped = _wrapped_lines(drawn, anchors)
    for block in body.blocks:
        others = [line for line in block if line not in anchors and line not in wrapped]
        if len(others) == len(block):
            if block[0] in body.subheadings or _takes_room(block, body, full):
                anchors.add(max(block, key=lambda line: (len(body.values(line)), len(body.entries[line]))))
        elif not body.is_delimited and is_top:
            for line in others:
                if _stands_alone(line, body, has_subheadings or bool(drawn)):
                    anchors.add(line)
                elif any(is_number(body.entries[line][index].text) for index in body.values(line)):
                    body.doubt(line, f'"{line.text}" may be a row, or a second line of the row above')
    body.anchors = [line for line in section.body if line in anchors]


def _find_homes(body: Body, drawn: list[list[Entry]]) -> None:
    """Give each entry the row that it was drawn with."""
    anchors = set(body.anchors)
    home = None
    for row in drawn:
        keys = [entry for entry in row if entry.column in body.numeric or not body.numeric]
        homes = {entry.line for entry in keys} & anchors
        if home and home.page != row[0].line.page:
            # A page may start with the end of the row before.
            while row and row[0].line not in anchors and (row[0].runs_on or not homes):
                row.pop(0).home = home
        home = homes.pop() if len(homes) == 1 else None
        for entry in row:
            entry.home = home


def find_rows(section: Section, columns: list[Interval]) -> Body:
    """A section's body, sorted into these columns and into rows."""
    body = sort_into_columns(section, columns)
    body.numeric = {index for index in range(len(columns)) if _is_numeric(body.column(index))}
    body.leading = _leading(body, section)
    full = _full_lines(body)
    _find_blocks(body, section, full)
    values = [body.entries[line][max(body.values(line) or body.entries[line])] for line in full]
    drawn = drawn_rows(body, values)
    _find_anchors(body, section, full, drawn)
    _find_homes(body, drawn)
    return body
