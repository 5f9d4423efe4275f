"""Figures of how a model does on the groups of records that were held out."""

import pandas as pd

from pipelines.model.card import Importance, Scores
from pipelines.reports.canvas import BLUE, GREY, ORANGE, Plot, label_rows, panel
from schemas.study import Study

MANY_POINTS = 600  # above which they are drawn small, and as one image within an SVG
MOST_INPUTS = 12


def parity(study: Study, target: str, held_out: pd.DataFrame, grouped_by: str) -> Plot:
    """Predicted against measured.

    Args:
        held_out: a row for each record, with `measured`, `predicted`, and the interval's `low` and `high`.
        grouped_by: what was held out, such as "papers".
    """
    figure, axes = panel(width=4.4, height=4.2)
    is_crowded = len(held_out) > MANY_POINTS

    def draw(rows: pd.DataFrame, colour: str, label: str) -> None:
        axes.scatter(
            rows["measured"],
            rows["predicted"],
            s=5 if is_crowded else 14,
            color=colour,
            alpha=0.4 if is_crowded else 0.8,
            linewidths=0,
            label=label,
            rasterized=is_crowded,
        )

    is_covered = held_out["measured"].between(held_out["low"], held_out["high"])
    draw(held_out[is_covered], BLUE, "within its 90% interval")
    draw(held_out[~is_covered], ORANGE, "beyond it")
    values = held_out[["measured", "predicted"]]
    diagonal = [values.min(axis=None), values.max(axis=None)]
    axes.plot(diagonal, diagonal, color=GREY, linewidth=1)

    title = study.fields[target].title
    origin = "Simulated" if study.simulated else "Measured"
    axes.set(xlabel=f"{origin} {title}", ylabel=f"Predicted {title}")
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, markerscale=2 if is_crowded else 1)
    caption = f"Each record, as predicted with whole {grouped_by} held out."
    return Plot(f"{target}-parity", caption, figure)


def own_runs(study: Study, target: str, scores: Scores) -> Plot:
    """The error of the model and of the mean, against the number of own runs shown."""
    figure, axes = panel(width=4.4, height=4.2)
    curves = {
        "the model": scores.model[target].own_runs,
        "the mean of the runs (with none, of all records)": scores.mean[target].own_runs,
    }
    for label, by_runs in curves.items():
        rmse = pd.Series({runs: errors.rmse for runs, errors in by_runs.items()}, dtype=float)
        axes.plot(rmse, "o-", label=label)
    axes.set(xlabel="Own runs shown", ylabel=f"RMSE of {study.fields[target].title}", ylim=(0, None))
    axes.set_xticks(list(scores.model[target].own_runs))
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1))
    caption = "The error in a held-out group, once some of its runs are shown."
    return Plot(f"{target}-own-runs", caption, figure)


def permutation_importance(study: Study, target: str, importance: Importance) -> Plot:
    """The inputs whose shuffling costs the most."""
    falls = pd.DataFrame(importance.by_fold, dtype=float)
    means = falls.mean().sort_values(ascending=False)[:MOST_INPUTS]
    positions = range(len(means))
    figure, axes = panel(height=1 + 0.26 * len(means))
    axes.barh(positions, means, color=BLUE, alpha=0.5)
    axes.plot(falls[means.index].T.to_numpy(), positions, ".", color="black", markersize=4)
    label_rows(axes, (study.fields[name].title for name in means.index))
    axes.set_xlabel("Fall in held-out R² when shuffled")
    caption = "Permutation importance, with one dot for each fold."
    stability = importance.stability
    if stability is not None:
        caption += f" The folds rank the inputs with a mean Spearman correlation of {stability:.2f}."
    return Plot(f"{target}-permutation", caption, figure)
