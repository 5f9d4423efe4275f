"""Figures of one simulation, and of a sweep."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from pipelines.reports.canvas import BLUE, ORANGE, Plot, label_rows, panel, panels
from pipelines.simulation.kinetics.outcome import Outcome

MOST_SPECIES = 8  # of each kind
MOST_SHARES = 10
NEUTRAL = "Neutral"
EXCITED = "Excited and adsorbed"
CHARGED = "Charged"
_CHARGED_NAME = re.compile(r"[-+]$|^[eE]$")
_EXCITED_NAME = re.compile(r"\((?!S\))|^S$")  # CH2(S) is the radical singlet methylene, and S a free site


def run_plots(outcome: Outcome) -> Iterator[Plot]:
    yield _densities(outcome)
    yield _conversions(outcome)
    if outcome.losses_ev_cm3.any():
        yield _shares("energy-losses", outcome.loss_shares_pct, "Share of the electrons' energy (%)")
    if outcome.to_co_cm3.any():
        yield _shares("pathways", outcome.co_shares_pct, "CO made or used (% of all that is made)")


def _kind_of(species: str) -> str:
    """By its name, which is all that an imported run gives."""
    if _CHARGED_NAME.search(species):
        return CHARGED
    return EXCITED if _EXCITED_NAME.search(species) else NEUTRAL


def _densities(outcome: Outcome) -> Plot:
    densities = outcome.densities.set_axis(1e3 * outcome.times_s)
    end_ms = densities.index[-1]
    peaks = densities.max().sort_values(ascending=False)
    is_pulsed = outcome.deposited_ev_cm3 is not None
    figure, row = panels(3, width=12, height=4.4)
    for axes, kind in zip(row, (NEUTRAL, EXCITED, CHARGED), strict=True):
        present = [name for name, peak in peaks.items() if peak > 0 and _kind_of(name) == kind]
        axes.set(title=kind, xlabel="Time (ms)", ylabel="Density (1/cm³)")
        if present:
            _draw_densities(axes, densities[present[:MOST_SPECIES]])
        if is_pulsed and kind != NEUTRAL:  # they come and go with each pulse
            axes.set(xlim=(0.95 * end_ms, end_ms), title=f"{kind}, in the last pulses")
    return Plot("densities", "The most abundant species of each kind.", figure)


def _draw_densities(axes: Axes, densities: pd.DataFrame) -> None:
    for name, density in densities.items():
        axes.plot(density.where(density > 0), label=name, linewidth=0.9)
    peaks = densities.max()
    axes.set(yscale="log", ylim=(peaks.min() / 1e3, peaks.max() * 3))
    axes.yaxis.set_major_formatter("{x:.0e}")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=3, fontsize=8)


def _conversions(outcome: Outcome) -> Plot:
    course = outcome.at(outcome.times_s)
    figure, axes = panel()
    for column, gas in {"co2_conversion_pct": "CO₂", "ch4_conversion_pct": "CH₄"}.items():
        if course[column].notna().any():
            axes.plot(course["time_ms"], course[column], label=gas)
    axes.set(xlabel="Time (ms)", ylabel="Conversion (%)")
    if axes.lines:
        axes.legend()
    return Plot("conversions", "Conversion over time.", figure)


def _shares(name: str, shares_pct: pd.Series, label: str) -> Plot:
    largest = shares_pct[:MOST_SHARES]
    figure, axes = panel()
    bars = axes.barh(range(len(largest)), largest, color=np.where(largest > 0, BLUE, ORANGE))
    axes.bar_label(bars, fmt="%.1f", padding=2)
    label_rows(axes, largest.index)
    axes.set_xlabel(label)
    axes.margins(x=0.12)
    return Plot(name, label, figure)


def sweep_plot(rows: pd.DataFrame) -> Plot:
    """The CO density and efficiency at the last time of a sweep's table, over its fields and feeds."""
    end_ms = rows["time_ms"].max()
    final = rows[rows["time_ms"] == end_ms]
    titles = {"co_density_cm3": "CO density (1/cm³)", "co_efficiency": "CO generation efficiency (× 10⁶)"}
    figure, row = panels(len(titles), width=9, height=3.8)
    for axes, (column, title) in zip(row, titles.items(), strict=True):
        squares = axes.scatter(final["field_td"], final["co2_feed_pct"], s=150, c=final[column], marker="s")
        figure.colorbar(squares, label=title, format="%.3g")
        failed = final[final[column].isna()]
        axes.scatter(failed["field_td"], failed["co2_feed_pct"], marker="x", color=ORANGE)
        axes.set(xlabel="Reduced field (Td)", ylabel="CO₂ in the feed (%)", title=f"At {end_ms:g} ms")
    return Plot("sweep", "A cross marks a condition that did not converge.", figure)
