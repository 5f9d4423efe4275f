"""Figures of one simulation, and of a sweep."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pipelines.reports.canvas import BLUE, ORANGE, Plot, name_rows, panels
from pipelines.simulation.kinetics.outcome import Outcome

MOST_SPECIES = 8


def run_plots(outcome: Outcome) -> Iterator[Plot]:
    densities = outcome.densities.rename(index=lambda seconds: 1e3 * seconds)
    names, size = densities.columns, densities.max().sort_values(ascending=False)
    charged = names[names.str.contains(r"[-+]$|^[eE]$")]
    adsorbed_or_excited = names[names.str.contains(r"\((?!S\))|^S$")].difference(charged)
    kinds = {
        "Neutral": names.difference(charged.union(adsorbed_or_excited)),
        "Excited and adsorbed": adsorbed_or_excited,
        "Charged": charged,
    }
    figure, row = panels(3, 12, 4.4)
    for axes, (title, kind) in zip(row, kinds.items(), strict=True):
        shown = size[size.index.isin(kind) & (size > 0)].index[:MOST_SPECIES]
        for name in shown:
            axes.plot(densities[name].where(densities[name] > 0), label=name, linewidth=0.9)
        axes.set(title=title, xlabel="Time (ms)", ylabel="Density (1/cm³)")
        if len(shown):
            axes.set(yscale="log", ylim=(size[shown].min() / 1e3, size[shown].max() * 3))
            axes.yaxis.set_major_formatter("{x:.0e}")
            axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=3, fontsize=8)
        if title != "Neutral" and outcome.deposited_ev_cm3 is not None:  # they come and go with each pulse
            axes.set(
                xlim=(0.95 * densities.index[-1], densities.index[-1]), title=f"{title}, in the last pulses"
            )
    yield Plot("densities", "The most abundant species of each kind.", figure)

    figure, (axes,) = panels()
    course = outcome.at(outcome.densities.index.to_numpy())
    for name, label in (("co2_conversion_pct", "CO₂"), ("ch4_conversion_pct", "CH₄")):
        if course[name].notna().any():
            axes.plot(course["time_ms"], course[name], label=label)
    axes.set(xlabel="Time (ms)", ylabel="Conversion (%)")
    if axes.lines:
        axes.legend()
    yield Plot("conversions", "Conversion over time.", figure)
    if outcome.losses_ev_cm3.any():
        yield _shares("energy-losses", loss_shares(outcome), "Share of the electrons' energy (%)")
    if outcome.to_co_cm3.any():
        yield _shares("pathways", co_shares(outcome), "CO made or used (% of all that is made)")


def loss_shares(outcome: Outcome) -> pd.Series:
    return 100 * outcome.losses_ev_cm3.sort_values(ascending=False) / outcome.losses_ev_cm3.sum()


def co_shares(outcome: Outcome) -> pd.Series:
    made = outcome.to_co_cm3[outcome.to_co_cm3 != 0]
    return 100 * made.sort_values(ascending=False, key=np.abs) / made[made > 0].sum()


def _shares(name: str, shares: pd.Series, label: str) -> Plot:
    figure, (axes,) = panels()
    shares = shares[:10]
    axes.bar_label(
        axes.barh(range(len(shares)), shares, color=np.where(shares > 0, BLUE, ORANGE)), fmt="%.1f", padding=2
    )
    name_rows(axes, shares.index)
    axes.set_xlabel(label)
    axes.margins(x=0.12)
    return Plot(name, label, figure)


def sweep_plot(rows: pd.DataFrame) -> Plot:
    last = rows[rows["time_ms"] == rows["time_ms"].max()]
    figure, pair = panels(2, 9, 3.8)
    titles = {"co_density_cm3": "CO density (1/cm³)", "co_efficiency": "CO generation efficiency (× 10⁶)"}
    for axes, (name, title) in zip(pair, titles.items(), strict=True):
        dots = axes.scatter(last["field_td"], last["co2_feed_pct"], 150, last[name], marker="s")
        failed = last[last[name].isna()]
        axes.scatter(failed["field_td"], failed["co2_feed_pct"], marker="x", color=ORANGE)
        figure.colorbar(dots, label=title, format="%.3g")
        axes.set(
            xlabel="Reduced field (Td)",
            ylabel="CO₂ in the feed (%)",
            title=f"At {last['time_ms'].max():g} ms",
        )
    return Plot("sweep", "A cross marks a condition that did not converge.", figure)
