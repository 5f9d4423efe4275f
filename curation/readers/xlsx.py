"""Excel workbooks in the xlsx format."""

import io
import warnings
from functools import cache
from typing import Any, NamedTuple

from curation.readers.canvas import MIN_POINTS, Canvas, Entry, Font, Range, script_of, text_entry, value_entry
from curation.readers.table import Grid, check_unpacked
from curation.readers.xlsx_rows import Trimmed, trim_rows

_FORMULA = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}f"
# A column's width is given in digits of the default font.
_POINTS_PER_DIGIT = 5.25


class _Style(NamedTuple):
    font: Font
    number_format: str


def _font(name: str | None, font: Any) -> Font:
    return Font(name, script_of(font.vertAlign), bool(font.strike))


def _unescaped(text: str) -> str:
    """Excel saves a control character, such as a carriage return, as in `_x000D_`."""
    if "_x" not in text:
        return text
    from openpyxl.utils.escape import unescape

    return unescape(text)


def _is_hidden(dimension: dict[str, str], size: str, points_per_unit: float = 1.0) -> bool:
    is_flat = size in dimension and float(dimension[size]) * points_per_unit < MIN_POINTS
    return is_flat or dimension.get("hidden") in ("1", "true")


class _Workbook:
    """openpyxl's parts, used singly.

    Its streaming mode shows neither rich text in place, hidden rows nor merged ranges, and its full mode
    builds every cell of every sheet.
    """

    def __init__(self, data: bytes) -> None:
        from openpyxl.reader.excel import ExcelReader
        from openpyxl.styles.stylesheet import apply_stylesheet

        self.reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False, rich_text=True)
        self.reader.read_manifest()
        self.reader.read_strings()
        self.reader.read_workbook()
        apply_stylesheet(self.reader.archive, self.reader.wb)
        self._style = cache(self._look_up_style)

    def _look_up_style(self, style_id: int) -> _Style:
        """The font and the number format of a cell style."""
        from openpyxl.cell.read_only import ReadOnlyCell
        from openpyxl.worksheet.worksheet import Worksheet

        cell = ReadOnlyCell(Worksheet(self.reader.wb), 1, 1, None, style_id=style_id)
        return _Style(_font(cell.font.name, cell.font), cell.number_format)

    def grids(self) -> list[Grid]:
        """The grid of each visible worksheet."""
        grids = []
        parsed_bytes = 0
        for sheet, relation in self.reader.parser.find_sheets():
            is_worksheet = relation.Type.endswith("/worksheet") and relation.target in self.reader.valid_files
            if is_worksheet and sheet.state == "visible":
                trimmed = trim_rows(self.reader.archive.open(relation.target))
                parsed_bytes += len(trimmed.xml)
                check_unpacked(parsed_bytes)
                grids.append(self._grid(sheet.name, trimmed))
        return grids

    def _parser(self, xml: bytes) -> Any:
        """openpyxl's parser for one sheet's XML."""
        from openpyxl.worksheet._reader import WorkSheetParser

        class Parser(WorkSheetParser):
            """Gives a cell's formula beside its saved result."""

            def parse_cell(self, element: Any) -> dict[str, Any]:
                cell = super().parse_cell(element)
                cell["formula"] = element.findtext(_FORMULA)
                if cell["formula"] is not None and cell["value"] is None and element.get("t") != "str":
                    cell["value"] = f"={cell['formula']}"
                return cell

        book = self.reader.wb
        return Parser(
            io.BytesIO(xml),
            self.reader.shared_strings,
            data_only=True,
            epoch=book.epoch,
            date_formats=book._date_formats,
            timedelta_formats=book._timedelta_formats,
            rich_text=True,
        )

    def _entry(self, cell: dict[str, Any]) -> Entry:
        font, number_format = self._style(cell["style_id"] or 0)
        value = cell["value"]
        if not isinstance(value, list):
            plain = _unescaped(value) if isinstance(value, str) else value
            return value_entry(plain, font, "" if cell["data_type"] == "e" else number_format)
        # A run of rich text has a whole font of its own, or else the cell's.
        spans = [
            (font if isinstance(run, str) else _font(run.font.rFont, run.font)).span(_unescaped(str(run)))
            for run in value
        ]
        return text_entry(spans, number_format)

    def _grid(self, name: str, trimmed: Trimmed) -> Grid:
        """One sheet as it is seen."""
        canvas = Canvas(name)
        canvas.excess = trimmed.excess
        parser = self._parser(trimmed.xml)
        for number, cells in parser.parse():
            if canvas.is_full(number):
                break
            entries = {cell["column"] - 1: self._entry(cell) for cell in cells if cell["value"] is not None}
            formulas = {cell["column"] - 1 for cell in cells if cell["formula"] is not None}
            canvas.add_row(number, entries, formulas)
        canvas.hidden_rows = {
            int(row) for row, sizes in parser.row_dimensions.items() if _is_hidden(sizes, "ht")
        }
        for columns in parser.column_dimensions.values():
            if _is_hidden(columns, "width", _POINTS_PER_DIGIT):
                canvas.hide_columns(int(columns["min"]) - 1, int(columns["max"]) - 1)
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            canvas.merged.append(
                Range(merged.min_row, merged.min_col - 1, merged.max_row, merged.max_col - 1)
            )
        return canvas.grid()


def read_xlsx(data: bytes) -> list[Grid]:
    """The visible sheets."""
    with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no data
        return _Workbook(data).grids()
