"""Conditions that others fix, such as SEI beside power and flow. `suggest` must not set them apart."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np

from curation.drafting.profiles import Profile
from curation.drafting.vocabulary import names_one_gas
from schemas.expressions import names_in

# Only factors between units: any other would give away a setting of the sheet, such as the catalyst's mass.
_UNIT_FACTORS = (1, 60, 0.06, 60_000, 100, 1000, 0.001)
# How far rounding may take a value from its formula, and shares from their whole.
TOLERANCE = 0.03
SHARES_TOLERANCE = 0.005
FEWEST_LEVELS = 3
MOST_CONDITIONS = 20


@dataclass
class Ties:
    """How a table's conditions depend on one another."""

    # How other inputs fix an input, by its name.
    formulas: dict[str, str] = field(default_factory=dict)
    # The condition under which the feed's shares miss their whole, where no formula keeps them to it.
    incomplete_feed: str = ""


def _tie_shares(columns: Mapping[str, Profile]) -> Ties:
    """The tie among the feed's shares: the largest is the rest, if the others always leave one."""
    shares = {
        name: column.numbers
        for name, column in columns.items()
        if names_one_gas(column) and ("%" in column.unit or not column.unit)
    }
    total = sum(shares.values())
    whole = next((whole for whole in (1, 100) if np.allclose(total, whole, rtol=SHARES_TOLERANCE)), None)
    if whole is None or sum(np.ptp(values) > 0 for values in shares.values()) < 2:
        return Ties()
    *others, largest = sorted(shares, key=lambda name: shares[name].min())
    if sum(shares[name].max() for name in others) < whole:
        return Ties({largest: " - ".join([str(whole), *others])})
    return Ties(incomplete_feed=f"abs({' + '.join(shares)} - {whole}) > {whole * SHARES_TOLERANCE:g}")


def _formulas_for(column: Profile, others: Mapping[str, Profile]) -> Iterator[str]:
    """Each formula that gives a column: a ratio of two others, or the sum of the gases' flows."""
    for above, below in permutations(others, 2):
        if np.ptp(others[above].numbers) > 0 or np.ptp(others[below].numbers) > 0:
            with np.errstate(all="ignore"):
                factors = column.numbers * others[below].numbers / others[above].numbers
            for factor in _UNIT_FACTORS:
                if np.allclose(factors, factor, rtol=TOLERANCE, atol=0):
                    yield f"{above} / {below}" if factor == 1 else f"{factor:g} * {above} / {below}"
    flows = {
        name: other for name, other in others.items() if other.unit == column.unit and names_one_gas(other)
    }
    never_zero = any(flow.numbers.min() > 0 for flow in flows.values())
    total = sum(flow.numbers for flow in flows.values())
    if len(flows) > 1 and never_zero and np.allclose(total, column.numbers, rtol=TOLERANCE):
        yield " + ".join(flows)


def find_ties(conditions: Mapping[str, Profile]) -> Ties:
    """How the numeric conditions, by the names of their fields, are tied together on every row."""
    complete = [name for name, column in conditions.items() if np.isfinite(column.numbers).all()]
    columns = {name: conditions[name] for name in complete[:MOST_CONDITIONS]}
    ties = _tie_shares(columns)
    # A computed column has more distinct values than the settings that it comes from, or stands after them.
    likeliest_last = sorted(columns, key=lambda name: len(columns[name].names))
    for name in reversed(likeliest_last):
        is_source = any(name in names_in(formula) for formula in ties.formulas.values())
        if name in ties.formulas or is_source or len(columns[name].names) < FEWEST_LEVELS:
            continue
        others = {other: columns[other] for other in columns if other != name and other not in ties.formulas}
        if formula := next(_formulas_for(columns[name], others), None):
            ties.formulas[name] = formula
    return ties
