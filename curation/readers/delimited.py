"""CSV, TSV and their kin."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from charset_normalizer import from_bytes

from curation.readers.table import MAX_ROWS, Cell, Grid, check_size
from schemas.errors import CatalitError
from schemas.export import unguard

_ENCODINGS = ["utf_8", "cp1252", "utf_16"]
_DELIMITERS = ("\t", ";", "|", ",", " ")
_ONE_NUMBER = re.compile(r"\s*[<>~-]?\d[\d.]*(?:,\d+)?(?:[eE][-+]?\d+)?\s*[^\d\s;|,]{0,10}\s*")


def decode(data: bytes) -> str:
    """Bytes that are valid UTF-8 are UTF-8, however odd their text: `µm` and `CO₂` look odd to a detector."""
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
    match = next((one for name in _ENCODINGS for one in matches if name in one.could_be_from_charset), None)
    if match is None or "\0" in str(match):
        raise CatalitError("it is not a table in a known format; save it as .xlsx or as CSV UTF-8")
    return str(match).lstrip("\ufeff")


def _rows(text: str, delimiter: str, limit: int, strict: bool) -> list[list[str]]:
    if delimiter == " ":
        text = re.sub(r"(?m)^ +| +(?=\r?$)", "", text)
        if "  " in text:
            text, delimiter = re.sub(r" {2,}", "\t", text), "\t"
    lines = io.StringIO(text, newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
    return list(islice(reader, limit))


def _fitness(text: str, delimiter: str) -> tuple[int, int]:
    """The right delimiter sets the most numbers free, and gives the most rows one width."""
    rows = [row for row in _rows(text[:100_000], delimiter, 200, strict=False) if len(row) > 1]
    widths = Counter(map(len, rows))
    numbers = sum(bool(_ONE_NUMBER.fullmatch(cell)) for row in rows for cell in row)
    return numbers, max(widths.values(), default=0)


def _delimiter(text: str) -> str:
    fitness = {delimiter: _fitness(text, delimiter) for delimiter in _DELIMITERS}
    usual = max(_DELIMITERS[:-1], key=fitness.__getitem__)
    return " " if not fitness[usual][0] and fitness[" "][1] > max(fitness[usual][1], 1) else usual


def read_delimited(data: bytes) -> Grid:
    text = decode(data)
    declared = re.match(r'"?sep=([^"\r\n])"?\r?\n', text)
    text = text[declared.end() :] if declared else text
    delimiter = declared[1] if declared else _delimiter(text)
    try:
        rows = _rows(re.sub(r'" +(?=[,;\t\r\n]|$)', '"', text), delimiter, MAX_ROWS + 1, strict=True)
    except csv.Error as error:
        raise CatalitError(
            f'a quotation mark (") opens a cell and does not close it ({error}); remove or pair it'
        ) from None
    check_size(len(rows), max(map(len, rows), default=0))
    cells: list[list[Cell]] = [[unguard(cell.strip()) for cell in row] for row in rows]
    return Grid("", cells, delimiter)
