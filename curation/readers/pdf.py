"""Tables in a PDF: by their rules where they have a full grid, and otherwise by how their words line up."""

import io
import logging
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from curation.readers.documents import RAISED, is_data, join_pieces
from curation.readers.table import MAX_PAGES, Cell, Contents
from schemas.errors import CatalitError

Span = tuple[float, float]
Rows = list[list[Cell]]
# Distances, as multiples of the text's height.
_COLUMN_GAP = 0.6
_SAME_LINE = 0.25
_HEADER_GAP = 3.0
_TABLE_GAP = 15.0
_WRAP_GAP = 1.6


@dataclass
class Line:
    """A line of text, in the stretches that wide gaps set apart."""

    page: int
    top: float
    height: float
    parts: list[tuple[Span, str]]

    @property
    def texts(self) -> list[Cell]:
        return [text for _, text in self.parts]

    @property
    def is_data(self) -> bool:
        return is_data(self.texts)

    def distance(self, other: "Line") -> float:
        return abs(self.top - other.top) / self.height if self.page == other.page else float("inf")


def _settle_scripts(chars: list[dict[str, Any]]) -> None:
    """Put small raised and lowered characters on their line, the raised ones as superscripts."""
    base = None
    for before, char in pairwise(chars):
        base = base or before
        beside = abs(char["x0"] - before["x1"]) < base["size"] / 3
        if beside and char["size"] < 0.9 * base["size"] and abs(char["top"] - base["top"]) < base["size"]:
            if char["bottom"] < base["bottom"] - base["size"] / 5:
                char["text"] = char["text"].translate(RAISED)
            char.update({key: base[key] for key in ("top", "bottom", "doctop")})
        else:
            base = char


def _lines(page: Any) -> list[Line]:
    lines: list[Line] = []
    for word in sorted(page.extract_words(x_tolerance_ratio=0.15), key=lambda word: word["top"]):
        height = max(word["bottom"] - word["top"], 1)
        if not lines or word["top"] - lines[-1].top > _SAME_LINE * height:
            lines.append(Line(page.page_number, word["top"], height, []))
        lines[-1].parts.append(((word["x0"], word["x1"]), word["text"]))
    for line in lines:
        words, line.parts = sorted(line.parts), []
        for (left, right), text in words:
            if line.parts and left - line.parts[-1][0][1] < _COLUMN_GAP * line.height:
                (left, _), start = line.parts.pop()
                text = f"{start} {text}"
            line.parts.append(((left, right), text))
    return lines


def _ruled_rows(table: Any) -> Rows:
    """A place that no cell starts in is covered by a merged cell, and takes its text."""
    lefts = sorted({box[0] for box in table.cells})
    texts = {
        box: " ".join(text.split())
        for row, cells in zip(table.rows, table.extract(), strict=True)
        for box, text in zip(row.cells, cells, strict=True)
        if box
    }

    def covering(left: float, top: float) -> str:
        return next((texts[box] for box in texts if box[0] <= left < box[2] and box[1] <= top < box[3]), "")

    return [
        [
            texts[box] if box else covering(left, row.bbox[1])
            for left, box in zip(lefts, row.cells, strict=True)
        ]
        for row in table.rows
    ]


def _merged(spans: list[Span]) -> list[Span]:
    columns: list[Span] = []
    for left, right in sorted(spans):
        if columns and left < columns[-1][1]:
            left, right = columns[-1][0], max(right, columns.pop()[1])
        columns.append((left, right))
    return columns


def _overlapped(span: Span, columns: list[Span]) -> list[int]:
    return [index for index, (left, right) in enumerate(columns) if span[0] < right and left < span[1]]


def _columns(header: list[Line], body: list[Line]) -> list[Span]:
    """Where the data stands, widened by each heading that stands over no more than one such place."""
    columns = _merged([span for line in body for span, _ in line.parts])
    headings = [span for line in header for span, _ in line.parts if len(_overlapped(span, columns)) < 2]
    columns = _merged(columns + headings)
    # A heading set left of numbers that are set right touches none of them.
    for index in reversed(range(len(columns) - 1)):
        pair = columns[index : index + 2]
        headed = [bool(_overlapped(column, headings)) for column in pair]
        filled = [
            any(_overlapped(column, [span for span, _ in line.parts]) for line in body) for column in pair
        ]
        if headed[0] != headed[1] and filled == headed[::-1]:
            columns[index : index + 2] = [(pair[0][0], pair[1][1])]
    return columns


