"""How far a table reaches where no rule says: as far as its words stand in columns."""

from statistics import median

from curation.readers.pdf.geometry import (
    Interval,
    Line,
    Phrase,
    baseline_gaps,
    lines_within,
    overlapped,
    union,
)
from curation.readers.pdf.wording import (
    caption_of,
    holds_data,
    is_axis,
    is_footnote,
    is_number,
    is_prose,
    is_row,
    runs_on,
    says_continued,
    stretches,
)

# Distances between baselines, in ems: at most, from a header to the first row and from one row to the next.
_HEADER_GAP = 3.6
_ROW_GAP = 2.6
# Between two lines of one cell, and of one cell in double spacing.
_WRAP_GAP = 1.4
_WIDE_WRAP_GAP = 2.5
MAX_HEADER_LINES = 10
_MAX_WRAPPED_LINES = 12


def _columns(lines: list[Line]) -> list[Interval]:
    """Roughly where the columns are, from the rows of data or else from the last full line."""
    rows = [line for line in lines if holds_data(line)]
    if not rows:
        rows = [max(reversed(lines), key=lambda line: len(line.phrases))]
    return union(phrase.x for line in rows[-30:] for phrase in line.phrases)


def _bridges(line: Line, columns: list[Interval]) -> bool:
    return any(len(overlapped(phrase.x, columns)) > 1 for phrase in line.phrases)


def _is_in_line(phrase: Phrase, other: Phrase) -> bool:
    """Whether two phrases share their left edge, their middle or their right edge."""
    left = abs(phrase.x.start - other.x.start)
    middle = abs(phrase.x.middle - other.x.middle)
    right = abs(phrase.x.end - other.x.end)
    return min(left, middle, right) < 1.5


def _ends_last_row(line: Line, table: list[Line]) -> bool:
    """Whether a line under the last row is the rest of one of its cells."""
    if is_footnote(line) or says_continued(line.text):
        return False
    drawn_last = max(phrase.order for row in table[-4:] for phrase in row.phrases)
    left = min(row.x.start for row in table[-4:])
    for phrase in line.phrases:
        over = [other for row in table[-4:] for other in row.phrases if other.x.overlap(phrase.x) > 0]
        if not over or abs(over[-1].size - phrase.size) > 0.5:
            return False
        above = over[-1]
        distance = (phrase.baseline - above.baseline) / phrase.size
        is_drawn_next = 0 <= phrase.order - above.order <= len(above.text)
        # The text after a table is also drawn next, and starts at its left.
        is_in_cell = is_drawn_next and (phrase.order < drawn_last or phrase.x.start > left + 4 * phrase.size)
        is_clear = is_in_cell or runs_on(above.text, phrase.text)
        if not 0.8 < distance <= (_WIDE_WRAP_GAP if is_clear else _WRAP_GAP):
            return False
        may_end_a_number = not phrase.text[:1].isalpha() and _is_in_line(phrase, above)
        if is_number(above.text) and not may_end_a_number:
            return False
    return True


def _may_be_row(line: Line, table: list[Line], x: Interval) -> bool:
    """Whether a line has cells under those of a table. Only a row of data may have one that is too wide."""
    columns = _columns(table)
    if not is_row(line, x):
        return False
    if _bridges(line, columns):
        return holds_data(line) and len(line.phrases) > len(columns) / 2
    filled = [phrase.x for row in table for phrase in row.phrases]
    astray = sum(not overlapped(phrase.x, filled) for phrase in line.phrases)
    return astray < len(line.phrases) / 2 or sum(map(holds_data, table)) < 2


def _rows_below(table: list[Line], following: list[Line], x: Interval) -> list[Line]:
    """The lines that carry a table on downwards."""
    taken = list(table)
    # Lines that are the table's only if another row follows them.
    pending: list[Line] = []
    for line in following:
        recent = taken[-20:]
        rows = sum(map(holds_data, recent))
        widest_gap = max(baseline_gaps(recent), default=0)
        gap = line.baseline - (pending or taken)[-1].baseline
        limit = _HEADER_GAP * line.size if rows < 2 else max(_ROW_GAP * line.size, 1.3 * widest_gap)
        starts_figure = rows and is_axis(line) and (pending or gap > 1.2 * widest_gap)
        if gap > limit or caption_of(line) or starts_figure or len(pending) > _MAX_WRAPPED_LINES:
            break
        columns = _columns(recent)
        is_across = _bridges(line, columns)
        # One line across the columns may be a subheading, if data follows it.
        is_under_subheading = any(_bridges(held, columns) for held in pending)
        if is_under_subheading and not holds_data(line) and len(line.phrases) > 1:
            break
        if _may_be_row(line, recent, x) and (holds_data(line) or len(line.phrases) > 2 or not rows):
            taken += [*pending, line]
            pending = []
        elif is_across and (is_prose(line, x) or is_under_subheading):
            break
        elif not pending and not is_across and _ends_last_row(line, recent):
            taken.append(line)
        else:
            pending.append(line)
    return taken[len(table) :]


