"""A sheet to fill in, made from a study's declaration."""

import math
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from curation.harmonize.compositions import TOLERANCE
from curation.harmonize.headers import Headers
from curation.harmonize.sheets import GUIDE_HEADERS
from curation.readers.table import text_of
from schemas.errors import CatalitError
from schemas.export import write_csv
from schemas.physics import physics_of
from schemas.study import Field, Study
from schemas.tables import typed_frame

_ROWS = 2000
_ADVICE = "One run on each row. Leave unknown cells empty. Another unit can go in the header or in a cell."
_REQUIRED = PatternFill("solid", fgColor="FFE699")
_OPTIONAL = PatternFill("solid", fgColor="DDEBF7")
_SOURCE = {
    "DOI": Field(
        label="DOI",
        type="text",
        description="Or a citation. On a paper's first row is enough. "
        "For your own runs, leave it empty and add the sheet with --lab NAME",
    ),
    "Location": Field(label="Location", type="text", description="The table, figure or page in the paper"),
}


def _columns(study: Study) -> dict[str, Field]:
    """Each field under its title, or under its name if the title would be read as another field."""
    headers = Headers(study)
    slots = {part for field in study.fields.values() for slot in field.slots for part in slot}
    unwanted_notes = set(study.with_role("note")) - set(headers.physics.template_notes)
    left_out = {*slots, *unwanted_notes, *study.results, TOLERANCE}
    columns = dict(_SOURCE)
    for name, field in study.fields.items():
        if name not in left_out:
            meaning = headers.match(field.title)
            columns[field.title if meaning and meaning.name == name else name] = field
    return columns


def _allowed(field: Field) -> str:
    """What a field allows, in words."""
    limits = {"above": field.above, "at least": field.min, "at most": field.max}
    parts = [f"{words} {limit:g}" for words, limit in limits.items() if limit is not None]
    if field.type == "composition" and not field.structure:
        parts.append("a formula, as in 5 wt% Li/MgO, or elements and amounts, as in Mg:90 Li:10")
    default = "" if field.default is None else f"{text_of(field.default)} if empty"
    return "; ".join(filter(None, (", ".join([*parts, *field.choices]), default)))


def _append_text(sheet: Any, texts: list[str]) -> None:
    """Append a row whose cells stay text, even if one starts with `=`."""
    sheet.append(texts)
    for cell in sheet[sheet.max_row]:
        cell.data_type = "s"
        cell.alignment = Alignment(wrap_text=True, vertical="top")


def _data_sheet(sheet: Any, columns: dict[str, Field]) -> None:
    """Fill a worksheet with the headers, coloured by whether they are required, and lists of choices."""
    sheet.title = "Data"
    sheet.freeze_panes = "A2"
    _append_text(sheet, list(columns))
    sheet.row_dimensions[1].height = 48
    for cell, (header, field) in zip(sheet[1], columns.items(), strict=True):
        letter = get_column_letter(cell.column)
        cell.font = Font(bold=True)
        cell.fill = _REQUIRED if field.required else _OPTIONAL
        sheet.column_dimensions[letter].width = 32 if header == "DOI" else max(14, math.ceil(len(header) / 2))
        # As text, so that no spreadsheet turns a label or a ratio into a date.
        sheet.column_dimensions[letter].number_format = "General" if field.type == "number" else "@"
        if field.choices:
            choices = DataValidation(
                "list", '"{}"'.format(",".join(field.choices).replace('"', '""')), allow_blank=True
            )
            choices.add(f"{letter}2:{letter}{_ROWS}")
            sheet.add_data_validation(choices)


def _guide_sheet(sheet: Any, study: Study, columns: dict[str, Field]) -> None:
    """Fill a worksheet with a row that explains each column, and advice under them."""
    _append_text(sheet, list(GUIDE_HEADERS))
    for header, field in columns.items():
        _append_text(sheet, [header, "yes" if field.required else "", _allowed(field), field.description])
    sheet.append([])
    advice = [_ADVICE, *physics_of(study).template_advice, f"Then run: catalit check {study.name} FILE"]
    _append_text(sheet, ["", "", "", " ".join(advice)])
    for cell, width in zip(sheet[1], (36, 9, 44, 70), strict=True):
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = width


def write_template(study: Study, path: Path) -> None:
    """Write a study's template as .xlsx or .csv, but never over a file, which may have been filled in."""
    if path.exists():
        raise CatalitError(f"{path} exists already; choose another name")
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise CatalitError(f"a template is an .xlsx or a .csv file; name it {path.stem}.xlsx")
    columns = _columns(study)
    if path.suffix.lower() == ".csv":
        with path.open("w", encoding="utf-8-sig", newline="") as stream:
            write_csv(typed_frame([], dict.fromkeys(columns, "str")), stream)
        return
    book = Workbook()
    _data_sheet(book.active, columns)
    _guide_sheet(book.create_sheet("Guide"), study, columns)
    book.save(path)
