"""Rows by the order in which their text was drawn.

Word, TeX and most other programs draw a table one cell at a time, row after row. That settles which row a
wrapped line or a merged cell belongs to, where its place on the page leaves room for doubt.
"""

from itertools import pairwise

from curation.readers.pdf.body import Body, Entry


def drawn_rows(body: Body, full: list[Entry]) -> list[list[Entry]]:
    """The entries of each row as it was drawn, or nothing if the table was drawn in some other order.

    `full` holds one value of each line that is known to be a row.
    """
    entries = sorted(
        (entry for entries in body.entries.values() for entry in entries.values()),
        key=lambda entry: (entry.order, entry.column),
    )
    rows = [entries[:1]]
    # A program that draws line by line never goes back up.
    is_cell_by_cell = False

    for before, entry in pairwise(entries):
        is_parted = entry.column == before.column and entry.y - before.y > 1.6 * body.leading
        if entry.column < before.column or entry.line.page != before.line.page or is_parted:
            rows.append([])
        elif entry.column > before.column and entry.y < before.y:
            is_cell_by_cell = True
        rows[-1].append(entry)
    known = set(full)
    is_row_by_row = sum(not known.isdisjoint(row) for row in rows) > len(full) / 2
    is_downwards = all(upper.order < lower.order for upper, lower in pairwise(full))
    return rows if is_cell_by_cell and is_row_by_row and is_downwards else []
