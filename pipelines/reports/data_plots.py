"""Figures of the training records."""

from collections.abc import Iterator

import pandas as pd

from pipelines.reports.canvas import BLUE, Plot, label_rows, log_scale_if_wide, panel, panels, shortened
from schemas.study import Study

MOST_PAPERS = 15
MOST_LABS_NAMED = 6


def data_plots(study: Study, records: pd.DataFrame) -> Iterator[Plot]:
    """Of the training records that may be shown."""
    if records.empty:
        return
    yield _papers(records)
    if study.physics:
        yield _against_sei(study, records)


def _papers(records: pd.DataFrame) -> Plot:
    counts = records["paper"].value_counts()
    largest = counts[:MOST_PAPERS]
    others = counts[MOST_PAPERS:]
    figure, axes = panel(width=7.5, height=1 + 0.22 * len(largest))
    axes.barh(range(len(largest)), largest, color=BLUE)
    label_rows(axes, largest.index)
    axes.set_xlabel("Records")
    caption = "The sources with the most training records."
    if len(others):
        caption += f" The other {len(others)} hold {others.sum()}."
    return Plot("papers", caption, figure)


def _against_sei(study: Study, records: pd.DataFrame) -> Plot:
    figure, row = panels(2, width=7.5, height=3.2)
    for axes, target in zip(row, study.targets, strict=True):
        for lab, runs in records.groupby("lab"):
            axes.scatter(runs["sei_kj_l"], runs[target], s=14, alpha=0.8, label=shortened(str(lab), 30))
        axes.set(xlabel=study.fields["sei_kj_l"].title, ylabel=study.fields[target].title)
        log_scale_if_wide(axes, records["sei_kj_l"].dropna())
    if records["lab"].nunique() <= MOST_LABS_NAMED:
        row[0].legend()
    return Plot("against-sei", "Conversion and efficiency against the energy input, coloured by lab.", figure)
