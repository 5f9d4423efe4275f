"""Values that are possible, and that look like a slip beside the other rows.

Distances are in decades, on the logarithm of a value's size. They are wide enough that the best catalyst
of a paper stays in: docs/curation.md has what the fetched compilations lose.
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from curation.harmonize.rows import grouped
from schemas.study import CONDITIONS, GEOMETRY, Study

EXCLUDES = "suspect"
# A large value is lone if it lies this far above the next, and this far above the median.
_GAP_ABOVE = 1.0
_ABOVE_THE_MEDIAN = np.log10(60)
# Among up to ten values, the gap is also this many times the distance from their median to their end.
# More values fill their range better, and need less.
_GAP_OVER_REACH = 1.5
# Poor results are common, so a small value must lie further below the next.
_GAP_BELOW = np.log10(40)
_APART = 0.5  # no value is a slip that lies closer than this to another
_MOST_LONE = 0.1  # the share of a paper's values that can be lone together
_FEWEST_VALUES = 3
_FEWEST_CONSTANT = 4  # equal values that make a constant of an optional condition

Columns = Mapping[str, np.ndarray]


class Slip(NamedTuple):
    at: int  # the index of the row
    field: str
    message: str


def screened_fields(study: Study) -> list[str]:
    """The fields that `find_slips` reads."""
    return [name for name, field in study.fields.items() if field.type == "number" and field.role != "note"]


def _span(values: np.ndarray) -> float:
    """The decades between the least and the greatest size, zeros aside."""
    sizes = np.abs(values)
    sizes = sizes[sizes > 0]
    return math.log10(sizes.max()) - math.log10(sizes.min()) if len(sizes) else 0.0


def _lone_at_the_top(logs: np.ndarray, least_gap: float | None) -> int:
    """How many of the last of these ascending logarithms stand apart. `least_gap` is for small values."""
    for count in range(max(1, int(_MOST_LONE * len(logs))), 0, -1):
        gap = logs[-count] - logs[-count - 1]
        if gap < _GAP_ABOVE:
            continue
        rest = logs[:-count]
        reach = rest[-1] - np.median(rest)
        allowance = reach * min(1, 10 / len(logs))
        if least_gap is not None and gap >= least_gap + allowance:
            return count
        if least_gap is None and gap >= _GAP_OVER_REACH * allowance and gap + reach >= _ABOVE_THE_MEDIAN:
            return count
    return 0


def _lone(values: np.ndarray) -> np.ndarray:
    """The indices of the values that are orders of magnitude from the rest."""
    sizes = np.abs(values)
    positive = np.flatnonzero(sizes > 0)
    zeros = int(np.count_nonzero(sizes == 0))
    if len(positive) < max(_FEWEST_VALUES, zeros):
        return positive[:0]
    order = positive[np.argsort(sizes[positive])]
    logs = np.log10(sizes[order])
    large = _lone_at_the_top(logs, None)
    # Beside zeros, nothing is too small.
    small = 0 if zeros or large else _lone_at_the_top(-logs[::-1], _GAP_BELOW)
    return np.concatenate([order[:small], order[len(order) - large :]])


def _lone_slips(
    name: str, values: np.ndarray, among: np.ndarray, lone: np.ndarray, whose: str
) -> Iterator[Slip]:
    for at in lone.tolist():
        others = np.abs(values[among])
        factor = abs(values[at]) / np.median(others[others > 0])
        size = f"{factor:,.0f} times" if factor > 1 else f"1/{1 / factor:,.0f} of"
        yield Slip(at, name, f"{name} is {values[at]:g}, which is {size} the median of {whose}")


def _broken_constant(name: str, values: np.ndarray, among: np.ndarray, is_geometry: bool) -> Iterator[Slip]:
    """A value that stands once, at ten or more times what the other rows have, or at a tenth of that."""
    known = among[values[among] > 0]
    counts = Counter(values[known].tolist())
    if len(counts) < 2:
        return
    constant, repeats = counts.most_common(1)[0]
    others = len(known) - 1
    if repeats < (max(2, others / 2) if is_geometry else max(_FEWEST_CONSTANT, others)):
        return
    levels = sorted(counts)
    for value, neighbour in ((levels[0], levels[1]), (levels[-1], levels[-2])):
        decades = abs(np.log10(value / constant))
        apart = abs(np.log10(value / neighbour))
        is_shifted = abs(decades - round(decades)) < 0.005 and apart > _APART
        if counts[value] == 1 and (is_shifted or (is_geometry and apart >= 1)):
            at = int(known[values[known] == value][0])
            yield Slip(at, name, f"{name} is {value:g}, where the other rows of its source have {constant:g}")


def _placeholders(study: Study, columns: Columns) -> Iterator[Slip]:
    """Rows in which every result is zero, and so are most of the numeric inputs."""
    results = [columns[name] for name in (*study.targets, *study.with_role("outcome")) if name in columns]
    inputs = [columns[name] for name in study.inputs if study.fields[name].type == "number"]
    are_zero = ~(np.abs(results) > 0).any(axis=0)
    if not inputs or not are_zero.any():
        return
    zeros = np.equal(inputs, 0).sum(axis=0)
    given = np.isfinite(inputs).sum(axis=0)
    for at in np.flatnonzero(are_zero & (zeros > given / 2)).tolist():
        yield Slip(at, "", "the row is nearly all zeros, as if they stood for values that are not known")


def _slips(study: Study, columns: Columns, sources: np.ndarray, on_record: Columns | None) -> Iterator[Slip]:
    yield from _placeholders(study, columns)
    members = [np.array(indices) for indices in grouped(sources).values() if len(indices) >= _FEWEST_VALUES]
    for name in (
        name for name in (*study.inputs, *study.measured_targets) if study.fields[name].type == "number"
    ):
        field = study.fields[name]
        values = columns[name]
        is_pooled = on_record is not None and field.role != "input"
        pooled = np.concatenate([values, on_record[name]]) if on_record and is_pooled else values
        if _span(pooled) < _APART:
            continue
        is_constant = field.role == "input" and field.kind == CONDITIONS and not field.required
        for among in members:
            yield from _lone_slips(name, values, among, among[_lone(values[among])], "its source")
            if field.kind == GEOMETRY or is_constant:
                yield from _broken_constant(name, values, among, field.kind == GEOMETRY)
        if on_record is not None and not is_pooled:
            continue  # a lab's own conditions may well be far from the literature's
        lone = _lone(pooled)
        lone = lone[lone < len(values)]
        # Rows of one source that stand apart together bear each other out.
        shared = Counter(sources[lone].tolist())
        lone = lone[[shared[source] == 1 for source in sources[lone]]] if len(lone) else lone
        yield from _lone_slips(name, pooled, np.arange(len(pooled)), lone, "all records")


def find_slips(
    study: Study,
    columns: Columns,
    sources: np.ndarray,
    confirmed: np.ndarray,
    on_record: Columns | None = None,
) -> list[Slip]:
    """The rows to leave out until someone confirms them, each with its first cause.

    Args:
        columns: the study's numeric inputs and targets, and any outcomes, each (rows,) with NaN for unknown.
        sources: (rows,), the paper or lab of each row. A row is compared with its source's, and with all.
        confirmed: (rows,), the rows that are no slip whatever they look like.
        on_record: for own runs, the targets of the records that they are compared with.
    """
    slips: dict[int, Slip] = {}
    rest = {name: values.copy() for name, values in columns.items() if values.dtype == float}
    while True:  # one slip can hide a smaller one
        fresh = [slip for slip in _slips(study, rest, sources, on_record) if not confirmed[slip.at]]
        if not fresh:
            return sorted(slips.values())
        for slip in fresh:
            slips.setdefault(slip.at, slip)
        for values in rest.values():
            values[list(slips)] = np.nan
