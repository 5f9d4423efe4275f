"""Measurements that are stored twice: within a paper, or republished in another."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Any, NamedTuple

from curation.records.entries import Entry
from curation.records.papers import Labs
from schemas.physics import physics_of
from schemas.study import Study

# Two labs may agree on one point by chance, or on two. They do not on three.
_POINTS_THAT_JOIN = 3
# Two reports of one set-up may round it differently, or assume another dielectric constant.
_SAME_SETUP = 0.05
# Two copies of one row differ only by the conversion of their units.
_SAME_ROW = 1e-3

Values = Mapping[str, Any]


class Twins(NamedTuple):
    """Two records with the same conditions and the same result."""

    earlier: Entry
    later: Entry


def rounded(values: Values, names: list[str]) -> tuple[object, ...]:
    """The values of these fields, with numbers to four digits, as a key to compare records by."""
    selected = (values.get(name) for name in names)
    return tuple(f"{value:.4g}" if isinstance(value, float) else value for value in selected)


def key_inputs(study: Study) -> list[str]:
    """The inputs that every record has: the required ones, or all if none is required."""
    return [name for name in study.inputs if study.fields[name].required] or study.inputs


def _is_same(value: Any, other: Any, tolerance: float) -> bool:
    return math.isclose(value, other, rel_tol=tolerance) if isinstance(value, float) else value == other


def agree(first: Values, second: Values, names: list[str], tolerance: float = _SAME_SETUP) -> bool:
    """Whether two records have the same value, within a relative tolerance, wherever both have one."""
    shared = [name for name in names if name in first and name in second]
    return all(_is_same(first[name], second[name], tolerance) for name in shared)


def _same_points(study: Study, entries: list[Entry]) -> list[list[Entry]]:
    """The entries in groups that share their key inputs and their reported result."""
    physics = physics_of(study)
    names = [*key_inputs(study), *physics.reported_results]
    groups: dict[tuple[object, ...], list[Entry]] = defaultdict(list)
    for entry in entries:
        values = entry.record.values
        if physics.can_be_a_copy(values):
            groups[rounded(values, names)].append(entry)
    return list(groups.values())


def _twins_across_tables(study: Study, entries: Iterable[Entry]) -> Iterator[Twins]:
    """Each entry with the first of each earlier table that agrees with it on every input."""
    tables: dict[object, list[Entry]] = defaultdict(list)
    for entry in entries:
        tables[entry.paper, id(entry.record.table)].append(entry)
    for earlier_table, later_table in combinations(tables.values(), 2):
        for later in later_table:
            for earlier in earlier_table:
                if agree(earlier.record.values, later.record.values, study.inputs):
                    yield Twins(earlier, later)
                    break


def _twins(study: Study, entries: list[Entry]) -> Iterator[Twins]:
    """Rows that one paper has twice in every cell, and rows that agree between two tables."""
    for same_point in _same_points(study, entries):
        distinct: dict[object, Entry] = {}
        for entry in same_point:
            content = (entry.paper, frozenset(entry.record.values.items()), entry.record.extras)
            earlier = distinct.setdefault(content, entry)
            if earlier is not entry:
                yield Twins(earlier, entry)
        yield from _twins_across_tables(study, distinct.values())


def _is_copy(study: Study, earlier: Entry, later: Entry) -> bool:
    """Whether twins are one measurement. In one paper, a cell such as a date may show a replicate."""
    if earlier.paper != later.paper:
        return True
    earlier_extras = dict(earlier.record.extras)
    later_extras = dict(later.record.extras)
    same_inputs = agree(earlier.record.values, later.record.values, study.inputs, _SAME_ROW)
    return same_inputs and agree(earlier_extras, later_extras, list(earlier_extras))


def _join_papers(study: Study, labs: Labs, twins: list[Twins]) -> None:
    """Make one lab of two papers that share enough points. A result of zero shows nothing."""
    shared_points: dict[tuple[str, str], set[object]] = defaultdict(set)
    for earlier, later in twins:
        values = earlier.record.values
        if any(values.get(name) for name in study.targets):
            shared_points[earlier.paper, later.paper].add(rounded(values, study.inputs))
    for papers in sorted(shared_points):
        if len(shared_points[papers]) >= _POINTS_THAT_JOIN:
            labs.join(*papers)


def mark_repeats(study: Study, labs: Labs, entries: list[Entry]) -> None:
    """Join papers that share data, and keep all copies of a measurement but the first out of training."""
    twins = list(_twins(study, entries))
    _join_papers(study, labs, twins)
    for earlier, later in twins:
        is_withdrawn = any(finding.excludes == "withdrawn" for finding in earlier.record.findings)
        same_lab = labs.of(earlier.paper) == labs.of(later.paper)
        if is_withdrawn or not same_lab or not _is_copy(study, earlier, later):
            continue
        if earlier.paper == later.paper:
            place = f"row {earlier.record.row} of {earlier.record.table.file}"
            later.record.say("warning", f"it repeats {place} exactly", excludes="duplicate")
        else:
            later.record.say("warning", f"it was also published in {earlier.paper}", excludes="republished")
