"""Tables in Word documents, and the joining of tables that a page break has split."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from curation.readers.canvas import Canvas, Entry, text_entry
from curation.readers.table import Cell, Contents, Grid, check_size, text_of
from curation.readers.text import Span, as_seen
from curation.readers.word_text import WORD, Typesetter, is_on, is_placeholder, value_of

_PARAGRAPH = f"{WORD}p"
_TABLE = f"{WORD}tbl"
_ROW = f"{WORD}tr"
_CELL = f"{WORD}tc"
_WRAPPERS = {f"{WORD}{name}" for name in ("sdt", "sdtContent", "customXml", "ins", "moveTo")}
_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
# As in "Table S2 (continued)" and "Continued on the next page", and not in "Table S3. Continued heating".
_CONTINUED = re.compile(
    r"(?i)(?:^|\d|[.,:(–-])\W*(?:to be )?cont(?:inued|inuation|['’]?d)?\b"
    r"(?:\W*$|\.?\)|[.:]| (?:on|from|of)\b)"
)
_CAPTION = re.compile(r"(?i)(?:supp\w+ )?table\s*(S?\d+)\b")
_FOOTNOTE = re.compile(r"(?i)[*†‡§ᵃᵇᶜᵈ¹²³]|\[?[a-d][\])] |(?:notes?|(?:reaction )?conditions)\b")
_PAGE_NUMBER = re.compile(r"(?i)(?:page )?S?-?\d{1,3}(?: of \d+)?")


def is_data(row: list[Cell]) -> bool:
    """Whether a row holds measurements and not headings."""
    filled = [text_of(cell) for cell in row if cell != ""]
    numbers = sum(bool(re.match(r"[<>~≈≤≥\[(−-]?\s?\.?\d", text)) for text in filled)
    return numbers >= 2 and numbers >= len(filled) / 3


def _parts(element: Any, *tags: str) -> Iterator[Any]:
    """An element's children of these kinds, also those that a content control wraps."""
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag in _WRAPPERS:
            yield from _parts(child, *tags)


def _is_prompt(paragraph: Any) -> bool:
    """Whether a paragraph is the prompt of a content control around it or around its cell."""
    for ancestor in paragraph.iterancestors():
        if ancestor.tag == _ROW or is_placeholder(ancestor):
            return ancestor.tag != _ROW
    return False


def _stands_alone(table: Any) -> bool:
    """Whether a table within a cell is one in its own right, and not a way to arrange that cell's text."""
    rows = list(_parts(table, _ROW))
    return len(rows) > 1 and any(len(list(_parts(row, _CELL))) > 1 for row in rows)


class _Row(NamedTuple):
    entries: list[Entry]
    is_hidden: bool


class _Document:
    """Reads the cells and paragraphs of one document."""

    def __init__(self, data: bytes) -> None:
        import docx
        from docx.oxml import parse_xml

        document = docx.Document(io.BytesIO(data))
        self.body = document.element.body
        self._typesetter = Typesetter(document.styles.element)
        self._notes = {
            (note.tag, note.get(f"{WORD}id")): note
            for relation in document.part.rels.values()
            if relation.reltype.endswith(("/footnotes", "/endnotes"))
            for note in parse_xml(relation.target_part.blob)
        }

    def line(self, paragraph: Any) -> str:
        return " ".join(as_seen(self._typesetter.paragraph(paragraph)).split())

    def _spans(self, container: Any) -> Iterator[Span]:
        for block in _parts(container, _PARAGRAPH, _TABLE):
            if block.tag == _PARAGRAPH:
                yield from () if _is_prompt(block) else self._typesetter.paragraph(block)
            elif _stands_alone(block):
                yield Span("[table]\n")
            else:
                for row in _parts(block, _ROW):
                    for cell in _parts(row, _CELL):
                        yield from self._spans(cell)

    def _entry(self, cell: Any, is_deleted: bool) -> Entry:
        """A cell's entry, without footnote marks. If a mark is all that it says, the note takes its place."""
        spans = list(self._spans(cell))
        if re.fullmatch(r"(?i)(?:refs?\b)?\W*", "".join(span.text for span in spans)):
            for mark in cell.iter(f"{WORD}footnoteReference", f"{WORD}endnoteReference"):
                note = self._notes.get((mark.tag.removesuffix("Reference"), mark.get(f"{WORD}id")))
                spans = spans if note is None else list(self._spans(note))
        if is_deleted or value_of(cell, "tcPr/cellDel") is not None:
            spans = [replace(span, struck=True) for span in spans]
        return text_entry(spans)

    def _row(self, row: Any, above: list[Entry]) -> list[Entry]:
        """A row's entries. A merged cell's is repeated at each position that it covers."""
        skipped = int(value_of(row, "trPr/gridBefore") or 0)
        check_size(1, skipped)
        entries = [Entry("")] * skipped
        for cell in _parts(row, _CELL):
            if value_of(cell, "tcPr/vMerge") in ("", "continue") and len(entries) < len(above):
                entry = above[len(entries)]
            elif value_of(cell, "tcPr/hMerge") in ("", "continue") and entries:
                entry = entries[-1]
            else:
                entry = self._entry(cell, is_deleted=value_of(row, "trPr/del") is not None)
            width = int(value_of(cell, "tcPr/gridSpan") or 1)
            check_size(1, len(entries) + width)
            entries += [entry] * width
        return entries

    def rows(self, table: Any) -> list[_Row]:
        """A table's rows, with every merged cell repeated where it reaches."""
        elements = list(_parts(table, _ROW))
        check_size(len(elements), 1)
        rows: list[_Row] = []
        for row in elements:
            entries = self._row(row, above=rows[-1].entries if rows else [])
            rows.append(_Row(entries, is_hidden=is_on(value_of(row, "trPr/hidden"))))
        return rows


