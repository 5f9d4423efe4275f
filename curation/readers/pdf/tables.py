"""Whole tables from their pieces: named after their captions, and joined across pages."""

from dataclasses import dataclass, field, replace

from curation.readers.pdf.bounds import Piece
from curation.readers.pdf.captions import caption_before, caption_below, caption_ending, is_in_figure
from curation.readers.pdf.columns import find_columns
from curation.readers.pdf.geometry import Interval, Line, overlapped
from curation.readers.pdf.header import header_rows
from curation.readers.pdf.sections import Section, append, moved, section_of
from curation.readers.pdf.wording import Caption, caption_of, holds_data, is_value, says_continued

_MAX_FOOTNOTE_LINES = 6


@dataclass(eq=False)
class PrintedTable:
    """One table of the paper, over all the pages and columns that it takes."""

    pieces: list[Piece]
    # More than one if its columns move from page to page.
    sections: list[Section]
    caption: Caption | None
    # The columns of the last section, as far as its first rows show them.
    columns: list[Interval]
    # Pages whose rows seem to carry it on, and do not fit its columns.
    misfits: list[int] = field(default_factory=list)


def _letters(lines: list[Line]) -> list[str]:
    """The characters of some lines, however they wrap."""
    return sorted("".join(line.text for line in lines).replace(" ", ""))


def _under_same_header(section: Section, table: PrintedTable) -> Section | None:
    """A section parted after the table's own header, if it starts with that."""
    header = table.sections[0].header
    lines = section.header + section.body
    for cut in range(1, len(header) + 3) if header else ():
        if _letters(lines[:cut]) == _letters(header):
            return replace(section, header=lines[:cut], body=lines[cut:])
    return None


def _has_a_column_each(line: Line, columns: list[Interval]) -> bool:
    """Whether each of a line's phrases stands in one column, and no two in the same."""
    places = [tuple(overlapped(phrase.x, columns)) for phrase in line.phrases]
    return all(len(place) == 1 for place in places) and len(set(places)) == len(places)


def _fits(section: Section, columns: list[Interval]) -> bool:
    """Whether a section's rows stand in these columns."""
    rows = [line for line in section.body if len(line.phrases) > 1] or section.body
    fitting = sum(_has_a_column_each(line, columns) for line in rows)
    return fitting >= 0.7 * len(rows)


def _is_next(piece: Piece, table: PrintedTable) -> bool:
    """Whether a piece stands where the table would go on: at the top of the next page or column."""
    last = table.pieces[-1]
    if piece.page is last.page and piece.x.overlap(last.x) > 0:
        between = [line for line in piece.above if line.y > last.y.end]
        is_near = len(between) <= 2 and piece.y.start - last.y.end < 8 * piece.lines[0].size
        return is_near and (not last.ruled or piece.ruled is not None or len(piece.lines) > 1)
    is_last = len(last.below) <= _MAX_FOOTNOTE_LINES and not any(map(caption_of, last.below))
    return piece.page.number - last.page.number <= 1 and is_last and len(piece.above) <= 2


def _as_body(section: Section, table: PrintedTable) -> Section:
    """A section whose header is made rows of its body, if it has no words over the table's numbers."""
    rows = [line for line in table.sections[-1].body[-20:] if holds_data(line)]
    numbers = [
        column
        for column in table.columns
        if sum(is_value(line.within(column).text) for line in rows) > len(rows) / 2
    ]
    words = [phrase.x for line in section.header for phrase in line.phrases if not is_value(phrase.text)]
    if rows and sum(bool(overlapped(column, words)) for column in numbers) < min(2, len(numbers)):
        return replace(section, header=[], body=section.header + section.body)
    return section


def _may_follow(piece: Piece, caption: Caption | None, table: PrintedTable) -> bool:
    if caption:
        return table.caption is not None and caption.number == table.caption.number
    return any(says_continued(line.text) for line in piece.above[-1:]) or _is_next(piece, table)


