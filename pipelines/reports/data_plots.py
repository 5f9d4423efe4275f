"""Figures of the records, and of the scores on held-out groups."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pipelines.model.card import Importance, Scores
from pipelines.reports.canvas import BLUE, GREY, ORANGE, Plot, log_if_wide, name_rows, panels
from schemas.study import Study

MOST_PAPERS = 15


def data_plots(study: Study, records: pd.DataFrame) -> Iterator[Plot]:
    """Of the training records that may be shown."""
    if records.empty:
        return
    counts = records["paper"].value_counts()
    figure, (axes,) = panels(width=7.5, height=1 + 0.22 * min(len(counts), MOST_PAPERS))
    axes.barh(range(len(counts[:MOST_PAPERS])), counts[:MOST_PAPERS], color=BLUE)
    name_rows(axes, counts.index[:MOST_PAPERS])
    axes.set_xlabel("Records")
    rest = (
        f" The other {len(counts) - MOST_PAPERS} hold {counts[MOST_PAPERS:].sum()}."
        if len(counts) > MOST_PAPERS
        else ""
    )
    yield Plot("papers", f"The sources with the most training records.{rest}", figure)
    if study.physics:
        figure, pair = panels(2, width=7.5, height=3.2)
        for axes, target in zip(pair, study.targets, strict=True):
            for lab, part in records.groupby("lab"):
                axes.scatter(part["sei_kj_l"], part[target], s=14, alpha=0.8, label=str(lab)[:30])
            axes.set(xlabel=study.fields["sei_kj_l"].title, ylabel=study.fields[target].title)
            log_if_wide(axes, records["sei_kj_l"].dropna())
        if records["lab"].nunique() <= 6:
            pair[0].legend()
        yield Plot(
            "against-sei", "Conversion and efficiency against the energy input, coloured by lab.", figure
        )


def parity(study: Study, target: str, lines: pd.DataFrame, groups: str) -> Plot:
    figure, (axes,) = panels(width=4.4, height=4.2)
    inside, many = lines["measured"].between(lines["low"], lines["high"]), len(lines) > 600
    for rows, colour, label in ((inside, BLUE, "within its 90% interval"), (~inside, ORANGE, "beyond it")):
        part = lines[rows]
        axes.scatter(
            part["measured"],
            part["predicted"],
            5 if many else 14,
            colour,
            alpha=0.4 if many else 0.8,
            linewidths=0,
            label=label,
            rasterized=many,
        )
    ends = np.array(
        [lines[["measured", "predicted"]].min(axis=None), lines[["measured", "predicted"]].max(axis=None)]
    )
    axes.plot(ends, ends, color=GREY, linewidth=1)
    axes.set(
        xlabel=f"{'Simulated' if study.simulated else 'Measured'} {study.fields[target].title}",
        ylabel=f"Predicted {study.fields[target].title}",
    )
    axes.legend(loc="upper left", markerscale=2 if many else 1)
    return Plot(
        f"{target}-parity",
        f"Each record, predicted by a model that saw none of its group ({groups}).",
        figure,
    )


def own_runs(study: Study, target: str, scores: Scores) -> Plot:
    figure, (axes,) = panels(width=4.4, height=4.2)
    for entrant, label in (
        ("model", "the model"),
        ("mean", "the mean of the runs (with none, of all records)"),
    ):
        curve = getattr(scores, entrant)[target].own_runs
        axes.plot(list(map(int, curve)), [row.rmse for row in curve.values()], "o-", label=label)
    axes.set(xlabel="Own runs shown", ylabel=f"RMSE of {study.fields[target].title}", ylim=(0, None))
    axes.set_xticks(list(map(int, curve)))
    axes.legend()
    return Plot(
        f"{target}-own-runs", "The error in a held-out group, once some of its runs are shown.", figure
    )


def importance(study: Study, target: str, found: Importance) -> Plot:
    table = pd.DataFrame(found.by_fold, dtype=float)
    table = table[table.mean().sort_values(ascending=False).index[:12]]
    figure, (axes,) = panels(height=1 + 0.26 * table.shape[1])
    axes.barh(range(table.shape[1]), table.mean(), color=BLUE, alpha=0.5)
    axes.plot(table.T.to_numpy(), range(table.shape[1]), ".", color="black", markersize=4)
    name_rows(axes, (study.fields[name].title for name in table))
    axes.set_xlabel("Fall in held-out R² when shuffled")
    stable = found.stability
    alike = (
        ""
        if stable is None
        else f" The folds rank the inputs with a mean Spearman correlation of {stable:.2f}."
    )
    return Plot(
        f"{target}-permutation", f"Permutation importance, with one dot for each fold.{alike}", figure
    )


def front(study: Study, table: pd.DataFrame, objectives: list[str]) -> Plot:
    figure, (axes,) = panels(width=5.5, height=4.2)
    x, y = objectives
    bars = {
        side: np.abs(table[[f"{name}_low", f"{name}_high"]].to_numpy().T - table[name].to_numpy())
        for side, name in (("xerr", x), ("yerr", y))
        if f"{name}_low" in table
    }
    axes.errorbar(
        table[x], table[y], **bars, fmt="o-", ecolor="#c9d6e2", label="predicted, with 90% intervals"
    )
    axes.set(xlabel=study.title_of(x), ylabel=study.title_of(y), title="Pareto front")
    axes.legend()
    return Plot("front", "The conditions that no other candidate beats in both.", figure)
