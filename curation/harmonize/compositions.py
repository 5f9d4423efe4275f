"""Compositions, from a formula, from columns of elements and amounts, or from a column for each element."""

import math
from collections import Counter

import numpy as np

from curation.harmonize.cells import parse_quantity
from curation.harmonize.columns import Plan
from curation.harmonize.record import Step
from curation.harmonize.rows import Rows
from curation.readers.table import Cell, Decimal, text_of
from schemas.chemistry.composition import (
    as_stored,
    lists_amounts,
    read_composition,
    read_perovskite,
    write_composition,
)
from schemas.chemistry.compounds import SITE_TOLERANCE
from schemas.chemistry.elements import ELEMENTS
from schemas.chemistry.perovskites import GREATEST_STABLE_FACTOR, LEAST_STABLE_FACTOR, deficient_sites
from schemas.errors import CatalitError
from schemas.physics.rows import disagree, grouped
from schemas.study import Field

TOLERANCE = "tolerance_factor"


def complete(rows: Rows, plan: Plan) -> None:
    """Put every composition in its stored spelling, with what follows from it."""
    for name, field in rows.study.fields.items():
        if field.type != "composition":
            continue
        if name in plan.elements:
            _from_element_columns(rows, name, plan.elements[name])
        if any(part in rows.places for slot in field.slots for part in slot):
            _from_slots(rows, name, field)
        _respell(rows, name, field)
        if field.total_in:
            _settle_total(rows, name, field.total_in)
        if field.structure:
            _check_tolerance(rows, name)


def _amount(cell: Cell, decimal: Decimal | None, unit: str) -> float:
    """One cell of an element's column, or NaN if it reports none."""
    quantity = parse_quantity(cell, decimal)
    if quantity is None:
        return math.nan
    has_the_unit = quantity.unit.replace(" ", "") in ("", "%", unit)
    if quantity.bound or not has_the_unit or not 0 <= quantity.value < math.inf:
        in_unit = f", in {unit}" if unit else ""
        raise CatalitError(f"is not an amount; enter a number of zero or more{in_unit}")
    return quantity.value


def _from_element_columns(rows: Rows, name: str, symbols: dict[int, str]) -> None:
    """Derive a composition from a column for each element. An empty cell beside others is a zero."""
    amounts = np.full((len(rows), len(symbols)), np.nan)
    for place, (position, symbol) in enumerate(symbols.items()):
        decimal = rows.cells.columns[position].decimal
        for cell, indices in rows.cells.grouped(position).items():
            try:
                amounts[indices, place] = _amount(cell, decimal, rows.study.fields[name].unit)
            except CatalitError as error:
                is_faulty = np.isin(np.arange(len(rows)), indices)
                rows.refuse(is_faulty, name, f'{symbol} "{text_of(cell)}" {error}')
    texts = [
        write_composition(dict(zip(symbols.values(), row, strict=True)))
        for row in np.nan_to_num(amounts).tolist()
    ]
    is_stated = ~np.isnan(amounts).all(axis=1)
    rows.put(
        rows.lacks(name) & is_stated,
        name,
        np.array(texts, dtype=object),
        "derived",
        "from a column for each element",
    )


def _slot_amounts(rows: Rows, at: int, slots: list[tuple[str, str]]) -> Counter[str] | None:
    """The amounts that one row's pairs of element and amount give, or None if a pair is at fault."""
    amounts: Counter[str] = Counter()
    is_sound = True
    for slot, share in slots:
        element = rows[slot][at]
        amount = rows[share][at]
        if element in ("", "0", "none"):
            if amount > 0:
                message = f"{share} is {amount:g} and names no element, so it is left out"
                rows.say_at(at, "warning", message, share)
        elif element not in ELEMENTS or math.isnan(amount):
            cause = "has no amount beside it" if element in ELEMENTS else "is not an element symbol"
            rows.say_at(at, "error", f'{slot} "{element}" {cause}', slot)
            rows[slot][at] = ""
            is_sound = False
        else:
            amounts[element] += amount
    return amounts if is_sound else None