def _starts_table(line: Line, table: list[Line], before: Line | None) -> bool:
    """Whether a lone phrase belongs to the table under it, and not to the text before."""
    distance = table[0].baseline - line.baseline
    if before is None:
        return distance < _WIDE_WRAP_GAP * line.size
    is_inset = line.x.start > _columns(table)[0].end
    is_set_like_text = not is_inset or abs(line.x.middle - before.x.middle) < 2
    ends_text = is_set_like_text and line.baseline - before.baseline < distance + 0.5
    return distance < 2.2 * line.size and not ends_text


def _lines_above(table: list[Line], preceding: list[Line]) -> list[Line]:
    """The header, or the first rows, of a table that no rule begins."""
    columns = _columns(table)
    taken: list[Line] = []
    for line in reversed(preceding):
        gap = (taken or table)[0].baseline - line.baseline
        is_title = len(stretches(line)) == 1 and _bridges(line, columns) and line.x.start < columns[0].end
        is_text = is_title and len(line.phrases) < max(2, len(columns) - 1)
        is_long = len(taken) >= MAX_HEADER_LINES and not any(map(holds_data, [line, *taken]))
        if gap > _HEADER_GAP * line.size or caption_of(line) or is_text or is_long:
            break
        taken.insert(0, line)
    before = preceding[-len(taken) - 1] if len(taken) < len(preceding) else None
    while taken and len(taken[0].phrases) == 1:
        first, *others = taken
        if _starts_table(first, others + table, before):
            break
        before = taken.pop(0)
    return taken


def _is_adjacent(line: Line, neighbour: Line, table: list[Line]) -> bool:
    usual_gap = max(median(baseline_gaps(table) or [2 * line.size]), 1.5 * line.size)
    return abs(line.baseline - neighbour.baseline) < 1.3 * usual_gap + 0.8 * line.size


def _goes_on(table: list[Line], below: list[Line]) -> bool:
    """Whether lines under a table's last rule start as more of its rows would."""
    row = next(filter(holds_data, below), None)
    if row is None or not _is_adjacent(below[0], table[-1], table):
        return False
    columns = _columns(table)
    return sum(bool(overlapped(phrase.x, columns)) for phrase in row.phrases) > 0.6 * len(row.phrases)


def with_outer_rows(table: list[Line], lines: list[Line], x: Interval) -> list[Line]:
    """A ruled table with the rows outside its outer rules, as where a page break leaves it open."""
    inside = lines_within(lines, x)
    preceding = [line for line in inside if line.baseline < table[0].baseline]
    following = [line for line in inside if line.baseline > table[-1].baseline]
    is_header = not any(map(holds_data, table)) and len(table) <= MAX_HEADER_LINES
    starts_with_wrap = len(table[0].phrases) < max(len(line.phrases) for line in table[:5])
    lacks_header = holds_data(table[0]) or (starts_with_wrap and any(map(holds_data, table[:5])))
    above = _lines_above(table, preceding) if lacks_header else []
    if not any(is_row(line, x) for line in above) or not _is_adjacent(above[-1], table[0], table):
        above = []
    below = _rows_below(table, following, x)
    if not is_header and not _goes_on(table, below):
        below = []
    return above + table + below


def _is_in_columns(lines: list[Line]) -> bool:
    """Whether gaps run through several lines. Those of justified prose do not."""
    strips = union((phrase.x for line in lines for phrase in line.phrases), gap=0.8 * lines[0].size)
    return len(strips) > 2 and sum(len(line.phrases) > 2 for line in lines) > 1


def unruled_tables(block: list[Line]) -> list[list[Line]]:
    """The tables that only the lining up of their words shows."""
    x = Interval.around(line.x for line in block)
    tables: list[list[Line]] = []
    start = 0
    index = 0
    while index < len(block):
        line = block[index]
        index += 1
        is_seed = (holds_data(line) and len(stretches(line)) > 1) or len(stretches(line)) > 2
        if is_seed and not is_prose(line, x) and not caption_of(line):
            below = _rows_below([line], block[index:], x)
            above = _lines_above([line, *below], block[start : index - 1])
            table = [*above, line, *below]
            if not any(map(holds_data, table)) and not _is_in_columns(table):
                continue
            tables.append(table)
            index += len(below)
            start = index
    return tables
