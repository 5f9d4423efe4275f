"""Figures of how predictions move with the leading inputs."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

from pipelines.columns import Columns
from pipelines.explanation import effects
from pipelines.explanation.overview import Overview
from pipelines.reports.canvas import BLUE, Plot, log_if_wide, name_rows, panels, wrapped


class EffectPlots:
    """Each prediction gives every target, so what one target's figure computes serves the next."""

    def __init__(self, view: Overview) -> None:
        self.view, self.fields = view, view.model.study.fields
        self._dependence = cache(self._partial_dependence)
        self._interactions = cache(lambda names: effects.interactions(view.model, view.rows(60), list(names)))

    def _partial_dependence(self, names: tuple[str, ...], steps: int) -> Columns:
        grids = {name: self.view.grid(name, steps) for name in names}
        return effects.partial_dependence(self.view.model, self.view.rows(24), grids)

    def of(self, target: str) -> Iterator[Plot]:
        numeric, leading = self.view.leading(target), self.view.leading(target, numeric=False)
        if numeric:
            yield self._curves(target, numeric, responses=False)
            yield self._curves(target, numeric, responses=True)
        if len(numeric) > 1:
            yield self._surface(target, numeric[:2])
        if len(leading) > 1:
            yield self._pairs(target, self._interactions(tuple(leading))[target].iloc[1:, :-1])

    def _curves(self, target: str, names: list[str], responses: bool) -> Plot:
        figure, row = panels(len(names), 1 + 2.1 * len(names), 2.8, sharey=True)
        for axes, name in zip(row, names, strict=True):
            grid = self.view.grid(name, 15)
            said = (
                effects.response_curve(self.view.model, self.view.typical, name, grid)
                if responses
                else self._dependence((name,), 15)
            )
            if responses:
                axes.fill_between(
                    grid, said[f"{target}_low"], said[f"{target}_high"], color=BLUE, alpha=0.15, linewidth=0
                )
            axes.plot(grid, said[target], color=BLUE)
            assumed = ", assumed" if name in self.view.model.card.assumed else ""
            axes.set_xlabel(wrapped(self.fields[name].title + assumed))
            log_if_wide(axes, grid)
        row[0].set_ylabel(wrapped(self.fields[target].title, 32))
        if responses:
            return Plot(
                f"{target}-response",
                "A typical experiment as one input moves, with the 90% interval for a new lab.",
                figure,
            )
        return Plot(
            f"{target}-partial-dependence",
            "Partial dependence: the mean prediction over records, as one input is set.",
            figure,
        )

    def _surface(self, target: str, names: list[str]) -> Plot:
        figure, (axes,) = panels(width=5, height=3.8)
        x, y = (self.view.grid(name, 9) for name in names)
        filled = axes.contourf(x, y, self._dependence(tuple(names), 9)[target].T, levels=12)
        figure.colorbar(filled, label=wrapped(self.fields[target].title, 40))
        axes.set(xlabel=self.fields[names[0]].title, ylabel=self.fields[names[1]].title)
        log_if_wide(axes, x)
        log_if_wide(axes, y, "y")
        return Plot(f"{target}-surface", "Partial dependence on the two leading numeric inputs.", figure)

    def _pairs(self, target: str, table: pd.DataFrame) -> Plot:
        figure, (axes,) = panels(width=6.2, height=3.8)
        axes.imshow(table, cmap="Blues", vmin=0, vmax=1.6 * np.nanmax(table) or 1, aspect="auto")
        for (row, column), value in np.ndenumerate(table):
            axes.text(
                column, row, "" if np.isnan(value) else f"{value:.3g}", ha="center", va="center", size=8
            )
        axes.set_xticks(
            range(table.shape[1]), [self.fields[name].label for name in table], rotation=25, ha="right"
        )
        name_rows(axes, (self.fields[name].label for name in table.index))
        axes.set_title(f"Interaction in {self.fields[target].title}", size=9)
        return Plot(
            f"{target}-interactions",
            "How far changing two inputs together differs from the sum of changing each.",
            figure,
        )
