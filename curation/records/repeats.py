"""Measurements that are stored twice: within a paper, or republished in another."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from typing import Any

from curation.records.entries import Entry
from curation.records.papers import Labs
from schemas.physics import physics_of
from schemas.study import Study

# Two labs may agree on one point by chance, or on two. They do not on three.
_POINTS_THAT_JOIN = 3
# Two reports of one set-up may round it differently, or assume another dielectric constant.
_SAME_SETUP = 0.05

Values = Mapping[str, Any]


def rounded(values: Values, names: list[str]) -> tuple[object, ...]:
    """Values to four digits, to compare by."""
    found = (values.get(name) for name in names)
    return tuple(f"{value:.4g}" if isinstance(value, float) else value for value in found)


def key_inputs(study: Study) -> list[str]:
    return [name for name in study.inputs if study.fields[name].required] or study.inputs


def agree(one: Values, other: Values, names: list[str], tolerance: float = _SAME_SETUP) -> bool:
    """Whether two records say the same wherever both say something."""
    pairs = ((one[name], other[name]) for name in names if name in one and name in other)
    return all(math.isclose(a, b, rel_tol=tolerance) if isinstance(a, float) else a == b for a, b in pairs)


def _twins(study: Study, entries: list[Entry]) -> Iterator[tuple[Entry, Entry]]:
    """Pairs with the same conditions and the same result, the earlier one first."""
    physics = physics_of(study)
    names = [*key_inputs(study), *physics.reported_results]
    points: dict[tuple[object, ...], list[Entry]] = defaultdict(list)
    for entry in entries:
        values = entry.record.values
        if physics.can_be_a_copy(values):
            points[rounded(values, names)].append(entry)
    for same in points.values():
        seen: dict[object, Entry] = {}
        for entry in same:
            record = entry.record
            first = seen.setdefault((entry.paper, frozenset(record.values.items()), record.extras), entry)
            if first is not entry:
                yield first, entry
        tables: dict[object, list[Entry]] = defaultdict(list)
        for entry in seen.values():
            tables[entry.paper, id(entry.record.table)].append(entry)
        for earlier, later in combinations(tables.values(), 2):
            for entry in later:
                fits = (one for one in earlier if agree(one.record.values, entry.record.values, study.inputs))
                if match := next(fits, None):
                    yield match, entry


def _is_copy(study: Study, first: Entry, second: Entry) -> bool:
    """A replicate is told from a copy by a cell such as its date or its run number."""
    extras = dict(first.record.extras), dict(second.record.extras)
    same_paper = first.paper == second.paper
    exact = agree(first.record.values, second.record.values, study.inputs, 1e-3)
    return not same_paper or (exact and agree(*extras, list(extras[0])))


def mark_repeats(study: Study, labs: Labs, entries: list[Entry]) -> None:
    """Join papers that share data, and keep all copies of a measurement but the first out of training."""
    twins = list(_twins(study, entries))
    telling = {
        (first.paper, second.paper, rounded(first.record.values, study.inputs))
        for first, second in twins
        if any(first.record.values.get(name) for name in study.targets)
    }
    for (one, other), count in sorted(Counter(pair[:2] for pair in telling).items()):
        if count >= _POINTS_THAT_JOIN:
            labs.join(one, other)
    for first, second in twins:
        withdrawn = any(finding.excludes == "withdrawn" for finding in first.record.findings)
        if labs.of(first.paper) == labs.of(second.paper) and _is_copy(study, first, second) and not withdrawn:
            place = f"row {first.record.row} of {first.record.table.file}"
            if first.paper == second.paper:
                second.record.say("warning", f"it repeats {place} exactly", excludes="duplicate")
            else:
                second.record.say(
                    "warning", f"it was also published in {first.paper}", excludes="republished"
                )