def _cells(lines: list[Line], columns: list[Span]) -> list[Cell]:
    cells: list[list[str]] = [[] for _ in columns]
    for span, text in (part for line in lines for part in line.parts):
        for index in _overlapped(span, columns):
            cells[index].append(text)
    return [" ".join(texts) for texts in cells]


def _header(lines: list[Line], first: int) -> list[Line]:
    """The lines just above the first row of data, up to the caption."""
    columns = [span for span, _ in lines[first].parts]
    start = first
    while start > 0 and first - start < 6:
        line = lines[start - 1]
        caption = len(line.parts) == 1 and len(_overlapped(line.parts[0][0], columns)) > 1
        caption = caption or line.parts[0][1].lower().startswith("table")
        if caption or line.is_data or line.distance(lines[start]) > _HEADER_GAP:
            break
        start -= 1
    return lines[start:first]


def _wrapped_rows(lines: list[Line], columns: list[Span]) -> list[list[Line]]:
    """Lines in rows. Between two lines of data the cut is at the widest gap, or else the last."""
    lines = [line for line in lines if line.is_data or _fits(line, columns)]
    anchors = [index for index, line in enumerate(lines) if line.is_data]
    gaps = [round(line.distance(after), 1) for line, after in pairwise(lines)]
    cuts = {max(range(one, other), key=lambda at: (gaps[at], at)) + 1 for one, other in pairwise(anchors)}
    cuts |= {at + 1 for at, gap in enumerate(gaps) if gap > _WRAP_GAP}
    rows = [lines[start:end] for start, end in pairwise([0, *sorted(cuts), len(lines)])]
    return [row for row in rows if any(line.is_data or len(line.parts) > 2 for line in row)]


def _fits(line: Line, columns: list[Span]) -> bool:
    return all(len(_overlapped(span, columns)) == 1 for span, _ in line.parts)


def _aligned_piece(header: list[Line], lines: list[Line]) -> Rows:
    body = [line for line in lines if line.is_data]
    # Wrapped text can start above its row's numbers, where it would pass for a heading.
    if len(header) > 1 and len(header[-1].parts) == 1:
        gaps = [line.distance(after) for line, after in pairwise([*header, body[0]])]
        cut = max(range(len(gaps)), key=lambda at: (round(gaps[at], 1), at)) + 1
        header, lines = header[:cut], header[cut:] + lines
    columns = _columns(header, body)
    rows = [_cells(row, columns) for row in _wrapped_rows(lines, columns)]
    return [_cells(header, columns), *rows] if header else rows


def _aligned_pieces(lines: list[Line]) -> list[Rows]:
    """A table runs from one header to the next, whatever pages lie between."""
    starts: list[tuple[int, list[Line]]] = []
    last = Line(0, 0, 1, [])
    for index, line in enumerate(lines):
        header = _header(lines, index) if line.is_data else []
        headed = any(len(above.parts) >= max(2, len(line.parts) / 2) for above in header)
        worded = sum(any(map(str.isalpha, text)) for above in header for _, text in above.parts)
        # Numbers far below a table, such as a figure's axes, are no part of it.
        apart = line.page > last.page + 1 or (line.page == last.page and line.distance(last) > _TABLE_GAP)
        last = line if line.is_data else last
        if line.is_data and (not starts or apart or (headed and worded >= len(line.parts) * 0.75)):
            starts.append((index, header))
    ends = [index - len(header) for index, header in starts[1:]] + [len(lines)]
    return [
        _aligned_piece(header, lines[start:end]) for (start, header), end in zip(starts, ends, strict=False)
    ]


def read_pdf(data: bytes) -> Contents:
    import pdfplumber

    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    ruled: list[Rows] = []
    lines: list[Line] = []
    with pdfplumber.open(io.BytesIO(data)) as document:
        if len(document.pages) > MAX_PAGES:
            raise CatalitError(
                f"it has more than {MAX_PAGES} pages, which is the limit; keep the table's pages"
            )
        for page in document.pages:
            _settle_scripts(page.chars)
            rest = page
            for table in page.find_tables():
                if len((rows := _ruled_rows(table))[0]) > 1 and any(map(is_data, rows)):
                    ruled.append(rows)
                    rest = rest.outside_bbox(table.bbox, strict=False)
            lines += _lines(rest)
            page.close()
    if not ruled and not lines:
        raise CatalitError("it holds no text, as with a scan; type the table into a sheet")
    prose = [" ".join(text for _, text in line.parts) for line in lines if not line.is_data]
    return Contents(join_pieces(ruled + _aligned_pieces(lines)), prose)
