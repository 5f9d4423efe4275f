"""Excel workbooks in the xls format of 1997 to 2003."""

import io
from itertools import pairwise
from typing import Any

from curation.readers.canvas import MIN_POINTS, Canvas, Entry, Font, Range, text_entry, value_entry
from curation.readers.table import Grid
from curation.readers.text import Script

_SCRIPTS: dict[int, Script] = {1: "raised", 2: "lowered"}
_POINTS_PER_HEIGHT_UNIT = 1 / 20
# A column's width is given in 256ths of a digit of the default font.
_POINTS_PER_WIDTH_UNIT = 5.25 / 256


def _entry(sheet: Any, fonts: list[Font], row: int, column: int) -> Entry:
    """The entry of the cell at a row and a column, both counted from 0."""
    import xlrd

    book = sheet.book
    cell = sheet.cell(row, column)
    style = book.xf_list[cell.xf_index]
    font = fonts[style.font_index]
    number_format = book.format_map[style.format_key].format_str or ""
    if cell.ctype == xlrd.XL_CELL_DATE:
        return value_entry(xlrd.xldate_as_datetime(cell.value, book.datemode), font)
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return value_entry(xlrd.error_text_from_code[cell.value], font)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return value_entry(bool(cell.value), font)
    if changes := sheet.rich_text_runlist_map.get((row, column)):
        runs = pairwise([(0, style.font_index), *changes, (len(cell.value), 0)])
        spans = [fonts[font_index].span(cell.value[start:end]) for (start, font_index), (end, _) in runs]
        return text_entry(spans, number_format)
    return value_entry(cell.value, font, number_format)


def _grid(sheet: Any, fonts: list[Font]) -> Grid:
    """One sheet as it is seen."""
    canvas = Canvas(sheet.name)
    for row in range(sheet.nrows):
        if canvas.is_full(row + 1):
            break
        filled = [column for column, value in enumerate(sheet.row_values(row)) if value != ""]
        canvas.add_row(row + 1, {column: _entry(sheet, fonts, row, column) for column in filled})
    for row, info in sheet.rowinfo_map.items():
        is_flat = info.height_mismatch and info.height * _POINTS_PER_HEIGHT_UNIT < MIN_POINTS
        if info.hidden or is_flat:
            canvas.hidden_rows.add(row + 1)
    for column, info in sheet.colinfo_map.items():
        if info.hidden or info.width * _POINTS_PER_WIDTH_UNIT < MIN_POINTS:
            canvas.hidden_columns.add(column)
    canvas.merged = [
        Range(top + 1, left, bottom, right - 1) for top, bottom, left, right in sheet.merged_cells
    ]
    return canvas.grid()


def read_xls(data: bytes) -> list[Grid]:
    """The visible sheets."""
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    fonts = [
        Font(font.name, _SCRIPTS.get(font.escapement, "baseline"), bool(font.struck_out))
        for font in book.font_list
    ]
    return [_grid(sheet, fonts) for sheet in book.sheets() if not sheet.visibility]
