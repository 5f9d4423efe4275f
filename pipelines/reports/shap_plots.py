"""Figures of SHAP values. The shap library draws them, and they are given our labels and type size."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple, Self

import matplotlib as mpl
import numpy as np
import pandas as pd
import shap
from matplotlib import pyplot as plt
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrow

from pipelines.explanation.overview import Overview, bands_of
from pipelines.explanation.shap_matrix import UNKNOWN, Feature, ShapMatrix
from pipelines.reports.canvas import FONT_SIZE, GREY, Plot, log_scale_if_wide, shortened, wrapped
from schemas.study import Field, Study

mpl.use("agg")  # shap draws through pyplot, which would otherwise open windows

MOST_BARS = 13  # the last of them holds the sum of all that are left
MOST_SCATTERS = 4
MOST_DECISION_STEPS = 8
PLAIN_EFFECTS = (0.5, 1e4)  # the range of the largest effect in which shap's two decimals serve
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Scale(NamedTuple):
    """A power of 1,000 by which a target is divided, since shap labels every bar with two decimals."""

    divisor: float
    title: str  # of the target, with that power and its unit

    @classmethod
    def of(cls, target: Field, effects: np.ndarray) -> Self:
        largest = np.abs(effects).max()
        if not largest or PLAIN_EFFECTS[0] <= largest < PLAIN_EFFECTS[1]:
            return cls(1, target.title)
        exponent = 3 * int(np.floor(np.log10(largest) / 3))
        unit = f"10{str(exponent).translate(SUPERSCRIPTS)} × {target.unit}".removesuffix(" × ")
        return cls(10.0**exponent, f"{target.label} ({unit})")


def shap_plots(overview: Overview, target: str) -> Iterator[Plot]:
    """A target's figures. If no single record may be shown, that is the bar plot alone."""
    study = overview.model.study
    sample = overview.sample_matrix(target)
    effective = int(np.count_nonzero(sample.importance)) or 1
    sample = sample.take_features(sample.features[:effective])
    yield _bar(study, target, sample, overview.shares_by_kind(target))
    if not overview.shows_records:
        return
    # A category has no high or low to colour by. The figure of contrasts names its levels instead.
    numeric = [
        feature
        for feature in sample.features
        if feature.element or study.fields[feature.input].type == "number"
    ]
    if numeric:
        yield _beeswarm(study, target, sample.take_features(numeric))

    explained = overview.matrices[target]
    scatters = {feature: _known_numbers(explained, feature) for feature in sample.features[:MOST_BARS]}
    varying = [matrix for matrix in scatters.values() if len(np.unique(matrix.data)) > 1]
    if varying:
        yield _dependence(study, target, varying[:MOST_SCATTERS])

    bands = bands_of(overview.model, overview.records, target)
    explained_bands = {name: in_band[overview.explained] for name, in_band in bands.items()}
    yield _decision(study, target, explained, sample.features[:MOST_DECISION_STEPS], explained_bands)

    caption = (
        f"One prediction, for the record with the highest value among the {len(sample.values)} explained."
    )
    yield waterfall(study, overview.highest(target).table(), f"{target}-waterfall", caption)


@contextmanager
def _figure_for_shap(width: float, height: float) -> Iterator[Figure]:
    """A figure of pyplot's for shap to draw in. Afterwards it has our type size, and pyplot forgets it."""
    figure = plt.figure(figsize=(width, height))
    random_state = np.random.get_state()
    np.random.seed(0)  # shap shuffles its dots with NumPy's global generator
    try:
        yield figure
    finally:
        np.random.set_state(random_state)
        plt.close(figure)
    for axes in figure.axes:
        axes.tick_params(labelsize=FONT_SIZE)
        for text in (axes.xaxis.label, axes.yaxis.label, *axes.texts):
            text.set_fontsize(FONT_SIZE)


def _titled(study: Study, target: str, matrix: ShapMatrix) -> shap.Explanation:
    return matrix.explanation([shortened(feature.title(study)) for feature in matrix.features], target)


def _height_for(bars: int) -> float:
    return 1.2 + 0.26 * min(bars, MOST_BARS)


