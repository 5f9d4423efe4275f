"""A piece of a table, parted into its header and its body."""

from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import median

from curation.readers.pdf.alignment import MAX_HEADER_LINES
from curation.readers.pdf.bounds import Piece
from curation.readers.pdf.geometry import Interval, Line, Phrase, Rule, baseline_gaps, overlapped, union
from curation.readers.pdf.wording import holds_data, is_value, says_continued, sentences


@dataclass
class Section:
    """Lines that share one set of columns. Those of later pages are moved to stand under the first."""

    header: list[Line]
    body: list[Line]
    horizontals: list[Rule]
    # The x of each vertical rule between its columns.
    walls: list[float]

    @property
    def x(self) -> Interval:
        return Interval.around(line.x for line in self.header + self.body)


def _most_phrases(lines: list[Line]) -> int:
    return max((len(line.phrases) for line in lines), default=0)


def _has_values(line: Line) -> bool:
    return holds_data(line) or any(is_value(phrase.text) for phrase in line.phrases[1:])


def _is_units(line: Line) -> bool:
    bracketed = sum(
        phrase.text.startswith(("(", "[")) and not phrase.text[1:2].isdigit() for phrase in line.phrases
    )
    return bracketed > len(line.phrases) / 2 and not holds_data(line)


def _is_heading(lines: list[Line], width: int) -> bool:
    """Whether lines name the columns of a table this wide. Numbers may, under words."""
    phrases = [phrase for line in lines for phrase in line.phrases]
    worded = sum(not is_value(phrase.text) and not phrase.text.startswith("[") for phrase in phrases)
    return _most_phrases(lines) >= max(2, width / 3) and worded >= 2 and not holds_data(lines[0])


def _ruled_header(lines: list[Line], rules: list[Rule], width: int) -> int:
    """How many lines stand above the rule that ends the header, or 0 if no rule does."""
    x = Interval.around(line.x for line in lines)
    full = [rule.position for rule in rules if rule.extent.overlap(x) > 0.9 * x.length]
    cuts = sorted({sum(line.y < position for line in lines) for position in full} - {0})
    cuts = [cut for cut in cuts if cut <= MAX_HEADER_LINES and _is_heading(lines[:cut], width)]
    if not cuts:
        return 0
    cut = cuts[0]
    for lower in cuts[1:2]:
        # Under a tier of spanning headings comes one with more of them.
        tier = lines[cut:lower]
        is_finer = _most_phrases(tier) > _most_phrases(lines[:cut])
        if is_finer and not any(map(_has_values, tier)) and any(map(holds_data, lines[lower:])):
            cut = lower
    has_rule_over = any(position < lines[0].y for position in full)
    if any(map(holds_data, lines[:cut])) and not (has_rule_over and _ends_in_numbered_tier(lines, cut)):
        return 0
    return cut


def _ends_in_numbered_tier(lines: list[Line], cut: int) -> bool:
    """Whether the first `cut` lines are a header whose last line alone is numbers, such as temperatures."""
    *headings, last = lines[:cut]
    if cut == len(lines) or any(map(holds_data, headings)) or not _is_heading(headings, 0):
        return False
    fills_first_column = last.x.start < lines[-1].phrases[0].x.end
    return not fills_first_column or _is_tier(lines, last)


def _is_tier(lines: list[Line], line: Line) -> bool:
    """Whether a line has more phrases than any above it, as subheadings have."""
    return all(len(above.phrases) < len(line.phrases) for above in lines[: lines.index(line)])


def _unruled_header(lines: list[Line], width: int) -> int:
    """How many lines the header takes, where no rule ends it."""
    first_row = next(
        (index for index, line in enumerate(lines) if _has_values(line) and not _is_units(line)), 1
    )
    if not _is_heading(lines[:first_row], width):
        return 0
    if first_row == len(lines):
        return first_row
    row = lines[first_row]
    numbers = [phrase.x for phrase in row.phrases if is_value(phrase.text)]
    fullest = max(range(first_row), key=lambda index: len(lines[index].phrases))
    lowest = max(
        index
        for index, line in enumerate(lines[:first_row])
        if index == fullest or sum(bool(overlapped(phrase.x, numbers)) for phrase in line.phrases) > 1
    )
    # Wrapped text can start above its row's numbers: it is drawn after them, or set off from the header.
    drawn_later = [
        index
        for index in range(lowest + 1, first_row)
        if lines[index].phrases[-1].order > row.phrases[0].order > lines[lowest].phrases[-1].order
    ]
    gaps = [round(gap) for gap in baseline_gaps(lines[: min(drawn_later, default=first_row) + 1])]
    cut = max(range(lowest, len(gaps)), key=lambda index: (gaps[index], index)) + 1
    second_column = lines[fullest].phrases[1].x.start
    labels = (
        index
        for index in range(lowest + 1, cut)
        if lines[index].x.end < second_column and lines[index].text[:1].isupper()
    )
    return next(labels, cut)


def _without_footnotes(lines: list[Line]) -> list[Line]:
    """A table's lines without the footnotes that stand above its last rule."""
    end = len(lines)
    for index in reversed(range(1, len(lines))):
        line = lines[index]
        if len(line.phrases) > 2 or holds_data(line):
            break
        full = max(lines[max(0, index - 10) : index], key=lambda line: len(line.phrases))
        crossed = [phrase for phrase in full.phrases if any(x.overlap(phrase.x) > 0 for x in sentences(line))]
        if len(crossed) > 1 or says_continued(line.text):
            end = index
    return lines[:end]


