"""Tables in Word documents, and the joining of tables that a page break has split."""

import io
import re
from typing import Any

from curation.readers.table import Cell, Contents, Grid, check_size, text_of

RAISED = str.maketrans("0123456789+-−–abcdefg", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻ᵃᵇᶜᵈᵉᶠᵍ")
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
# The Symbol font draws these letters as Greek ones, so that its "mm" is µm.
_SYMBOL_FONT = str.maketrans("mehcg\uf06d\uf065\uf068\uf063\uf0b1\uf02d\uf0b0", "μεηχγμεηχ±-°")


def is_data(row: list[Cell]) -> bool:
    """Whether a row holds measurements and not headings."""
    filled = [text_of(cell) for cell in row if cell != ""]
    numbers = sum(bool(re.match(r"[<>~≈≤≥\[(−-]?\s?\.?\d", text)) for text in filled)
    return numbers >= 2 and numbers >= len(filled) / 3


def join_pieces(pieces: list[list[list[Cell]]]) -> list[Grid]:
    """A piece continues the table before if it is as wide, and starts with data or the same header."""
    grids: list[Grid] = []
    for rows in filter(None, pieces):
        before = grids[-1].rows if grids else [[]]
        if len(rows[0]) == len(before[-1]) and (is_data(rows[0]) or rows[0] == before[0]):
            before.extend(rows)
        else:
            grids.append(Grid(f"table {len(grids) + 1}", rows))
    return grids


def _run_text(run: Any) -> str:
    symbols = "".join(chr(int(sign.get(f"{_WORD}char"), 16)) for sign in run.findall(f"{_WORD}sym"))
    text = symbols.translate(_SYMBOL_FONT) + run.text
    if run.rPr is None:
        return text
    text = text.translate(_SYMBOL_FONT) if run.rPr.rFonts_ascii == "Symbol" else text
    return text.translate(RAISED) if run.rPr.superscript else text


def _text(element: Any) -> str:
    """All that is shown: runs inside links, citation fields and tracked insertions too."""
    lines = ("".join(map(_run_text, line.iter(f"{_WORD}r"))) for line in element.iter(f"{_WORD}p"))
    return " ".join(" ".join(lines).split())


def _table_rows(table: Any) -> list[list[Cell]]:
    check_size(len(table.tr_lst), 1)
    rows: list[list[Cell]] = []
    for line in table.tr_lst:
        check_size(1, line.grid_before + sum(cell.grid_span for cell in line.tc_lst))
        row: list[Cell] = [""] * line.grid_before
        for cell in line.tc_lst:
            continued = cell.vMerge == "continue" and rows and len(rows[-1]) > len(row)
            row += [rows[-1][len(row)] if continued else _text(cell)] * cell.grid_span
        rows.append(row)
    return rows


def read_docx(data: bytes) -> Contents:
    import docx

    document = docx.Document(io.BytesIO(data))
    pieces = [_table_rows(table._tbl) for table in document.tables]
    return Contents(join_pieces(pieces), [_text(paragraph._p) for paragraph in document.paragraphs])
