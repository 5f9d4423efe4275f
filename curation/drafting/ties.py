"""Conditions that other inputs fix, such as SEI beside power and flow. `suggest` must not set them apart."""

from collections.abc import Iterator, Mapping
from itertools import permutations

import numpy as np

from curation.drafting.guess import CONDITIONS, Guess
from curation.drafting.vocabulary import species_in

# Only factors between units: any other would give away a setting of the sheet, such as the catalyst's mass.
_UNIT_FACTORS = (1, 60, 0.06, 60_000, 100, 1000, 0.001)
TOLERANCE = 0.01
FEWEST_SETTINGS = 4
MOST_CONDITIONS = 20


def _ratios(name: str, values: Mapping[str, np.ndarray]) -> Iterator[tuple[str, set[str]]]:
    """Each formula of the form k · a / b that gives these values, with the fields that it uses."""
    for above, below in permutations([other for other in values if other != name], 2):
        with np.errstate(all="ignore"):
            factors = values[name] * values[below] / values[above]
        for factor in _UNIT_FACTORS:
            if np.allclose(factors, factor, rtol=TOLERANCE, atol=0):
                scale = "" if factor == 1 else f"{factor:g} * "
                yield f"{scale}{above} / {below}", {above, below}


def _remainder(shares: Mapping[str, np.ndarray]) -> dict[str, str]:
    """For the shares of a feed that add up to the whole: the largest, as what the others leave."""
    if len(shares) < 2:
        return {}
    *others, largest = sorted(shares, key=lambda name: shares[name].min())
    total = np.sum(list(shares.values()), axis=0)
    wholes = [whole for whole in (1, 100) if np.allclose(total, whole, rtol=1e-6)]
    return {largest: " - ".join([str(wholes[0]), *others])} if wholes else {}


def find_ties(fields: Mapping[str, Guess]) -> dict[str, str]:
    """A formula for each condition that follows from others on every row, by the name of its field."""
    varied = {
        name: guess.column
        for name, guess in fields.items()
        if guess.role == "input" and guess.kind == CONDITIONS and np.isfinite(guess.column.numbers).all()
        if np.ptp(guess.column.numbers) > 0
    }
    values = {name: column.numbers for name, column in list(varied.items())[:MOST_CONDITIONS]}
    shares = {
        name: values[name]
        for name in values
        if ("%" in varied[name].unit or not varied[name].unit)
        and (len(species_in(varied[name])) == 1 or {"ar", "he"} & set(name.split("_")))
    }
    ties = _remainder(shares)
    used = set(shares) if ties else set()
    # A computed column has more distinct values than the settings that it comes from.
    for name in sorted(reversed(values), key=lambda name: -len(varied[name].names)):
        if name in used or len(varied[name].names) < FEWEST_SETTINGS:
            continue
        free = {other: values[other] for other in values if other not in ties}
        if tie := next(_ratios(name, free), None):
            ties[name], sources = tie
            used |= sources
    return ties
