"""Which levels of a category, and which elements, go with a higher target. It rests on no model.

Only records of one source at equal conditions are compared, so that neither a lab's offset nor its choice of
temperature is laid to a catalyst. With x = 1 for a record that has the level, and with x̃ and ỹ taken from
their means in each such comparison, the level's effect is the within (fixed-effects) estimator

    β = Σ w x̃ ỹ / Σ w x̃²,    w = 1 / the number of compared records in the record's group.

Its standard error is the jackknife's over the G groups whose records inform it, each left out in turn:

    SE² = (G − 1) / G · Σ (β₋g − β)²

The 90% interval is Student-t, with one degree of freedom fewer than the groups that tested the level.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from pipelines.features.compositions import mole_fractions
from pipelines.groups import combinations_of, setting_columns
from schemas.chemistry.elements import ELEMENTS
from schemas.records import groups
from schemas.study import Study

FEWEST_GROUPS = 3  # that tested a level, for it to have an interval
EMPTY_SLOT = "none"


class Contrast(NamedTuple):
    """The measured target with a level, less that without it, in the target's unit."""

    level: str
    effect: float
    low: float  # the ends of its 90% interval
    high: float
    groups: int  # that tested the level beside another


class Factor(NamedTuple):
    """A category, a pool of them, or the elements of a composition."""

    label: str
    inputs: list[str]


def factors_of(study: Study) -> list[Factor]:
    slots: dict[str, list[str]] = {}
    for name in study.inputs:
        field = study.fields[name]
        if field.type != "number":
            slots.setdefault(field.pool or name, []).append(name)
    return [
        Factor(
            study.fields[names[0]].label if len(names) == 1 else pool.replace("_", " ").capitalize(), names
        )
        for pool, names in slots.items()
    ]


def contrasts(study: Study, records: pd.DataFrame, factor: Factor, target: str) -> list[Contrast]:
    """Those of a factor's levels that enough groups tested, the most often tested first."""
    records = records[records[target].notna() & records[factor.inputs].notna().any(axis=1)]
    held_equal = [name for name in setting_columns(study) if name not in factor.inputs]
    comparison = combinations_of(records, held_equal)
    is_compared = np.bincount(comparison)[comparison] > 1
    records = records[is_compared]
    if records.empty:
        return []
    has_level = _indicators(study, records, factor)
    estimates = _estimates(
        has_level, records[target].astype(float), comparison[is_compared], groups(study, records)
    )
    return sorted(estimates, key=lambda contrast: -contrast.groups)


def _indicators(study: Study, records: pd.DataFrame, factor: Factor) -> pd.DataFrame:
    """(records, levels), 1 where a record has the level or the element."""
    cells = records[factor.inputs].astype("str").fillna("").to_numpy(dtype=object)
    if study.fields[factor.inputs[0]].type == "composition":
        codes, compositions = pd.factorize(cells[:, 0])
        has_element = pd.DataFrame(mole_fractions(compositions)[codes] > 0, records.index, list(ELEMENTS))
        return has_element.loc[:, has_element.any()].astype(float)
    levels = set(cells.flat) - {""}
    if len(factor.inputs) > 1:
        levels.discard(EMPTY_SLOT)
    has_level = {level: (cells == level).any(axis=1) for level in sorted(levels)}
    return pd.DataFrame(has_level, records.index, dtype=float)


def _estimates(
    has_level: pd.DataFrame, measured: pd.Series, comparison: np.ndarray, group: np.ndarray
) -> Iterator[Contrast]:
    """The module's equations. `comparison` and `group` label each record."""
    x = has_level - has_level.groupby(comparison).transform("mean")
    y = measured - measured.groupby(comparison).transform("mean")
    products = x.mul(y, axis=0).groupby(group).mean()  # (groups, levels); the mean applies w
    squares = (x**2).groupby(group).mean()
    tested_by = (x > 0).groupby(group).any().sum()
    for level in tested_by.index[tested_by >= FEWEST_GROUPS]:
        informs = squares[level] > 0
        product = products[level][informs].to_numpy()
        square = squares[level][informs].to_numpy()
        effect = product.sum() / square.sum()
        without_each = (product.sum() - product) / (square.sum() - square)
        standard_error = np.sqrt((len(square) - 1) * np.mean((without_each - effect) ** 2))
        half_width = stdtrit(tested_by[level] - 1, 0.95) * standard_error
        yield Contrast(level, effect, effect - half_width, effect + half_width, int(tested_by[level]))