def _single_row_labels(axes: Axes) -> None:
    """shap writes each row's label twice, grey under black. Keep the whole one, in black."""
    rows = len(axes.get_yticks()) // 2
    labels = [label.get_text() for label in axes.get_yticklabels()]
    axes.set_yticks(axes.get_yticks()[:rows], labels[:rows], color="black")


def _bar(study: Study, target: str, sample: ShapMatrix, shares_by_kind: pd.Series) -> Plot:
    scale = _Scale.of(study.fields[target], sample.importance)
    scaled = replace(sample, values=sample.values / scale.divisor)
    with _figure_for_shap(6.5, _height_for(len(sample.features))) as figure:
        axes = figure.subplots()
        shap.plots.bar(_titled(study, target, scaled), max_display=MOST_BARS, ax=axes, show=False)
        _single_row_labels(axes)
        axes.set_xlim(right=1.1 * axes.get_xlim()[1])  # room for the longest bar's number
        axes.set_xlabel(wrapped(f"Mean absolute effect on {scale.title}", 55))

    shares = ", ".join(f"{kind} {share:.0f}%" for kind, share in shares_by_kind.items())
    error_of_means = pd.DataFrame(np.abs(scaled.values)).sem().fillna(0).max()
    sampling_error = sample.standard_errors.mean(axis=0).max() / scale.divisor
    method = "Single values are exact."
    if sampling_error:
        method = f"Single values are sampled, with a standard error of up to about {sampling_error:.2g}."
    caption = (
        f"SHAP values of {len(sample.values)} records. The means have standard errors of up to "
        f"{error_of_means:.2g}. By kind of input: {shares}. {method}"
    )
    return Plot(f"{target}-bar", caption, figure)


def _beeswarm(study: Study, target: str, sample: ShapMatrix) -> Plot:
    leading = sample.take_features(sample.features[: MOST_BARS - 1])
    with _figure_for_shap(6.5, _height_for(len(sample.features))) as figure:
        axes = figure.subplots()
        shap.plots.beeswarm(
            _titled(study, target, leading),
            max_display=None,
            s=10,
            color_bar_label="Input value",
            plot_size=None,
            ax=axes,
            show=False,
        )
        axes.tick_params("y", length=0)
        axes.set_xlabel(wrapped(f"Effect on {study.fields[target].title}", 50))
    caption = "Numbers and elements, with one dot for each record. A grey one does not give the value."
    return Plot(f"{target}-beeswarm", caption, figure)


def _known_numbers(matrix: ShapMatrix, feature: Feature) -> ShapMatrix:
    """One feature's column, in the rows where it is a number; for an element, in those that have it."""
    column = matrix.take_features([feature])
    numbers = np.array([np.nan if isinstance(cell, str) else cell for cell in column.data[:, 0]])
    return column.take_rows(numbers > 0 if feature.element else ~np.isnan(numbers))


def _dependence(study: Study, target: str, columns: list[ShapMatrix]) -> Plot:
    with _figure_for_shap(1 + 2.1 * len(columns), 2.8) as figure:
        row = figure.subplots(1, len(columns), squeeze=False, sharey=True)[0]
        for axes, column in zip(row, columns, strict=True):
            explanation = _titled(study, target, column)[:, 0]
            shap.plots.scatter(explanation, hist=False, x_jitter=0, dot_size=10, ax=axes, show=False)
            axes.axhline(0, color=GREY, linewidth=0.8)
            axes.set(xlabel=wrapped(column.features[0].title(study)), ylabel="")
            log_scale_if_wide(axes, explanation.data)
            axes.autoscale(axis="x")  # shap fixed the limits of a linear axis
            axes.label_outer()
        row[0].set_ylabel(wrapped(f"Effect on {study.fields[target].title}", 32))
    caption = "Each input's SHAP value against its own value. The scatter comes from other inputs."
    return Plot(f"{target}-dependence", caption, figure)