def _has_rows_like(piece: Piece, table: PrintedTable) -> bool:
    """Whether a piece has the table's rules, or rows of data that fill more than half of its columns."""
    if piece.ruled and abs(piece.x.length - table.pieces[0].x.length) < 4:
        return True
    return any(holds_data(line) and len(line.phrases) > len(table.columns) / 2 for line in piece.lines)


def _add_rows(table: PrintedTable, piece: Piece, section: Section) -> bool:
    """Add a section's rows to a table, if they are in its columns or in as many. Says whether they were."""
    first = table.pieces[0]
    # Facing pages may have other margins.
    shifts = [first.x.start - piece.x.start, 0] if piece.ruled and first.ruled else [0]
    for shift in shifts:
        if _fits(shifted := moved(section, shift), table.columns):
            append(table.sections[-1], shifted)
            return True
    columns = find_columns(section)
    if len(columns) != len(table.columns) or (not section.header and piece.page is table.pieces[-1].page):
        return False
    table.sections.append(section)
    table.columns = columns
    return True


def _carry_on(table: PrintedTable, piece: Piece, section: Section) -> bool:
    """Add a piece to a table, if it repeats the header or has none. Says whether it was."""
    rows = _under_same_header(section, table)
    if rows is None:
        rows = _as_body(section, table)
        if rows.header or not _has_rows_like(piece, table):
            return False
    if _add_rows(table, piece, rows):
        table.pieces.append(piece)
        return True
    if rows.header or (sum(map(holds_data, rows.body)) > 1 and not is_in_figure(piece)):
        table.misfits.append(piece.page.number)
    return False


def _is_table(table: PrintedTable) -> bool:
    """Whether it is a table. Without a caption, that takes rows of numbers, and a header or rules."""
    section = table.sections[0]
    if not section.body or len(table.columns) < 2:
        return False
    rows = sum(map(holds_data, section.body))
    is_ruled = table.pieces[0].ruled is not None
    if table.caption:
        return is_ruled or rows > 0 or len(section.body) > 1
    if is_in_figure(table.pieces[-1]):
        return False
    has_header = any(sum(map(bool, row)) > 0.7 * len(row) for row in header_rows(section, table.columns))
    is_numbered_list = (
        is_ruled and sum(is_value(line.phrases[0].text.strip("[]")) for line in section.body) > 1
    )
    is_distinct = is_ruled or (has_header and (rows > 1 or len(table.columns) > 2))
    return (rows > 0 and is_distinct) or rows > 2 or is_numbered_list


def _take_stray_captions(tables: list[PrintedTable], outside: dict[int, list[Line]]) -> None:
    """Name tables after captions that stand below them, or that a page break has parted from them."""
    used = {table.caption.number for table in tables if table.caption}
    for table in (table for table in tables if not table.caption):
        first = table.pieces[0]
        page_before = outside.get(first.page.number - 1, []) if len(first.above) <= 2 else []
        for caption in (caption_ending(page_before), caption_below(table.pieces[-1])):
            if caption and caption.number not in used and any(map(holds_data, first.lines)):
                table.caption = caption
                used.add(caption.number)
                break


def join(pieces: list[Piece], outside: dict[int, list[Line]]) -> list[PrintedTable]:
    """The tables that pieces form. `outside` holds each page's lines outside them, by its number."""
    tables: list[PrintedTable] = []
    previous = None
    for piece in pieces:
        section = section_of(piece)
        caption = caption_before(piece, previous)
        previous = piece
        # What lies between may be no table, such as a sideways page's upright running head.
        looks_further_back = bool(tables) and not _is_table(tables[-1])
        recent = tables[-3:] if looks_further_back else tables[-1:]
        candidates = [table for table in reversed(recent) if _may_follow(piece, caption, table)]
        if not any(_carry_on(table, piece, section) for table in candidates):
            tables.append(PrintedTable([piece], [section], caption, find_columns(section)))
    _take_stray_captions(tables, outside)
    return [table for table in tables if _is_table(table)]
