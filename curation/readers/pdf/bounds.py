"""Where the tables of a page are: between rules of one length, or where words stand in columns."""

from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from curation.readers.pdf.alignment import unruled_tables, with_outer_rows
from curation.readers.pdf.flow import reading_order
from curation.readers.pdf.geometry import (
    Interval,
    Line,
    Page,
    Rule,
    lines_within,
    without,
)
from curation.readers.pdf.wording import (
    caption_of,
    common_step,
    holds_data,
    is_axis,
    is_footnote,
    is_number,
    is_prose,
    is_row,
)

# In points.
_MIN_WIDTH = 60
_END_TOLERANCE = 4


@dataclass(eq=False)
class Piece:
    """As much of a table as stands in one place."""

    page: Page
    lines: list[Line]
    # How far its rules reach, if it is bounded by any.
    ruled: Interval | None = None
    # The lines of the page, outside any table, that stand above and below it.
    above: list[Line] = field(default_factory=list)
    below: list[Line] = field(default_factory=list)

    @property
    def x(self) -> Interval:
        return self.ruled or Interval.around(line.x for line in self.lines)

    @property
    def y(self) -> Interval:
        return Interval(self.lines[0].y, self.lines[-1].y)


def _stacks(rules: list[Rule]) -> list[list[Rule]]:
    """The rules that share both ends, the longest stack first."""
    stacks: list[list[Rule]] = []
    for rule in (rule for rule in rules if rule.extent.length >= _MIN_WIDTH):
        matching = (stack for stack in stacks if stack[0].extent.matches(rule.extent, _END_TOLERANCE))
        stack = next(matching, None)
        if stack:
            stack.append(rule)
        else:
            stacks.append([rule])
    return sorted(stacks, key=lambda stack: -stack[0].extent.length)


def _band_kind(lines: list[Line], x: Interval, y: Interval) -> Literal["rows", "filler", "outside"]:
    """What stands between two rules. A filler, such as a subheading, is a table's if rows surround it."""
    inside = lines_within(lines, x)
    if not inside:
        return "filler" if y.length < 8 else "outside"
    em = inside[0].size
    sticks_out = not all(x.contains(line.x, margin=2 * em) for line in inside)
    if sticks_out or any(map(caption_of, inside)):
        return "outside"
    rows = sum(is_row(line, x) and not is_axis(line) for line in inside)
    if not rows:
        is_snug = len(inside) <= 3 and y.length < (1.6 * len(inside) + 1.2) * em
        return "filler" if is_snug and not is_footnote(inside[0]) else "outside"
    prose = [line for line in inside if is_prose(line, x) and line.x.start < x.start + 0.3 * x.length]
    space_above = inside[0].y - y.start
    space_below = y.end - inside[-1].y
    is_adrift = min(space_above, space_below) > 5 * em and len(inside) > 3
    return "outside" if len(prose) > max(2, rows) or is_adrift else "rows"


def _between_rules(stack: list[Rule], lines: list[Line]) -> list[list[Line]]:
    """The lines of each run of bands that hold rows."""
    x = stack[0].extent
    runs: list[list[Line]] = [[]]
    fillers: list[Line] = []
    for upper, lower in pairwise(stack):
        y = Interval(upper.position, lower.position)
        band = [line for line in lines if y.holds(line.y)]
        kind = _band_kind(band, x, y)
        if kind == "rows":
            runs[-1] += fillers + lines_within(band, x)
            fillers = []
        elif kind == "filler":
            fillers += lines_within(band, x)
        else:
            runs[-1] += [line for line in fillers if runs[-1] and not is_prose(line, x)]
            runs.append([])
            fillers = []
    runs[-1] += [line for line in fillers if runs[-1] and not is_prose(line, x)]
    return [run for run in runs if run]


def _is_figure(lines: list[Line]) -> bool:
    """Whether the numbers among some lines are those of a plot's axes."""
    widths = [len(line.phrases) for line in lines]
    data = [line for line in lines if holds_data(line)]
    x_axes = [line for line in data if is_axis(line) and widths.count(len(line.phrases)) == 1]
    rows = [line for line in data if line not in x_axes]
    y_ticks = sum(len(line.phrases) == 1 and is_number(line.text) for line in lines)
    if any(len(line.phrases) > 2 for line in rows):
        return y_ticks > 2 * len(data)
    has_two_y_axes = all(common_step([line.phrases[side].text for line in rows]) < 0 for side in (0, -1))
    return bool(x_axes) or has_two_y_axes or y_ticks > max(1, 2 * len(data))


def _row_end(page: Page, free: list[Line], pieces: list[Piece]) -> Piece | None:
    """The few lines that open a page and stand on a rule, which may end a row of the page before."""
    rules = (rule for rule in page.horizontals if rule.extent.length >= _MIN_WIDTH)
    rule = next((rule for rule in rules if free and rule.position > free[0].y), None)
    if rule is None:
        return None
    lines = [line for line in free if line.y < rule.position]
    last = lines[-1]
    if len(lines) > 6 or rule.position - last.y > 2.5 * last.size:
        return None
    is_first = all(piece.y.start > rule.position for piece in pieces)
    is_other = any(caption_of(line) or holds_data(line) or is_prose(line, rule.extent) for line in lines)
    is_inside = all(rule.extent.contains(line.x, margin=2) for line in lines)
    return Piece(page, lines, rule.extent) if is_first and is_inside and not is_other else None


def _ruled_pieces(page: Page) -> list[Piece]:
    """The pieces that stand between rules of one length."""
    pieces = []
    free = page.lines
    for stack in _stacks(page.horizontals):
        x = stack[0].extent
        for run in _between_rules(stack, free):
            # The run before may have grown into this one.
            height = Interval(run[0].baseline, run[-1].baseline)
            lines = [line for line in lines_within(free, x) if height.holds(line.baseline)]
            if lines and not _is_stray(lines, stack) and not _is_figure(lines):
                pieces.append(Piece(page, with_outer_rows(lines, free, x), ruled=x))
                free = without(free, pieces[-1].lines)
    return pieces


def _is_stray(lines: list[Line], stack: list[Rule]) -> bool:
    """Whether a single row of numbers merely happens to stand in a tall frame."""
    near = sum(abs(rule.position - lines[0].y) < 2.5 * lines[0].size for rule in stack)
    return len(lines) == 1 and holds_data(lines[0]) and near < 2


def _note_surroundings(piece: Piece, free: list[Line]) -> None:
    for line in free:
        phrases = [phrase for phrase in line.phrases if phrase.x.overlap(piece.x) > 0]
        if phrases and not piece.y.holds(line.y):
            side = piece.above if line.y < piece.y.start else piece.below
            side.append(replace(line, phrases=phrases))


def lines_outside(page: Page, pieces: list[Piece]) -> list[Line]:
    """A page's lines without the text of these pieces."""
    return without(page.lines, [line for piece in pieces for line in piece.lines])


def find_pieces(page: Page) -> list[Piece]:
    """All that may be tables on a page, those of a left column before those of a right one."""
    pieces = _ruled_pieces(page)
    if row_end := _row_end(page, lines_outside(page, pieces), pieces):
        pieces.append(row_end)
    for block in reading_order(lines_outside(page, pieces)):
        pieces += [Piece(page, lines) for lines in unruled_tables(block) if not _is_figure(lines)]
    free = lines_outside(page, pieces)
    for piece in pieces:
        _note_surroundings(piece, free)

    def is_in_right_column(piece: Piece) -> bool:
        return any(other.x.end < piece.x.start for other in pieces)

    return sorted(pieces, key=lambda piece: (is_in_right_column(piece), piece.y.start))
