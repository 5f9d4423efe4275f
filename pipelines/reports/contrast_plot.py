"""The figure of which supports, promoters, elements and other levels go with a higher target."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.axes import Axes

from pipelines.explanation.contrasts import FEWEST_GROUPS, Contrast, contrasts, factors_of
from pipelines.reports.canvas import BLUE, GREY, ORANGE, Plot, label_rows, panel, shortened, wrapped
from schemas.study import Study

MOST_LEVELS = 20  # of one factor
MOST_ROWS = 48  # which the factors share


def contrast_plots(study: Study, records: pd.DataFrame, target: str, grouped_by: str) -> Iterator[Plot]:
    """One figure of the records that may be shown, or none if too few of them compare any level."""
    estimated = ((factor.label, contrasts(study, records, factor, target)) for factor in factors_of(study))
    by_factor = [(label, of_factor) for label, of_factor in estimated if of_factor]
    if not by_factor:
        return
    most = min(MOST_LEVELS, max(MOST_ROWS // len(by_factor), 1))
    labels: list[str] = []
    headings = []
    by_row: dict[int, Contrast] = {}
    for label, of_factor in by_factor:
        headings.append(len(labels))
        labels.append(label)
        for contrast in sorted(of_factor[:most], key=lambda contrast: -contrast.effect):
            by_row[len(labels)] = contrast
            labels.append(f"{shortened(contrast.level, 28)} ({contrast.groups})")

    figure, axes = panel(height=1.1 + 0.18 * len(labels))
    _draw(axes, by_row)
    label_rows(axes, labels)
    axes.tick_params("y", length=0)
    tick_labels = axes.get_yticklabels()
    for row in headings:
        tick_labels[row].set_fontweight("bold")
    axes.set_xlabel(wrapped(f"Difference that it makes to {study.fields[target].title}", 60))
    axes.set_title(f"With 90% intervals. In brackets, the number of {grouped_by}", size="medium")

    origin = "simulated" if study.simulated else "measured"
    caption = (
        f"What helps, in the {origin} values themselves: each level or element against the others that the "
        f"same source tested at equal conditions. It takes {FEWEST_GROUPS} {grouped_by} to be shown. The "
        f"intervals come from leaving out each of the {grouped_by} in turn, and "
        "those in colour exclude zero, as one in ten would by chance. Whatever else changed with a level "
        "counts towards it."
    )
    if left_out := sum(len(of_factor[most:]) for _, of_factor in by_factor):
        caption += f" {left_out} that were tested less often are left out."
    yield Plot(f"{target}-levels", caption, figure)


def _draw(axes: Axes, by_row: dict[int, Contrast]) -> None:
    table = pd.DataFrame(by_row.values(), index=list(by_row))
    colours = [BLUE if each.low > 0 else ORANGE if each.high < 0 else GREY for each in by_row.values()]
    axes.axvline(0, color="black", linewidth=0.8)
    axes.hlines(table.index, table["low"], table["high"], colors=colours, linewidth=1.6)
    axes.scatter(table["effect"], table.index, s=22, c=colours, zorder=3)
    axes.grid(axis="y", color="#eef0f3")
    axes.set_axisbelow(True)
