"""How predictions move with one input or two."""

from itertools import combinations, product

import numpy as np
import pandas as pd

from pipelines.columns import Columns, blanked, length, take
from pipelines.model.model import Model
from schemas.expressions import evaluate, names_in
from schemas.study import Study


def predicted(model: Model, rows: Columns) -> Columns:
    return model.forecast(rows, model.adapt(None)).values()


def grid_of(values: np.ndarray, steps: int) -> np.ndarray:
    """Over the middle 96% of some values, on a log scale if that spans more than a factor of 20."""
    ends = np.nanquantile(values, [0.02, 0.98])
    low, high = ends if ends[0] < ends[1] else (np.nanmin(values), np.nanmax(values))
    return (np.geomspace if 0 < 20 * low < high else np.linspace)(low, high, steps)


def _over(study: Study, rows: Columns, grids: Columns) -> Columns:
    """Every row at every point of the grids. Inputs that fix one another stay consistent."""
    points = np.array(list(product(*grids.values())))
    moved = take(rows, np.tile(np.arange(length(rows)), len(points)))
    moved |= {name: np.repeat(points[:, place], length(rows)) for place, name in enumerate(grids)}
    for name in study.inputs:
        sources = names_in(formula) if (formula := study.fields[name].formula) else frozenset()
        if name in grids:
            for source in (source for source in sources - grids.keys() if not study.fields[source].required):
                moved = blanked(moved, source)
        elif formula and sources & grids.keys():
            moved[name] = np.where(np.isfinite(value := evaluate(formula, moved)), value, moved[name])
    return moved


def partial_dependence(model: Model, rows: Columns, grids: Columns) -> Columns:
    """The mean prediction for these rows at each point of the grids, with one axis for each."""
    shape = (*map(len, grids.values()), length(rows))
    return {
        name: values.reshape(shape).mean(axis=-1)
        for name, values in predicted(model, _over(model.study, rows, grids)).items()
    }


def response_curve(model: Model, row: Columns, name: str, grid: np.ndarray) -> Columns:
    """One row's prediction and interval as one input moves."""
    return model.table(model.forecast(_over(model.study, row, {name: grid}), model.adapt(None)))


def interactions(model: Model, rows: Columns, names: list[str]) -> dict[str, pd.DataFrame]:
    """For each pair of inputs, how far the effect of changing both is from the sum of changing each.

    It is half the root mean square of that difference, over changes to the values of another of the rows.
    """
    donors = take(rows, np.random.default_rng(0).permutation(length(rows)))
    changes = [(), *combinations(names, 1), *combinations(names, 2)]
    said = {change: predicted(model, rows | {name: donors[name] for name in change}) for change in changes}
    tables = {target: pd.DataFrame(np.nan, index=names, columns=names) for target in said[()]}
    for (target, table), (one, other) in product(tables.items(), combinations(names, 2)):
        both, first, second, neither = (
            said[change][target] for change in ((one, other), (one,), (other,), ())
        )
        table.loc[other, one] = np.sqrt(np.mean((both - first - second + neither) ** 2)) / 2
    return tables


def conditional_table(records: Columns, names: list[str], target: str) -> pd.DataFrame:
    """The mean measured target, where each of two inputs is low or high. It rests on no model."""
    table = pd.DataFrame({name: records[name] for name in (*names, target)}).dropna()
    sides = []
    for name in names:
        cut = min(table[name].median(), table[name][table[name] < table[name].max()].max())
        sides.append(np.where(table[name] <= cut, f"≤ {cut:.4g}", f"> {cut:.4g}"))
    return table.groupby(sides)[target].agg(["count", "mean"]).sort_index(ascending=False)
