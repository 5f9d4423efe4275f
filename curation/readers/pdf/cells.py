"""The text of each cell of a table's body."""

from bisect import bisect_left
from collections import defaultdict
from itertools import groupby, pairwise

from curation.readers.pdf.body import Body
from curation.readers.pdf.merged import share_within_groups, spread
from curation.readers.pdf.sections import Section
from curation.readers.pdf.wording import cell_text
from curation.readers.pdf.wrapped import PlacedCell, Rows, block_cells


def _is_topped(band: range, cells: list[PlacedCell]) -> bool:
    """Whether a band of rows starts with a cell on its first row's line, and has none in its second row."""
    return cells[0].rows == band[:1] and all(band[1] not in cell.rows for cell in cells[:2])


def _column_cells(rows: Rows, column: int) -> list[PlacedCell]:
    """One column's cells from the top down, each with the rows that it covers."""
    body = rows.body
    rules = rows.section.horizontals
    own = sorted(rule.position for rule in rules if rule.extent.holds(body.columns[column].middle))
    own = sorted(own + [line.y + offset for line in body.subheadings for offset in (-1, 1)])
    others = sorted(rule.position for rule in rules)
    heights = [line.y for line in body.anchors]
    cells = []
    bands: dict[range, list[PlacedCell]] = {}
    for band, group in groupby(body.column(column), key=lambda entry: bisect_left(own, entry.line.y)):
        entries = list(group)
        top = bisect_left(heights, own[band - 1]) if band else 0
        bottom = bisect_left(heights, own[band]) if band < len(own) else len(heights)
        within = range(top, bottom)
        if not within:
            continue
        parted = {bisect_left(others, heights[row]) for row in within}
        is_one_text = all(
            after.y - before.y < 1.5 * entries[0].line.size for before, after in pairwise(entries)
        )
        if len(within) == 1 or (len(parted) == len(within) and is_one_text):
            # Rules part these rows in other columns, and not in this one: it is a merged cell.
            cells.append(PlacedCell(entries, within))
        else:
            bands[within] = block_cells(entries, rows, column)
    topped = {within for within, inside in bands.items() if _is_topped(within, inside)}
    for within, inside in bands.items():
        spread(inside, within, rows, column, is_set_at_top=bool(topped - {within}))
        cells += inside
    return sorted(cells, key=lambda cell: cell.middle)


def body_rows(body: Body, section: Section) -> list[list[str]]:
    """The text of each row's cells. A subheading is a row with its text in the first column."""
    if not body.anchors:
        return []
    rows = Rows(body, section)
    columns = [_column_cells(rows, column) for column in range(len(body.columns))]
    labelled = [
        [cell.rows for cell in cells] for cells in columns if any(len(cell.rows) > 1 for cell in cells)
    ]
    texts: dict[tuple[int, int], list[str]] = defaultdict(list)
    for column, cells in enumerate(columns):
        for groups in [rows.blocks, *labelled]:
            share_within_groups(cells, groups, rows, column)
        for cell in cells:
            for row in cell.rows:
                texts[row, column].append(cell.text)
    for line in body.subheadings:
        texts[rows.row_of[line], 0] = [line.text]
    return [
        [cell_text(texts[row, column]) for column in range(len(columns))] for row in range(len(body.anchors))
    ]
