"""From a file's bytes to its tables. The format is told by the content, as names often mislead."""

import io
import zipfile
from pathlib import Path

from curation.readers import workbooks
from curation.readers.delimited import read_delimited
from curation.readers.documents import read_docx
from curation.readers.pdf import read_pdf
from curation.readers.table import (
    MAX_BYTES,
    MAX_CELL_LENGTH,
    MAX_UNPACKED_BYTES,
    Contents,
    check_size,
)
from schemas.errors import CatalitError


def _read_archive(data: bytes) -> Contents:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise CatalitError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB, which is the limit")
    names = archive.namelist()
    if "word/document.xml" in names:
        return read_docx(data)
    if "content.xml" in names:
        return Contents(workbooks.read_ods(archive))
    if "xl/workbook.xml" in names:
        return Contents(workbooks.read_xlsx(data, archive))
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
        return Contents(workbooks.read_xls(data))
    return Contents([read_delimited(data)])


def read_contents(data: bytes, name: str) -> Contents:
    try:
        contents = _read(data)
        rows = [row for grid in contents.grids for row in grid.rows]
        check_size(len(rows), 1)
        if any(isinstance(cell, str) and len(cell) > MAX_CELL_LENGTH for row in rows for cell in row):
            raise CatalitError(f"a cell has more than {MAX_CELL_LENGTH:,} characters, which is the limit")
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