def _is_number(entry: Entry) -> bool:
    return bool(re.fullmatch(r"[-−]?[\d.,]+", text_of(entry.content)))


def _continues(table: list[_Row], piece: list[_Row]) -> bool:
    """Whether a piece is as wide as a table, and starts with its header or with a row like its own."""
    first = piece[0]
    if len(first.entries) != len(table[-1].entries):
        return False
    cells = [entry.content for entry in first.entries]
    if cells == [entry.content for entry in table[0].entries]:
        return True
    numbers = [entry.content for entry in first.entries if _is_number(entry)]
    counts_columns = len(numbers) > 2 and numbers == [str(count + 1) for count in range(len(numbers))]
    if counts_columns or not is_data(cells):
        return False
    body = [row for row in table if is_data([entry.content for entry in row.entries])]
    kinds = {(position, _is_number(entry)) for row in body for position, entry in enumerate(row.entries)}
    alike = [
        (position, _is_number(entry)) in kinds
        for position, entry in enumerate(first.entries)
        if entry.content != ""
    ]
    return not body or sum(alike) > len(alike) / 2


@dataclass
class _Table:
    rows: list[_Row]
    # Its caption and its footnotes.
    notes: list[str] = field(default_factory=list)
    # As its caption has it: "2" or "S2".
    number: str | None = None


def _captioned(rows: list[_Row], line_above: str) -> _Table:
    caption = _CAPTION.match(line_above)
    return _Table(rows, [line_above], caption[1].upper()) if caption else _Table(rows)


def _grids(tables: list[_Table]) -> Iterator[Grid]:
    """The tables as grids, named by their captions if each has a number of its own, or else counted."""
    numbers = {table.number for table in tables}
    is_numbered = None not in numbers and len(numbers) == len(tables)
    for count, table in enumerate(tables, start=1):
        canvas = Canvas(f"table {table.number if is_numbered else count}")
        for number, row in enumerate(table.rows, start=1):
            canvas.add_row(number, dict(enumerate(row.entries)), formulas=set())
            if row.is_hidden:
                canvas.hidden_rows.add(number)
        yield replace(canvas.grid(), notes=table.notes)


def read_docx(data: bytes) -> Contents:
    """The tables of the running text, and after them those within cells and text boxes."""
    document = _Document(data)
    tables: list[_Table] = []
    prose = []
    line_above = ""
    is_parted = True
    is_under_table = False
    blocks = list(_parts(document.body, _PARAGRAPH, _TABLE))
    for block in blocks:
        if block.tag == _PARAGRAPH:
            line = document.line(block)
            prose.append(line)
            if line and not _PAGE_NUMBER.fullmatch(line):
                is_parted = not (tables and _CONTINUED.search(line))
                is_under_table = is_under_table and bool(_FOOTNOTE.match(line))
                line_above = line
                if is_under_table:
                    tables[-1].notes.append(line)
        elif piece := document.rows(block):
            if not is_parted and _continues(tables[-1].rows, piece):
                tables[-1].rows += piece
            else:
                tables.append(_captioned(piece, line_above))
            line_above = ""
            is_parted = False
            is_under_table = True
    for block in blocks:
        for inner in block.iterdescendants(_TABLE):
            if _stands_alone(inner) and next(inner.iterancestors(_FALLBACK), None) is None:
                tables.append(_Table(document.rows(inner)))
    return Contents(list(_grids(tables)), prose)
