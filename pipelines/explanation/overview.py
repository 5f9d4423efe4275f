"""The global view of a model: SHAP values of many records, and the effects of its leading inputs."""

from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd

from pipelines.columns import Columns, length
from pipelines.explanation import effects
from pipelines.explanation.shapley import explain_row, inputs_of, spread_of
from pipelines.model.model import Model, as_frame
from pipelines.parallel import in_threads

ROWS = 60
ROWS_PER_BAND = 6
BUDGET = 600  # predictions for each row
FEWEST_SHOWN = 5
LEADING = 4


@dataclass(frozen=True)
class Overview:
    model: Model
    records: Columns  # those that it draws on
    # Whether single records may be shown. If too few may, it draws on all of them, and shows only means.
    detailed: bool
    sample: np.ndarray  # places among the records, spread evenly over the first target
    lines: pd.DataFrame  # Explanation.table of the sample and of a few more in each band, with their `row`

    @classmethod
    def of(cls, model: Model, private: bool) -> Self:
        detailed = length(model.shown(private)) >= max(FEWEST_SHOWN, length(model.records) / 2)
        records = model.shown(private or not detailed)
        sample, lab = spread_of(model, records, ROWS), model.adapt(None)
        target = model.main_target
        bands = [np.flatnonzero(inside) for inside in bands_of(model, records, target).values()]
        rows = np.unique(
            [*sample, *(at for band in bands for at in band[:: max(len(band) // ROWS_PER_BAND, 1)])]
        )
        found = in_threads(
            [
                partial(explain_row, model, inputs_of(model, records, rows[[at]]), lab, BUDGET)
                for at in range(len(rows))
            ]
        )
        lines = pd.concat(as_frame(one.table()).assign(row=row) for row, one in zip(rows, found, strict=True))
        titles = lines["input"].map(lambda name: model.study.fields[name].title)
        by_element = lines["element"].notna() & detailed
        return cls(
            model,
            records,
            detailed,
            sample,
            lines.assign(player=titles.mask(by_element, lines["element"].astype("str") + " (mol%)")),
        )

    @property
    def targets(self) -> list[str]:
        return [name for name in self.model.targets if name in set(self.lines["target"])]

    def shap(self, target: str, by: str = "player", column: str = "shap") -> pd.DataFrame:
        """Record of the sample × player or input, the most important first. An absent element has 0."""
        lines = self.lines[(self.lines["target"] == target) & self.lines["row"].isin(self.sample)]
        table = lines.pivot_table("shap", "row", by, "sum", fill_value=0.0)
        order = table.abs().mean().sort_values(ascending=False, kind="stable").index
        return lines.pivot_table(column, "row", by, "sum", fill_value=0.0)[order]

    def shares(self, target: str) -> pd.Series:
        """Of the mean absolute SHAP value, in percent, by kind of input."""
        sizes = self.shap(target, "input").abs().mean()
        kinds = sizes.groupby(lambda name: self.model.study.fields[name].kind).sum()
        return 100 * kinds.sort_values(ascending=False) / (kinds.sum() or 1)

    def leading(self, target: str, numeric: bool = True) -> list[str]:
        """The most important inputs that vary."""
        names = [name for name in self.shap(target, "input") if pd.Series(self.records[name]).nunique() > 1]
        fields = self.model.study.fields
        return (
            [name for name in names if fields[name].type == "number"][:LEADING]
            if numeric
            else names[: LEADING + 2]
        )

    def grid(self, name: str, steps: int) -> np.ndarray:
        return effects.grid_of(self.records[name], steps)

    def rows(self, count: int) -> Columns:
        return inputs_of(self.model, self.records, spread_of(self.model, self.records, count))

    @cached_property
    def typical(self) -> Columns:
        """The inputs of the sample's most central record, or if none may be shown, the medians."""
        rows = self.rows(ROWS)
        x = self.model.encode(rows)
        row = inputs_of(
            self.model, rows, np.square(x - x.mean(axis=0)).sum(axis=1).argsort(kind="stable")[:1]
        )
        medians = pd.DataFrame(rows).median(numeric_only=True)
        return (
            row if self.detailed else row | {str(name): np.array([value]) for name, value in medians.items()}
        )


def bands_of(model: Model, records: Columns, target: str) -> dict[str, np.ndarray]:
    """Which records lie in each band of a target that has any: its declared bands, or else thirds."""
    values = records[target]
    edges = model.study.fields[target].bands or np.nanquantile(values, [1 / 3, 2 / 3])
    names = [
        f"up to {edges[0]:.3g}",
        *(f"{low:.3g} to {high:.3g}" for low, high in pairwise(edges)),
        f"above {edges[-1]:.3g}",
    ]
    places = np.where(np.isnan(values), -1, np.digitize(values, edges, right=True))
    return {name: places == place for place, name in enumerate(names) if (places == place).any()}
