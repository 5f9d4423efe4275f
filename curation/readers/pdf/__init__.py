"""Tables in a PDF, which holds only characters and lines at places on its pages.

From the file to lines of text: `drawing`, `pages`, `words` and `flow`.
From lines to tables: `bounds`, `alignment`, `captions`, `notes`, `sections` and `tables`.
From a table to cells: `columns`, `header`, `body`, `order`, `rows`, `wrapped`, `merged`, `cells` and `grids`.
"""

from curation.readers.pdf.bounds import find_pieces, lines_outside
from curation.readers.pdf.flow import reading_order, take_running_lines
from curation.readers.pdf.geometry import Line, Page
from curation.readers.pdf.grids import grid_of
from curation.readers.pdf.notes import notes_of
from curation.readers.pdf.tables import PrintedTable, join
from curation.readers.table import Contents
from schemas.errors import CatalitError


def _names(tables: list[PrintedTable]) -> list[str]:
    """Each table's name. They are counted only if none has a caption, lest a count pass for its number."""
    if not any(table.caption for table in tables):
        return [f"table {count}" for count in range(1, len(tables) + 1)]
    return [
        f"table {table.caption.number}" if table.caption else f"page {table.pieces[0].page.number}"
        for table in tables
    ]


def _check_for_text(pages: list[Page]) -> None:
    """Refuse a scan, with or without a hidden layer of guessed text."""
    shown = sum(len(phrase.words) for page in pages for line in page.lines for phrase in line.phrases)
    if sum(len(page.hidden) for page in pages) > 5 * shown:
        raise CatalitError(
            "it is a scan, whose hidden text a program has guessed; type the table into a sheet"
        )
    if not shown:
        raise CatalitError("it holds no text, as with a scan; type the table into a sheet")


def read_pdf(data: bytes) -> Contents:
    """A PDF's tables, with their captions and footnotes, and its other lines in reading order."""
    from curation.readers.pdf.pages import read_pages  # needs PDFium, which a bento leaves out

    pages = read_pages(data)
    _check_for_text(pages)
    running = take_running_lines(pages)
    pieces = [find_pieces(page) for page in pages]
    # Of a page with text in several directions, the one with most lines stays.
    outside = {
        page.number: lines_outside(page, on_page)
        for page, on_page in sorted(zip(pages, pieces, strict=True), key=lambda pair: len(pair[0].lines))
    }
    tables = join([piece for on_page in pieces for piece in on_page], outside)
    grids = [grid_of(table, name) for table, name in zip(tables, _names(tables), strict=True)]

    def free_lines(page: Page) -> list[Line]:
        taken = [piece for table in tables for piece in table.pieces if piece.page is page]
        return lines_outside(page, taken)

    for table, grid in zip(tables, grids, strict=True):
        grid.notes = notes_of(table, free_lines)
    # Running heads come first, where they cannot be taken for the rest of a reference.
    prose = [line.text for line in running]
    for page in pages:
        prose += [line.text for block in reading_order(free_lines(page)) for line in block]
    return Contents(grids, prose)