def _turned_headings(piece: Piece, first_row: Line) -> list[Line]:
    """Headings that run upwards between the two rules above the first row, as one more line."""
    over = [
        rule.position
        for rule in piece.page.horizontals
        if rule.position < first_row.y and piece.ruled and rule.extent.matches(piece.ruled, 4)
    ]
    if len(over) < 2:
        return []
    band = Interval(*over[-2:])
    phrases = [
        phrase
        for phrase in piece.page.turned
        if band.holds(phrase.baseline) and piece.x.holds(phrase.x.middle)
    ]
    phrases.sort(key=lambda phrase: phrase.x.start)
    return [Line(phrases, band.end, piece.page.number)] if phrases else []


def _inner_walls(lines: list[Line]) -> list[float]:
    """The vertical rules that part the text of nearly every line that has text on both sides."""
    walls = []
    for wall in union((Interval(wall, wall) for line in lines for wall in line.walls), gap=3):
        astride = [line for line in lines if line.phrases[0].x.end < wall.middle < line.phrases[-1].x.start]
        walled = sum(any(map(wall.holds, line.walls)) for line in astride)
        if walled > 0.8 * len(astride):
            walls.append(wall.middle)
    return walls


def section_of(piece: Piece) -> Section:
    """A piece's header, body and rules. Footnotes are taken out of the piece, and so count as prose."""
    piece.lines = _without_footnotes(piece.lines)
    lines = piece.lines
    em = lines[0].size
    horizontals = [
        rule
        for rule in piece.page.horizontals
        if piece.y.holds(rule.position, 3 * em)
        and rule.extent.overlap(piece.x) > 0
        and not _marks_text(rule, lines)
    ]
    width = _most_phrases(lines)
    cut = _ruled_header(lines, horizontals, width) or _unruled_header(lines, width)
    while 0 < cut < len(lines) and _is_units(lines[cut]):
        cut += 1
    header = lines[:cut] + (_turned_headings(piece, lines[cut]) if cut < len(lines) else [])
    return Section(header, lines[cut:], horizontals, _inner_walls(lines) if piece.ruled else [])


def _marks_text(rule: Rule, lines: list[Line]) -> bool:
    """Whether a rule runs through text or underlines one phrase, and so divides nothing."""
    for line in lines:
        rise = (line.baseline - rule.position) / line.size
        overlaps = (phrase.x.overlap(rule.extent) for phrase in line.phrases)
        if 0 < rise < 0.55 and max(overlaps) > 0:
            return True
        if -0.25 < rise <= 0 and max(overlaps) > rule.extent.length - 3:
            return True
    return False


def _moved_line(line: Line, right: float, down: float) -> Line:
    if not right:
        return replace(line, baseline=line.baseline + down)
    phrases = [
        Phrase([replace(word, x=word.x.shifted(right), reach=word.reach + right) for word in phrase.words])
        for phrase in line.phrases
    ]
    return Line(phrases, line.baseline + down, line.page, tuple(wall + right for wall in line.walls))


def moved(section: Section, right: float, down: float = 0) -> Section:
    """A copy of a section, shifted to the right and downwards."""
    return Section(
        [_moved_line(line, right, down) for line in section.header],
        [_moved_line(line, right, down) for line in section.body],
        [Rule(rule.position + down, rule.extent.shifted(right)) for rule in section.horizontals],
        [wall + right for wall in section.walls],
    )


def _starts_row(section: Section) -> bool:
    """Whether the first line after a page break starts a row, or ends the row that the break divided."""
    first = section.body[0]
    rule = next((rule for rule in section.horizontals if rule.position > first.y), None)
    band = [line for line in section.body[:8] if rule and line.y < rule.position]
    if len(band) < min(8, len(section.body)) and any(map(holds_data, band)):
        return True
    is_subheading = len(first.phrases) == 1 and first.x.start < section.x.start + first.size
    fullest = _most_phrases(section.body)
    return (
        holds_data(first)
        or len(first.phrases) > 0.7 * fullest > 2
        or (is_subheading and first.text[:1].isupper())
    )


def append(section: Section, later: Section) -> None:
    """Set the body of a later section under this one's, as if no page break lay between them."""
    if not later.body:
        return
    last = (section.body or section.header)[-1]
    pairs = list(pairwise(section.body[-60:])) + list(pairwise(later.body[:60]))
    gaps = [after.baseline - before.baseline for before, after in pairs]
    row_gaps = [gap for gap, (_, after) in zip(gaps, pairs, strict=True) if holds_data(after)]
    starts_row = _starts_row(later)
    wrap_gap = min((gap for gap in gaps if gap > 0.9 * last.size), default=1.2 * last.size)
    gap = max(wrap_gap, median(row_gaps or [2 * last.size])) if starts_row else wrap_gap
    later = moved(later, 0, last.baseline + gap - later.body[0].baseline)
    seam = (last.y + later.body[0].y) / 2
    inner = [rule for rule in later.horizontals if later.body[0].y < rule.position < later.body[-1].y]
    was_ruled = inner or any(
        last.y > rule.position > section.body[0].y for rule in section.horizontals if section.body
    )
    closing = [rule for rule in section.horizontals if rule.position > last.y]
    section.horizontals = [rule for rule in section.horizontals if rule.position < last.y]
    if starts_row and was_ruled:
        section.horizontals += [Rule(seam, rule.extent) for rule in closing]
    section.horizontals += [rule for rule in later.horizontals if rule.position > later.body[0].y]
    section.body += later.body