def _decision(
    study: Study, target: str, matrix: ShapMatrix, leading: list[Feature], bands: dict[str, np.ndarray]
) -> Plot:
    """A panel for each band, which is given as a mask of the matrix's rows."""
    bottom_up = matrix.take_features(leading[::-1])
    steps = bottom_up.values
    names = [shortened(feature.title(study)) for feature in bottom_up.features]
    others = matrix.take_features([feature for feature in matrix.features if feature not in leading])
    if others.values.any():
        steps = np.column_stack([others.values.sum(axis=1), steps])
        names.insert(0, "all others")

    baseline = matrix.baselines[0]
    paths = np.append(baseline + steps.cumsum(axis=1), baseline)
    margin = 0.05 * np.ptp(paths) or 1
    with _figure_for_shap(2.4 + 1.8 * len(bands), 3.6) as figure:
        row = figure.subplots(1, len(bands), squeeze=False)[0]
        for axes, (band, in_band) in zip(row, bands.items(), strict=True):
            plt.sca(axes)
            shap.plots.decision(
                baseline,
                steps[in_band],
                feature_names=names,
                feature_order="none",
                xlim=(paths.min() - margin, paths.max() + margin),
                alpha=0.6,
                y_demarc_color=GREY,
                color_bar=False,
                auto_size_plot=False,
                show=False,
            )
            axes.tick_params(top=False, labeltop=False)
            axes.set_xlabel("")
            axes.set_title(f"recorded {band}", size="medium")
        for axes in row[1:]:
            axes.set_yticks([])
        figure.supxlabel(f"Predicted {study.fields[target].title}", size="medium")
    caption = "How predictions build up from the baseline, bottom to top, by band of the recorded value."
    return Plot(f"{target}-decision", caption, figure)


def waterfall(study: Study, lines: pd.DataFrame, name: str, caption: str = "") -> Plot:
    """One prediction, from the lines that `catalit.explain` has for one row and target, the largest first."""
    first = lines.iloc[0]
    lines = lines[: np.count_nonzero(lines["shap"]) or 1]
    scale = _Scale.of(study.fields[first["target"]], lines["shap"].to_numpy())
    steps = lines["shap"].to_numpy() / scale.divisor
    baseline = first["baseline"] / scale.divisor
    prediction = first["prediction"] / scale.divisor
    labels = map(_setting, lines["input"].map(study.fields), lines["element"], lines["value"])
    explanation = shap.Explanation(steps, base_values=baseline, feature_names=list(labels))
    with _figure_for_shap(8, 4) as figure:
        figure.subplots_adjust(left=0.5)  # shap decides by this width which numbers fit within their bars
        shap.plots.waterfall(explanation, max_display=MOST_BARS, show=False)
        figure.set_figheight(0.3 + _height_for(len(steps)))
        # shap marks the two ends in TeX, on axes of their own. Our text is never read as TeX.
        axes, *end_marks = figure.axes
        for end_mark in end_marks:
            end_mark.remove()
        ends = f"From the baseline, {baseline:.4g}, to the prediction, {prediction:.4g}"
        axes.set_title(ends, size="medium")
        _single_row_labels(axes)
        _mend_arrows(axes, steps)
        left, right = axes.get_xlim()
        room = 0.12 * (right - left)  # for the numbers beside short bars
        axes.set(xlim=(left - room, right + room), xlabel=wrapped(scale.title, 55))
    return Plot(name, caption, figure)


def _mend_arrows(axes: Axes, steps: np.ndarray) -> None:
    """Give a waterfall's arrows their true length. shap draws one that is shorter than its head backwards."""
    if len(steps) > MOST_BARS:
        steps = np.append(steps[: MOST_BARS - 1], steps[MOST_BARS - 1 :].sum())
    bottom_up = steps[::-1]
    longest_head = 0.015 * np.ptp(axes.get_xlim())
    for arrow in axes.patches:
        if isinstance(arrow, FancyArrow):
            row = round(arrow.get_xy()[0, 1])
            step = bottom_up[row]
            head = min(abs(step) / 2, longest_head)
            arrow.set_data(dx=step - np.copysign(head, step), head_length=head)
            arrow.set_visible(step != 0)  # one with no length has no direction, and would lie across


def _setting(field: Field, element: str | None, value: float | str | None) -> str:
    """A player and its value in words, as in "Power: 30 W" or "Li: 12 mol%"."""
    if pd.notna(element):
        return f"{element}: {value:.3g} mol%"
    label = shortened(field.label, 36)
    if pd.isna(value):
        return f"{label}: {UNKNOWN}"
    if isinstance(value, str):
        return f"{label}: {shortened(value, 24)}"
    rounded = float(f"{value:.4g}")  # so that 60000 is not written as 6e+04
    return f"{label}: {rounded:g} {field.unit}".strip()
