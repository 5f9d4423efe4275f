"""Figures of SHAP values."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from pipelines.explanation.overview import Overview, bands_of
from pipelines.reports.canvas import BLUE, GREY, ORANGE, Plot, log_if_wide, name_rows, panels, wrapped
from schemas.study import Study

MOST_PLAYERS = 12


def shap_plots(view: Overview, target: str) -> Iterator[Plot]:
    title, table = view.model.study.fields[target].title, view.shap(target)
    table = table.loc[:, table.any() | (table.columns == table.columns[0])].iloc[:, :MOST_PLAYERS]
    lines = view.lines[view.lines["target"] == target]
    yield _bar(view, target, table)
    if not view.detailed:
        return
    lines = lines[lines["player"].isin(table.columns)].assign(
        number=lambda part: pd.to_numeric(part["value"], errors="coerce")
    )
    yield _beeswarm(target, title, lines[lines["row"].isin(view.sample)], list(table))
    numeric = [name for name in table if lines.loc[lines["player"] == name, "number"].nunique() > 1][:4]
    if numeric:
        yield _dependence(target, title, lines, numeric)
    yield _decision(view, target, title, list(table)[:8])
    best = view.lines[(view.lines["target"] == target) & (view.lines["row"] == view.sample[-1])]
    yield waterfall(
        view.model.study,
        best,
        f"{target}-waterfall",
        "One prediction, for a record near the top of the range.",
    )


def _bar(view: Overview, target: str, table: pd.DataFrame) -> Plot:
    figure, (axes,) = panels(height=1 + 0.26 * table.shape[1])
    sizes, noise = table.abs(), view.shap(target, column="shap_error")[table.columns].mean().max()
    axes.barh(range(table.shape[1]), sizes.mean(), xerr=sizes.sem().fillna(0), color=BLUE, ecolor=GREY)
    name_rows(axes, table)
    axes.set_xlabel(f"Mean absolute effect on {view.model.study.fields[target].title}")
    shares = ", ".join(f"{kind} {share:.0f}%" for kind, share in view.shares(target).items())
    how = (
        f"Single values are sampled, with a standard error of up to about {noise:.2g}."
        if noise
        else "The values are exact."
    )
    return Plot(
        f"{target}-bar",
        f"SHAP values of {len(table)} records, with the standard error of each mean. By kind of "
        f"input: {shares}. {how}",
        figure,
    )


def _beeswarm(target: str, title: str, lines: pd.DataFrame, players: list[str]) -> Plot:
    figure, (axes,) = panels(height=1 + 0.26 * len(players))
    height = lines["player"].map(players.index) + np.random.default_rng(0).uniform(-0.28, 0.28, len(lines))
    rank = lines.groupby("player")["number"].rank(pct=True)
    axes.scatter(lines["shap"][rank.isna()], height[rank.isna()], 9, GREY, linewidths=0)
    dots = axes.scatter(lines["shap"], height, 11, rank, cmap="plasma", vmin=0, vmax=1, linewidths=0)
    figure.colorbar(dots, label="The input's value", aspect=30).set_ticks([0, 1], labels=["low", "high"])
    axes.axvline(0, color=GREY, linewidth=0.8)
    name_rows(axes, players)
    axes.set_xlabel(f"Effect on {title}")
    return Plot(
        f"{target}-beeswarm", "One dot for each record. Grey ones are categories or unknown values.", figure
    )


def _dependence(target: str, title: str, lines: pd.DataFrame, players: list[str]) -> Plot:
    figure, row = panels(len(players), 1 + 2.1 * len(players), 2.8, sharey=True)
    for axes, player in zip(row, players, strict=True):
        part = lines[lines["player"] == player].dropna(subset="number")
        axes.scatter(part["number"], part["shap"], 10, BLUE, alpha=0.7, linewidths=0)
        axes.axhline(0, color=GREY, linewidth=0.8)
        axes.set_xlabel(wrapped(player))
        log_if_wide(axes, part["number"])
    row[0].set_ylabel(wrapped(f"Effect on {title}", 32))
    return Plot(
        f"{target}-dependence",
        "Each input's SHAP value against its own value. The scatter comes from other inputs.",
        figure,
    )


def _decision(view: Overview, target: str, title: str, players: list[str]) -> Plot:
    lines = view.lines[view.lines["target"] == target]
    steps = lines.pivot_table("shap", "row", "player", "sum", fill_value=0.0)
    steps = steps[players].assign(**{"all others": steps.drop(columns=players).sum(axis=1)})
    baseline, bands = lines["baseline"].iloc[0], bands_of(view.model, view.records, target)
    paths = (
        baseline
        + np.cumsum(np.column_stack([steps.to_numpy(), np.zeros(len(steps))])[:, ::-1], axis=1)[:, ::-1]
    )
    figure, row = panels(len(bands), 2.4 + 1.8 * len(bands), 3.6, sharex=True, sharey=True)
    for axes, (band, inside) in zip(row, bands.items(), strict=True):
        axes.plot(
            paths[inside[steps.index]].T,
            np.arange(paths.shape[1]) - 0.5,
            color=BLUE,
            alpha=0.45,
            linewidth=0.9,
        )
        axes.axvline(baseline, color=GREY, linewidth=0.8)
        axes.set_title(f"recorded {band}", size=9)
    name_rows(row[0], steps)
    figure.supxlabel(f"Predicted {title}", size=9)
    return Plot(
        f"{target}-decision",
        "How predictions build up from the baseline, bottom to top, by band of the recorded value.",
        figure,
    )


def waterfall(study: Study, lines: pd.DataFrame, name: str, caption: str = "") -> Plot:
    """Of one target's rows of `Explanation.table`."""
    first, lines = lines.iloc[0], lines[lines["shap"] != 0]
    shown, rest = lines[:MOST_PLAYERS], lines[MOST_PLAYERS:]
    labels = [*(_said(study, row) for row in shown.itertuples()), *["all others"][: len(rest)]]
    steps = np.array([*shown["shap"], *[rest["shap"].sum()][: len(rest)]])
    figure, (axes,) = panels(height=1.3 + 0.28 * len(steps))
    bars = axes.barh(
        range(len(steps)),
        steps,
        left=first["prediction"] - steps.cumsum(),
        color=np.where(steps > 0, ORANGE, BLUE),
    )
    axes.bar_label(bars, [f"{step:+.3g}" for step in steps], padding=2, size=8)
    for end, style in (("baseline", ":"), ("prediction", "-")):
        axes.axvline(
            first[end], color=GREY, linestyle=style, linewidth=0.9, label=f"{end} {first[end]:.3g}", zorder=0
        )
    axes.use_sticky_edges = False
    axes.margins(x=0.18)
    name_rows(axes, labels)
    axes.set_xlabel(study.fields[first["target"]].title)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    return Plot(name, caption, figure)


def _said(study: Study, row: Any) -> str:
    field = study.fields[row.input]
    if isinstance(row.element, str):
        return f"{row.element}: {row.value:.3g} mol%"
    value = (
        "unknown"
        if pd.isna(row.value)
        else row.value
        if isinstance(row.value, str)
        else f"{row.value:.4g} {field.unit}"
    )
    return f"{field.label}: {value}".strip()
