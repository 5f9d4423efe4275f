"""Cells that are printed once and hold for several rows."""

from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from curation.readers.pdf.geometry import baseline_gaps
from curation.readers.pdf.wrapped import PlacedCell, Rows


def _mode_share(sizes: list[int]) -> float:
    """The share of groups that have the commonest size."""
    return Counter(sizes).most_common(1)[0][1] / len(sizes)


def _centred_groups(cells: list[PlacedCell], within: range, rows: Rows) -> list[range] | None:
    """The rows that each cell is centred on, if that gives every row exactly one cell."""
    groups = []
    start = within.start
    for cell in cells:
        if start == within.stop:
            return None
        bottom = 2 * cell.middle - rows.heights[start]
        around = bisect_left(rows.heights, bottom, start, within.stop - 1)
        options = [range(start, stop) for stop in (around, around + 1) if stop > start]
        group = min(options, key=lambda group: abs(rows.middle(group) - cell.middle))
        if abs(rows.middle(group) - cell.middle) > 1.3 * rows.tolerance:
            return None
        groups.append(group)
        start = group.stop
    return groups if start == within.stop else None


def _repeats(groups: list[range], rows: Rows, column: int) -> bool:
    """Whether the next column goes through the same values in each group of several rows."""
    lines = rows.body.anchors
    series = [
        tuple(entry.text for row in group if (entry := rows.body.entries[lines[row]].get(column + 1)))
        for group in groups
        if len(group) > 1
    ]
    return len(series) > 1 and len(set(series)) == 1 and len(set(series[0])) > 1


def _hang(cells: list[PlacedCell], within: range, rows: Rows, is_numeric: bool) -> bool:
    """Extend each cell that was drawn with one row and stands beside later ones. Says whether any does."""
    reaches = {}
    for cell, following in zip(cells, [*cells[1:], None], strict=True):
        stop = following.rows.start if following and following.rows else within.stop
        if cell.entries[0].home and stop - cell.rows.start > 1:
            reaches[cell] = range(cell.rows.start, stop)
    hanging = [
        cell
        for cell, reach in reaches.items()
        if cell.entries[0].y > rows.heights[reach[0]] + 0.2 * cell.entries[0].line.size
        or cell.entries[-1].y > rows.middle(reach[:2])
    ]
    # Where one label is merged, the gaps under the others are too.
    if hanging and not is_numeric:
        for cell, reach in reaches.items():
            cell.rows = reach
        return True
    for cell in hanging:
        top = rows.heights[cell.rows.start]
        centred_on = rows.between(top, 2 * cell.middle - top + rows.body.leading / 2)
        cell.rows = reaches[cell][: max(2, len(centred_on))]
    return bool(hanging)


def spread(cells: list[PlacedCell], within: range, rows: Rows, column: int, is_set_at_top: bool) -> None:
    """Give each cell that is centred beside several rows to all of them."""
    adrift = [cell for cell in cells if not cell.rows]
    if not adrift and len(cells) == len(within):
        return
    if _hang(cells, within, rows, column in rows.body.numeric) and not adrift:
        return
    if is_set_at_top and not adrift:
        return
    is_ruled_group = len(cells) == 1 and len(within) < len(rows.heights)
    if is_ruled_group and (adrift or (column == 0 and cells[0].rows.start > within.start)):
        cells[0].rows = within
        return
    groups = _centred_groups(cells, within, rows)
    if groups is None:
        for cell in adrift:
            rows.body.doubt(cell.entries[0].line, f'"{cell.text}" lines up with no row')
            nearest = min(within, key=lambda row: abs(rows.heights[row] - cell.middle))
            cell.rows = range(nearest, nearest + 1)
        return
    is_label = column in (0, len(rows.body.columns) - 1) and column not in rows.body.numeric
    is_clear = bool(adrift) or _repeats(groups, rows, column)
    if not is_clear and is_label and cells[0].rows.start > within.start:
        is_clear = len(cells) > 1 or column == 0 or len(within) < len(rows.heights)
    if is_clear:
        for cell, group in zip(cells, groups, strict=True):
            cell.rows = group
    elif is_label and len(cells) > 1:
        starts = [cell.rows.start for cell in cells] + [within.stop]
        from_top = [after - before for before, after in pairwise(starts)]
        if _mode_share([len(group) for group in groups]) > _mode_share(from_top):
            cell = next(cell for cell, group in zip(cells, groups, strict=True) if len(group) > 1)
            rows.body.doubt(cell.entries[0].line, f'"{cell.text}" may start its rows, or be centred on them')


def _is_one_printed_row(group: range, rows: Rows) -> bool:
    """Whether rows are stacked as closely as the lines of a cell, in a table that sets its rows apart."""
    gaps = baseline_gaps(rows.body.anchors[group.start : group.stop])
    return rows.body.is_delimited and group in rows.blocks and max(gaps) < 1.1 * rows.body.leading


def share_within_groups(cells: list[PlacedCell], groups: list[range], rows: Rows, column: int) -> None:
    """Extend cells over their groups of rows, if each group has one in this column, in the same place."""
    by_row = {row: cell for cell in cells for row in cell.rows}
    held = {group: {by_row[row] for row in group if row in by_row} for group in groups if len(group) > 1}
    if len(groups) < 2 or any(len(inside) > 1 for inside in held.values()):
        return
    alone = {group: inside.pop() for group, inside in held.items() if inside}
    are_centred = all(
        abs(cell.middle - rows.middle(group)) < 1.3 * rows.tolerance for group, cell in alone.items()
    )
    are_first = all(cell.rows.start == group.start for group, cell in alone.items())
    # A number at the top of a group may be the first row's alone, unless the group is one row of the table.
    is_general = column not in rows.body.numeric or all(_is_one_printed_row(group, rows) for group in alone)
    if len(alone) == len(held) and (are_centred or (are_first and is_general)):
        for group, cell in alone.items():
            cell.rows = range(min(group.start, cell.rows.start), max(group.stop, cell.rows.stop))