def _fill_both_sites(cations: Counter[str]) -> bool:
    """Whether site fractions add up to 2, or to less only by vacancies on the A site."""
    return abs(cations.total() - 2) <= SITE_TOLERANCE or deficient_sites(cations) is not None


def _from_slots(rows: Rows, name: str, field: Field) -> None:
    """Derive a composition from its pairs of columns for an element and its amount."""
    slots = [slot for slot in field.slots if rows.places.keys() & slot]
    is_stated = np.any([rows.has(part) for slot in slots for part in slot], axis=0)
    rows.explain(~rows.has(name) & rows.is_explained(*(share for _, share in slots)), name)
    texts = np.full(len(rows), "", dtype=object)
    is_faulty = rows.nowhere()
    for at in np.flatnonzero(rows.lacks(name) & is_stated).tolist():
        amounts = _slot_amounts(rows, at, slots)
        if amounts and field.structure and not _fill_both_sites(amounts):
            message = f"the site fractions add up to {amounts.total():g}, and in ABO3 they add up to 2"
            rows.say_at(at, "error", message, name)
            amounts = None
        is_faulty[at] = amounts is None
        texts[at] = "" if amounts is None else write_composition(amounts)
    rows.explain(is_faulty, name)
    rows.put(texts != "", name, texts, "derived", "from the columns of elements and amounts")


def _respell(rows: Rows, name: str, field: Field) -> None:
    """Put each typed composition in its stored spelling, and move a support to its own field."""
    supports = rows[field.support_in] if field.support_in else np.full(len(rows), "", dtype=object)
    is_faulty = rows.nowhere()
    for (typed, support), indices in grouped(list(zip(rows[name], supports, strict=True))).items():
        if not typed:
            continue
        try:
            stored = as_stored(field, typed, support)
        except CatalitError as error:
            for at in indices:
                rows.say_at(at, "error", f"{name} {error}", name)
            is_faulty[indices] = True
            continue
        rows[name][indices] = stored.text
        steps = [Step(name, "assumed", assumption) for assumption in stored.assumptions]
        if typed != stored.text and not lists_amounts(typed):
            steps.append(Step(name, "converted", f'"{typed}" is {stored.text}'))
        if field.support_in and stored.support and not support:
            supports[indices] = stored.support
            steps.append(Step(field.support_in, "derived", f'from "{typed}"'))
        rows.add_steps(indices, steps)
    rows.clear(is_faulty, name)


def _settle_total(rows: Rows, name: str, total_in: str) -> None:
    """Derive the field `total_in` as the sum of a composition's amounts, or check it against that."""
    totals = np.full(len(rows), np.nan)
    for text, indices in grouped(rows[name]).items():
        totals[indices] = sum(read_composition(text).values()) if text else np.nan
    given = rows[total_in]
    rows.say(
        disagree(given, totals),
        "error",
        lambda at: (
            f"{total_in} is {given[at]:g}, and {name} adds up to {totals[at]:g}; "
            "correct one, or leave it empty"
        ),
        total_in,
        "contradictory",
    )
    rows.put(rows.lacks(total_in) & ~np.isnan(totals), total_in, totals, "derived", f"the sum of {name}")
    rows.explain(rows.is_explained(name) & ~rows.has(total_in), total_in)


def _check_tolerance(rows: Rows, name: str) -> None:
    """Derive each perovskite's tolerance factor, and flag one outside the stable range."""
    factors = np.full(len(rows), np.nan)
    for text, indices in grouped(rows[name]).items():
        factors[indices] = round(read_perovskite(text).tolerance_factor, 3) if text else np.nan
    if TOLERANCE in rows.study.fields:
        rows.put(rows.has(name), TOLERANCE, factors, "derived", "from Shannon's radii")
    rows.say(
        (factors < LEAST_STABLE_FACTOR) | (factors > GREATEST_STABLE_FACTOR),
        "warning",
        lambda at: (
            f"the tolerance factor is {factors[at]}, outside {LEAST_STABLE_FACTOR} to "
            f"{GREATEST_STABLE_FACTOR}, so this may not be a perovskite"
        ),
        name,
    )
