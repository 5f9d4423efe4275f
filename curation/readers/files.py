"""From a file's bytes to its tables. The format is told by the content, as names often mislead."""

import io
import re
import zipfile
from pathlib import Path

from curation.readers.delimited import read_delimited
from curation.readers.documents import read_docx
from curation.readers.ods import read_ods
from curation.readers.pdf import read_pdf
from curation.readers.table import (
    HEAD_ROWS,
    MAX_BYTES,
    MAX_CELL_LENGTH,
    MAX_SCANNED_BYTES,
    Contents,
    Grid,
    check_unpacked,
    excess_of,
    too_large,
)
from curation.readers.xls import read_xls
from curation.readers.xlsx import read_xlsx
from schemas.errors import CatalitError

# The parts of a workbook that are read as streams. The others are unpacked whole.
_STREAMED = re.compile(r"content\.xml|xl/worksheets/[^/]+\.xml|xl/calcChain\.xml")


def _read_archive(data: bytes) -> Contents:
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = archive.infolist()
    check_unpacked(sum(member.file_size for member in members if not _STREAMED.fullmatch(member.filename)))
    check_unpacked(sum(member.file_size for member in members), MAX_SCANNED_BYTES)
    names = archive.namelist()
    if "word/document.xml" in names:
        check_unpacked(sum(member.file_size for member in members))
        return read_docx(data)
    if "content.xml" in names:
        return Contents(read_ods(archive))
    if "xl/workbook.xml" in names:
        return Contents(read_xlsx(data))
    raise CatalitError("it is an archive, not a table; unpack it, or save the table as .xlsx")


def _read(data: bytes) -> Contents:
    if len(data) > MAX_BYTES:
        raise CatalitError(f"it is larger than {MAX_BYTES // 10**6} MB, which is the limit; split it")
    if not data.strip():
        raise CatalitError("it is empty")
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data)
    if data.startswith(b"%PDF"):
        return read_pdf(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        return Contents(read_xls(data))
    return Contents([read_delimited(data)])


def _apply_limits(grid: Grid) -> None:
    """Note the limit that a grid is past, if any, and keep only its first rows."""
    grid.excess = grid.excess or excess_of(len(grid.rows), 1)
    if any(isinstance(cell, str) and len(cell) > MAX_CELL_LENGTH for row in grid.rows for cell in row):
        grid.excess = grid.excess or f"a cell of more than {MAX_CELL_LENGTH:,} characters"
    if grid.excess:
        grid.rows = [
            [cell[:MAX_CELL_LENGTH] if isinstance(cell, str) else cell for cell in row]
            for row in grid.rows[:HEAD_ROWS]
        ]
        grid.left_out = {number: row for number, row in grid.left_out.items() if number <= HEAD_ROWS}


def read_contents(data: bytes, name: str) -> Contents:
    """A file's grids and prose. A grid that is past a limit has its `excess` set, unless all are."""
    try:
        contents = _read(data)
        for grid in contents.grids:
            _apply_limits(grid)
        filled = [grid for grid in contents.grids if grid.rows or grid.excess]
        if filled and all(grid.excess for grid in filled):
            raise too_large(filled[0].excess)
    except CatalitError as error:
        raise CatalitError(f"{name} cannot be read: {error}") from None
    except ModuleNotFoundError:  # a bento leaves out the readers of PDF and Word
        raise CatalitError(f"{name} cannot be read here; save its table as .xlsx or .csv") from None
    except Exception as error:  # each format's library has errors of its own for a damaged file
        raise CatalitError(
            f"{name} cannot be read: it is damaged, locked by a password or in an old format ({error}); "
            "open it and save it again as .xlsx, .docx or .csv"
        ) from error
    return contents


def load(path: Path) -> bytes:
    """A file's bytes, or just enough of them to show that it is too large."""
    if not path.exists() or path.is_dir():
        raise CatalitError(f"there is no file {path}")
    with path.open("rb") as stream:
        return stream.read(MAX_BYTES + 1)
