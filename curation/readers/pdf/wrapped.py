"""Which lines of a column are one cell, and which row each cell lines up with."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from curation.readers.pdf.body import Body, Entry
from curation.readers.pdf.geometry import Line
from curation.readers.pdf.rows import had_room
from curation.readers.pdf.sections import Section
from curation.readers.pdf.wording import cell_text


@dataclass(eq=False)
class PlacedCell:
    """The lines of one cell, and the rows that it is in."""

    entries: list[Entry]
    # Empty for a cell that lines up with no row, until it is found to be centred on several.
    rows: range = range(0)

    @property
    def middle(self) -> float:
        return (self.entries[0].y + self.entries[-1].y) / 2

    @property
    def text(self) -> str:
        return cell_text([entry.text for entry in self.entries])


def _one_row(entries: list[Entry], row: int) -> PlacedCell:
    return PlacedCell(entries, range(row, row + 1))


class Rows:
    """The rows of a body, by their heights and by the blocks that they are in."""

    def __init__(self, body: Body, section: Section) -> None:
        self.body = body
        self.section = section
        self.heights = [line.baseline for line in body.anchors]
        self.row_of = {line: row for row, line in enumerate(body.anchors)}
        self.block_of: dict[Line, range] = {}
        for block in body.blocks:
            rows = self.between(block[0].baseline, block[-1].baseline)
            self.block_of |= dict.fromkeys(block, rows)
        # A page break hides the space between two rows, so a block across one may be no group.
        self.blocks = [
            rows
            for rows in dict.fromkeys(self.block_of.values())
            if rows and body.anchors[rows[0]].page == body.anchors[rows[-1]].page
        ]
        self.tolerance = 0.25 * body.leading

    def between(self, top: float, bottom: float) -> range:
        return range(bisect_left(self.heights, top), bisect_right(self.heights, bottom))

    def middle(self, rows: range) -> float:
        return (self.heights[rows[0]] + self.heights[rows[-1]]) / 2

    def near(self, y: float) -> int | None:
        return next(iter(self.between(y - self.tolerance, y + self.tolerance)), None)


def _cut_at_rows(entries: list[Entry], rows: Rows, from_top: bool) -> list[PlacedCell] | None:
    """Lines as cells that each start on a row's line, or that each end on one."""
    cells: list[PlacedCell] = []
    for entry in entries if from_top else entries[::-1]:
        if (row := rows.near(entry.y)) is not None:
            cells.append(_one_row([entry], row))
        elif cells:
            cells[-1].entries.insert(len(cells[-1].entries) if from_top else 0, entry)
        else:
            return None
    return cells if from_top else cells[::-1]


def _cut_around_rows(entries: list[Entry], rows: Rows, covered: range) -> list[PlacedCell] | None:
    """Lines as cells that are each centred on a row's line."""
    cells = []
    for row in covered:
        if not entries:
            return None
        bottom = 2 * rows.heights[row] - entries[0].y
        count = sum(entry.y < bottom + 2 * rows.tolerance for entry in entries[:50])
        cells.append(_one_row(entries[:count], row))
        if not count or abs(cells[-1].middle - rows.heights[row]) > rows.tolerance:
            return None
        entries = entries[count:]
    return None if entries else cells


def _oddness(cells: list[PlacedCell], rows: Rows, column: int) -> int:
    """How often a way of cutting lines into cells goes against their wording and their lengths."""
    extent = rows.body.columns[column]
    cut_short = sum(cell.entries[0].runs_on for cell in cells[1:])
    wrapped = (entry for cell in cells for entry in cell.entries[1:])
    return cut_short + sum(had_room(entry, extent) and not entry.runs_on for entry in wrapped)


def _paragraph_cells(entries: list[Entry], rows: Rows, column: int) -> list[PlacedCell]:
    """The cells in lines that follow one another as closely as those of one cell do."""
    margin = 0.3 * rows.body.leading
    covered = rows.between(entries[0].y - margin, entries[-1].y + margin)
    whole = PlacedCell(entries)
    readings = [
        _cut_at_rows(entries, rows, from_top=True),
        _cut_around_rows(entries, rows, covered),
        _cut_at_rows(entries, rows, from_top=False),
    ]
    complete = [cells for cells in readings if cells and len(cells) == len(covered)]
    if complete:
        return min(complete, key=lambda cells: _oddness(cells, rows, column))
    row = rows.near(entries[0].y)
    return [whole if row is None else _one_row(entries, row)]


def block_cells(entries: list[Entry], rows: Rows, column: int) -> list[PlacedCell]:
    """The cells of one column between two rules."""
    leading = rows.body.leading
    paragraphs: list[list[Entry]] = []
    for entry in entries:
        last = paragraphs[-1][-1] if paragraphs else None
        block = rows.block_of[entry.line]
        same_block = last is not None and rows.block_of[last.line] == block
        is_close = last is not None and same_block and (len(block) == 1 or entry.y - last.y < 1.3 * leading)
        if last and last.home is entry.home and (entry.home or is_close):
            paragraphs[-1].append(entry)
        else:
            paragraphs.append([entry])
    cells = []
    for paragraph in paragraphs:
        block = rows.block_of[paragraph[0].line]
        if paragraph[0].home:
            cells.append(_one_row(paragraph, rows.row_of[paragraph[0].home]))
        elif len(block) == 1:
            cells.append(PlacedCell(paragraph, block))
        else:
            cells += _paragraph_cells(paragraph, rows, column)
    if column in rows.body.numeric or sum(len(cell.rows) for cell in cells) >= _row_count(cells, rows):
        return cells
    return _rejoined(cells, leading)


def _row_count(cells: list[PlacedCell], rows: Rows) -> int:
    first = rows.block_of[cells[0].entries[0].line]
    last = rows.block_of[cells[-1].entries[-1].line]
    return last.stop - first.start


def _rejoined(cells: list[PlacedCell], leading: float) -> list[PlacedCell]:
    """Cells with each long label made whole that wraps beside the rows after its own."""
    joined = cells[:1]
    for cell in cells[1:]:
        first = cell.entries[0]
        before = joined[-1].entries[-1]
        is_next_line = first.y - before.y < 1.1 * leading
        if first.runs_on and is_next_line and not before.home and first.text != before.text:
            joined[-1].entries += cell.entries
        else:
            joined.append(cell)
    return joined
