"""Spreadsheets: xlsx, xls and ods. Hidden sheets are left out, and merged cells are filled."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from curation.readers.table import TEXT_AS_PERCENT, Cell, Grid, Percentage, check_size

_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_UNCALCULATED = re.compile(
    rb'<c r="([A-Z]+\d+)"(?![^>]*t="str")[^>]*><f[^>]*>([^<]*)</f>(?:<v ?/>|<v></v>)?</c>'
)
_ODS = {name: f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "office", "text")}


def _cell(value: object, number_format: str = "") -> Cell:
    if isinstance(value, bool):
        return str(value).lower()
    scaled = "%" in number_format and "%" in re.sub(r'"[^"]*"|[\\_].', "", number_format)
    if isinstance(value, int | float):
        return Percentage.of(value) if scaled else float(value)
    if scaled and re.fullmatch(r"0?[.,]\d+", str(value).strip()):
        return str(value).strip() + TEXT_AS_PERCENT
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()


def _trimmed(row: list[Cell]) -> list[Cell]:
    while row and row[-1] == "":
        row.pop()
    return row


def _append(rows: list[list[Cell]], number: int, row: list[Cell]) -> None:
    """Put a row at its number. Empty rows cost nothing, as formatting can run to a sheet's very end."""
    if _trimmed(row):
        check_size(number, len(row))
        rows.extend([] for _ in range(number - 1 - len(rows)))
        rows.append(row)


def _xlsx_sheet(sheet: Any, xml: bytes) -> Grid:
    from openpyxl.utils import coordinate_to_tuple, range_boundaries

    last_value = max(xml.rfind(b"</v>"), xml.rfind(b"</is>"))
    check_size(xml.count(b"</row>", 0, max(last_value, 0)), 1)
    sheet.reset_dimensions()
    grid = Grid(sheet.title, [])
    for number, row in enumerate(sheet.iter_rows(), start=1):
        cells = ["" if cell.value is None else _cell(cell.value, cell.number_format) for cell in row]
        _append(grid.rows, number, cells)
    for place, formula in _UNCALCULATED.findall(xml):
        top, left = coordinate_to_tuple(place.decode())
        if top <= len(grid.rows):
            check_size(top, left)
            grid.rows[top - 1].extend([""] * (left - len(grid.rows[top - 1])))
            grid.rows[top - 1][left - 1] = f"={formula.decode()}"
    for merged in _MERGED.findall(xml):
        left, top, right, bottom = range_boundaries(merged.decode())
        grid.fill(top - 1, left - 1, bottom - 1, right - 1)
    return grid


def read_xlsx(data: bytes, archive: zipfile.ZipFile) -> list[Grid]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no data
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        # The streaming reader shows neither merged ranges nor formulas, so those come from the sheet's XML.
        return [
            _xlsx_sheet(sheet, archive.read(sheet._worksheet_path))
            for sheet in book.worksheets
            if sheet.sheet_state == "visible"
        ]


def _xls_cell(book: Any, cell: Any) -> Cell:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_DATE:
        return _cell(xlrd.xldate_as_datetime(cell.value, book.datemode))
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return _cell(xlrd.error_text_from_code[cell.value])
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_TEXT):
        return _cell(cell.value, book.format_map[book.xf_list[cell.xf_index].format_key].format_str)
    return _cell(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)


def read_xls(data: bytes) -> list[Grid]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    grids = []
    for sheet in (sheet for sheet in book.sheets() if not sheet.visibility):
        grid = Grid(sheet.name, [])
        for number, row in enumerate(sheet.get_rows(), start=1):
            _append(grid.rows, number, [_xls_cell(book, cell) for cell in row])
        for top, bottom, left, right in sheet.merged_cells:
            grid.fill(top, left, bottom - 1, right - 1)
        grids.append(grid)
    return grids


def _ods_text(element: Element) -> str:
    parts = [element.text or ""]
    for child in element:
        parts += [_ods_text(child) or " ", child.tail or ""]
    return "".join(parts)


def _ods_cell(cell: Element) -> Cell:
    office = _ODS["office"]
    kind = cell.get(f"{office}value-type")
    if kind in ("float", "currency", "percentage"):
        return _cell(float(cell.attrib[f"{office}value"]), "%" if kind == "percentage" else "")
    shown = " ".join(_ods_text(line) for line in cell.findall(f"{_ODS['text']}p"))
    return _cell(cell.get(f"{office}date-value") or shown)


def _count(element: Element, what: str) -> int:
    return int(element.get(f"{_ODS['table']}number-{what}", 1))


def _ods_cells(row: Element) -> Iterator[tuple[int, Cell, Element]]:
    """The cells of a row that hold something, with their positions."""
    position = 0
    for element in row:
        repeats, value = _count(element, "columns-repeated"), _ods_cell(element)
        if value != "":
            check_size(1, position + repeats)
            yield from ((position + extra, value, element) for extra in range(repeats))
        position += repeats


def _ods_sheet(sheet: Element) -> Grid:
    grid, merged, top = Grid(sheet.get(f"{_ODS['table']}name", ""), []), [], 0
    for row in sheet.iter(f"{_ODS['table']}table-row"):
        cells: list[Cell] = []
        for left, value, element in _ods_cells(row):
            cells += [*[""] * (left - len(cells)), value]
            height, width = _count(element, "rows-spanned"), _count(element, "columns-spanned")
            merged += [(top, left, top + height - 1, left + width - 1)] if height * width > 1 else []
        repeats = _count(row, "rows-repeated")
        for extra in range(repeats if cells else 0):
            _append(grid.rows, top + extra + 1, list(cells))
        top += repeats
    for corners in merged:
        grid.fill(*corners)
    return grid


def read_ods(archive: zipfile.ZipFile) -> list[Grid]:
    from defusedxml.ElementTree import fromstring

    xml, table = archive.read("content.xml"), _ODS["table"]
    check_size(xml.count(b"</table:table-row>"), 1)
    root = fromstring(xml)
    hidden = {
        value
        for style in root.iterfind(f"{_ODS['office']}automatic-styles/*")
        for key, value in style.attrib.items()
        if key.endswith("}name") and any(part.get(f"{table}display") == "false" for part in style)
    }
    sheets = root.iter(f"{table}table")
    return [_ods_sheet(sheet) for sheet in sheets if sheet.get(f"{table}style-name") not in hidden]
