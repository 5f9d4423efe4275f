"""The headings of a table's columns, from lines in which they wrap and span."""

from curation.readers.pdf.columns import walled_columns
from curation.readers.pdf.geometry import Interval, Line, Phrase, overlapped
from curation.readers.pdf.sections import Section
from curation.readers.pdf.wording import heading_text, is_number, is_value
from schemas.units import is_common_unit

_UNIT_ENDS = (")", "]", "%")


def _offset(phrase: Phrase, columns: list[Interval], first: int, last: int) -> float:
    """How far a phrase is from being centred over a range of columns."""
    return abs(phrase.x.middle - (columns[first].start + columns[last].end) / 2)


def _shared_out(
    phrases: list[Phrase], indices: list[int], columns: list[Interval]
) -> dict[Phrase, list[int]]:
    """The columns under one rule, shared among the headings that stand on it."""
    shares = {}
    is_set_left = all(
        any(abs(phrase.x.start - columns[index].start) < 1.5 for index in indices) for phrase in phrases
    )
    for phrase, following in zip(phrases, [*phrases[1:], None], strict=True):
        share = [index for index in indices if not following or columns[index].end < following.x.start]
        if following and share and not is_set_left:
            last = min(share, key=lambda index: _offset(phrase, columns, share[0], index))
            share = share[: share.index(last) + 1]
        shares[phrase] = share
        indices = indices[len(share) :]
    return shares


def _underlined(line: Line, section: Section, columns: list[Interval]) -> dict[Phrase, list[int]]:
    """The columns of each heading of a line that stands on a rule across only some of them."""
    shares: dict[Phrase, list[int]] = {}
    for rule in section.horizontals:
        indices = [index for index, column in enumerate(columns) if rule.extent.holds(column.middle)]
        phrases = [phrase for phrase in line.within(rule.extent).phrases if phrase not in shares]
        if line.y < rule.position < section.header[-1].y and 0 < len(indices) < len(columns) and phrases:
            shares |= _shared_out(phrases, indices, columns)
    return shares


def _may_be_grouped(column: Interval, lower: list[Phrase], section: Section, has_unit: bool) -> bool:
    """Whether a heading may span a column. One with a unit spans only numbers that have no unit."""
    own = [phrase.text for phrase in lower if phrase.x.overlap(column) > 0]
    cells = [phrase.text for line in section.body[:20] for phrase in line.within(column).phrases]
    is_numeric = sum(map(is_value, cells)) >= len(cells) / 2
    return not has_unit or (is_numeric and not any(text.endswith(_UNIT_ENDS) for text in own))


def _centred(phrase: Phrase, line: Line, section: Section, columns: list[Interval]) -> list[int]:
    """The columns of a heading that no rule marks out."""
    touched = overlapped(phrase.x, columns)
    lower = [other for below in section.header if below.y > line.y + line.size / 2 for other in below.phrases]
    under = [other.text for other in lower if other.x.overlap(phrase.x) > 0]
    # A heading that ends with its unit is whole, so what stands under it is a subheading.
    is_whole = phrase.text.endswith(_UNIT_ENDS) and under and under[0][:1].isalnum()
    if len(touched) == 1 and not is_whole:
        return touched
    level = [
        other.x
        for beside in section.header
        for other in beside.phrases
        if other is not phrase and abs(beside.y - line.y) < 0.8 * line.size
    ]
    free = {
        index
        for index, column in enumerate(columns)
        if overlapped(column, (other.x for other in lower))
        and not overlapped(column, level)
        and _may_be_grouped(column, lower, section, has_unit=phrase.text.endswith(_UNIT_ENDS))
    }
    ranges = [
        list(range(first, last + 1))
        for first in range(len(columns))
        for last in range(first, len(columns))
        if set(touched) <= set(range(first, last + 1)) <= free | set(touched)
    ]
    centred = [span for span in ranges if _offset(phrase, columns, span[0], span[-1]) < line.size]
    starting = [span for span in ranges if abs(columns[span[0]].start - phrase.x.start) < 1.5]
    if starting and _is_set_left(section, columns):
        return max(starting, key=len)
    return max(centred, key=len, default=touched)


def _is_set_left(section: Section, columns: list[Interval]) -> bool:
    """Whether the headings start where their columns do, and the columns' values start there too."""
    phrases = [phrase for line in section.header + section.body[:5] for phrase in line.phrases]
    flush = sum(any(abs(phrase.x.start - column.start) < 1.5 for column in columns) for phrase in phrases)
    return flush > 0.8 * len(phrases)


def _word_by_word(phrase: Phrase, indices: list[int], columns: list[Interval]) -> dict[int, str]:
    """Headings so close that they passed for one phrase, parted at the widest space in each gap."""
    words = phrase.words
    texts = {}
    for index, following in zip(indices, [*indices[1:], None], strict=True):
        cuts = [
            cut
            for cut in range(1, len(words))
            if following is not None
            and words[cut].x.start > columns[index].middle
            and words[cut - 1].x.end < columns[following].middle
            and words[cut].x.start - words[cut - 1].x.end > 0.36 * phrase.size
            and words[cut].spans[0].text[0] not in "([/"
        ]
        if following is not None and not cuts:
            return {}
        cut = max(cuts, key=lambda cut: words[cut].x.start - words[cut - 1].x.end, default=len(words))
        texts[index] = Phrase(words[:cut]).text
        words = words[cut:]
    return texts


def _are_bare_units(line: Line) -> bool:
    texts = [phrase.text for phrase in line.phrases]
    units = sum(text[:1] not in "([/" and is_common_unit(text) for text in texts)
    return units > max(1, len(texts) / 2)


def header_rows(section: Section, columns: list[Interval]) -> list[list[str]]:
    """One row of headings, under a row of spanning ones if there are any, as merged cells would give."""
    groups: list[list[str]] = [[] for _ in columns]
    own: list[list[str]] = [[] for _ in columns]
    for line in section.header:
        underlined = _underlined(line, section, columns)
        are_units = line is section.header[-1] and _are_bare_units(line)
        for phrase in line.phrases:
            marked = walled_columns(phrase, line, section, columns) or underlined.get(phrase)
            indices = marked or _centred(phrase, line, section, columns)
            parted = (
                {}
                if marked or len(indices) < 2 or len(line.phrases) < 2
                else _word_by_word(phrase, indices, columns)
            )
            for index in indices:
                tier = own if parted or len(indices) == 1 else groups
                text = parted.get(index, phrase.text)
                tier[index].append(f"({text})" if are_units and own[index] and is_common_unit(text) else text)
    upper = [heading_text(lines) for lines in groups]
    lower = [heading_text(lines) for lines in own]
    if not any(upper):
        return [lower] if any(lower) else []
    pairs = list(zip(upper, lower, strict=True))
    # A row of numbers would pass for data.
    if any(map(is_number, lower)) or not any(group and heading for group, heading in pairs):
        return [[f"{group} {heading}".strip() for group, heading in pairs]]
    return [[group or heading for group, heading in pairs], [heading or group for group, heading in pairs]]
