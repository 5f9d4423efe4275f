"""OpenDocument spreadsheets, read row by row, as a sheet may run on for a million."""

import zipfile
from collections.abc import Iterator
from typing import Any

from curation.readers.canvas import Canvas, Entry, Font, Range, text_entry, value_entry
from curation.readers.ods_styles import OFFICE, TABLE, TEXT, Styles
from curation.readers.table import MAX_COLUMNS, MAX_ROWS, Grid
from curation.readers.text import Span

_SHEET = f"{TABLE}table"
_COLUMN = f"{TABLE}table-column"
_ROW = f"{TABLE}table-row"
_STYLES = (f"{OFFICE}font-face-decls", f"{OFFICE}styles", f"{OFFICE}automatic-styles")
_SPACES = {f"{TEXT}s": " ", f"{TEXT}tab": " ", f"{TEXT}line-break": "\n"}
_FORMULA = f"{TABLE}formula"
_KIND = f"{OFFICE}value-type"
# LibreOffice saves a formula's error as the number 0 or as empty text, and marks it with this.
_OWN_KIND = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_PLAIN = Font()


def _count(element: Any, attribute: str) -> int:
    """An attribute such as `number-rows-repeated`, named without its `number-`. It is 1 if absent."""
    return int(element.get(f"{TABLE}number-{attribute}", 1))


class _Sheet:
    """One sheet while its columns and rows come in."""

    def __init__(self, element: Any, styles: Styles) -> None:
        self.canvas = Canvas(element.get(f"{TABLE}name", ""))
        self.is_hidden = styles.is_hidden(element)
        self._styles = styles
        self._column_styles: list[str | None] = []
        self._next_row = 1

    def add_column(self, column: Any) -> None:
        """Take a column element's default style and visibility, for as many columns as it repeats."""
        first = len(self._column_styles)
        repeats = min(_count(column, "columns-repeated"), MAX_COLUMNS - first)
        self._column_styles += [column.get(f"{TABLE}default-cell-style-name")] * repeats
        if self._styles.is_hidden(column):
            self.canvas.hide_columns(first, first + repeats - 1)

    def add_row(self, row: Any) -> None:
        """Put a row element on the canvas, as many times as it repeats."""
        first = self._next_row
        self._next_row += _count(row, "rows-repeated")
        if self.is_hidden or self.canvas.is_full(first):
            return
        # Formulas this far down are filler, or else the rows above have shown the sheet to be too long.
        if first > MAX_ROWS + 1 and all(cell.get(_FORMULA) or not cell.get(_KIND) for cell in row):
            return
        entries = {}
        formulas = set()
        for position, cell in _filled_cells(row):
            entries[position] = self._entry(cell, self._style_name(cell, row, position))
            if cell.get(_FORMULA):
                formulas.add(position)
            bottom = first + _count(cell, "rows-spanned") - 1
            right = position + _count(cell, "columns-spanned") - 1
            if (bottom, right) != (first, position):
                self.canvas.merged.append(Range(first, position, bottom, right))
        is_hidden = self._styles.is_hidden(row)
        if not entries and not (is_hidden and first <= MAX_ROWS):
            return
        last = min(self._next_row - 1, first + MAX_ROWS)
        for number in range(first, last + 1):
            self.canvas.add_row(number, entries, formulas)
            if is_hidden:
                self.canvas.hidden_rows.add(number)

    def _style_name(self, cell: Any, row: Any, position: int) -> str | None:
        by_column = self._column_styles[position] if position < len(self._column_styles) else None
        return cell.get(f"{TABLE}style-name") or row.get(f"{TABLE}default-cell-style-name") or by_column

    def _entry(self, cell: Any, style: str | None) -> Entry:
        """A cell's entry, from its stored value or else from its paragraphs."""
        font = self._styles.font("table-cell", style, _PLAIN)
        kind = cell.get(_OWN_KIND) or cell.get(_KIND)
        number_format = "" if kind == "error" else self._styles.number_format(style)
        if kind in ("float", "currency", "percentage"):
            default = "0%" if kind == "percentage" else ""
            return value_entry(float(cell.attrib[f"{OFFICE}value"]), font, number_format or default)
        if kind == "boolean":
            return value_entry(cell.get(f"{OFFICE}boolean-value") == "true", font)
        if kind == "date":
            return value_entry(cell.get(f"{OFFICE}date-value"), font)
        if not kind and cell.get(_FORMULA) and len(cell) == 0:
            return value_entry("=" + cell.get(_FORMULA).partition("=")[2], font)
        if stored := cell.get(f"{OFFICE}string-value"):
            return value_entry(stored, font, number_format)
        spans = []
        for paragraph in cell.iterchildren(f"{TEXT}p"):
            spans += [*self._spans(paragraph, font), Span("\n")]
        # Text is saved as its format shows it.
        return text_entry(spans, number_format if "@" not in number_format else "")

    def _spans(self, element: Any, font: Font) -> Iterator[Span]:
        yield font.span(_SPACES.get(element.tag) or element.text or "")
        for child in element.iterchildren(f"{TEXT}*"):
            yield from self._spans(child, self._styles.font("text", child.get(f"{TEXT}style-name"), font))
            yield font.span(child.tail or "")


def _filled_cells(row: Any) -> Iterator[tuple[int, Any]]:
    """The cells of a row that hold something, with their positions. Those under a merged range do not."""
    position = 0
    for cell in row:
        repeats = _count(cell, "columns-repeated")
        if cell.tag == f"{TABLE}table-cell" and (len(cell) or cell.get(_KIND) or cell.get(_FORMULA)):
            for offset in range(min(repeats, MAX_COLUMNS + 1)):
                yield position + offset, cell
        position += repeats


def read_ods(archive: zipfile.ZipFile) -> list[Grid]:
    """The visible sheets."""
    from lxml import etree

    styles = Styles()
    if "styles.xml" in archive.namelist():
        styles.learn(etree.parse(archive.open("styles.xml"), etree.XMLParser(resolve_entities=False)))
    sheets: list[_Sheet] = []
    current = None
    tags = (*_STYLES, _COLUMN, _ROW)
    for _, element in etree.iterparse(archive.open("content.xml"), tag=tags, resolve_entities=False):
        if element.tag in _STYLES:
            styles.learn(element)
            continue
        table = next(element.iterancestors(_SHEET))
        if table is not current:
            current = table
            sheets.append(_Sheet(table, styles))
        if element.tag == _COLUMN:
            sheets[-1].add_column(element)
        else:
            sheets[-1].add_row(element)
        element.clear()
        if (previous := element.getprevious()) is not None:
            element.getparent().remove(previous)
    return [sheet.canvas.grid() for sheet in sheets if not sheet.is_hidden]
