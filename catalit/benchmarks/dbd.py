"""Benchmarks against Li et al. 2026 (10.1039/d6gc01077f)."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from catalit.benchmarks.protocol import BLEND, PaperData, Protocol, fold_means, of_blend
from pipelines.ensemble.fit.training_set import TrainingSet
from pipelines.task import Task
from schemas.errors import CatalitError

DOI = "10.1039/d6gc01077f"
# What the paper's hybrid predicts in its Table 6, by discharge power [W].
PUBLISHED = pd.DataFrame(
    {
        "conversion_pct": [0.66, 0.71, 0.74, 0.77, 0.81],
        "energy_efficiency_pct": [11.70, 11.78, 11.70, 11.59, 11.62],
    },
    index=[18.68, 24.74, 27.93, 31.83, 37.89],
)


def table_6(task: Task) -> dict[str, Any]:
    """Our errors on the paper's five extrapolation points, trained without their lab, beside the paper's."""
    records = task.records
    points = records[(records["doi"] == DOI) & (records["location"] == "Table 6")].sort_values("power_w")
    if points["power_w"].tolist() != PUBLISHED.index.tolist():
        raise CatalitError(
            f"this benchmark needs the five records of Table 6 of {DOI}, which ship with catalit"
        )
    model = task.fit(task.first_recipe, records[~records["lab"].isin(points["lab"])])
    ours = model.predict(points)
    figures: dict[str, Any] = {"trained_on": model.card.data.records}
    for target in PUBLISHED:
        measured = points[target].to_numpy()
        for whose, predictions in {"our": ours, "paper": PUBLISHED}.items():
            predicted = predictions[target].to_numpy()
            figures[f"{whose}_{target}_mae"] = np.abs(predicted - measured).mean()
            figures[f"{whose}_{target}_ratio_min"] = (predicted / measured).min()
            figures[f"{whose}_{target}_ratio_max"] = (predicted / measured).max()
    is_covered = points["conversion_pct"].between(ours["conversion_pct_low"], ours["conversion_pct_high"])
    figures["covered"] = int(is_covered.sum())
    figures["outside"] = int((ours["domain"] == "outside").sum())

    target = "energy_efficiency_pct"
    with_one_shown = [model.predict(points.drop(row), points.loc[[row]]) for row in points.index]
    errors = [(predictions[target] - points[target]).abs().mean() for predictions in with_one_shown]
    return figures | {f"our_{target}_mae_one_run_shown": np.mean(errors)}


def paper_method(task: Task) -> dict[str, Any]:
    """The paper's tables, with tuning and blending nested: each learner, the hybrid and the baselines."""
    data = PaperData.of(task)
    folds = data.task.folds
    hybrid = Protocol(task.recipe("dbd-hybrid")).cross_validate(data, folds)
    entrants = {
        "hybrid" if name == BLEND else name: rows for name, rows in hybrid.groupby("entrant", sort=False)
    }
    baselines = ["ann", "sei-linear"] if "sei" in task.study.derived else ["ann"]
    for name in baselines:
        entrants[name.replace("-", "_")] = of_blend(Protocol(task.recipe(name)).cross_validate(data, folds))

    figures: dict[str, Any] = {}
    for name, predictions in entrants.items():
        figures |= {f"{name}_{score}": value for score, value in fold_means(predictions).items()}
        for fold, rows in predictions.groupby("fold"):
            figures[f"{name}_r2_fold_{fold}"] = fold_means(rows)["r2"]
        figures[f"{name}_negative_predictions"] = int((predictions["predicted"] < 0).sum())
    members = hybrid[hybrid["entrant"] != BLEND]
    weights = members.groupby(["entrant", "fold"])["weight"].first()
    figures |= {f"weight_{name}_fold_{fold}": weight for (name, fold), weight in weights.items()}
    return figures | error_correlations(members) | pearson_importance(data.training)


def error_correlations(predictions: pd.DataFrame) -> dict[str, float]:
    """For each pair of learners and each target, the Pearson correlation of their errors."""
    figures: dict[str, float] = {}
    errors = predictions.assign(error=predictions["predicted"] - predictions["measured"])
    for target, rows in errors.groupby("target"):
        correlations = rows.pivot(index="row", columns="entrant", values="error").corr()
        for first, second in combinations(correlations, 2):
            figures[f"error_correlation_{first}_{second}_{target}"] = correlations.loc[first, second]
    return figures


def pearson_importance(training: TrainingSet) -> dict[str, float]:
    """Each numeric input's share [%] of the absolute Pearson correlations with each target."""
    numbers = pd.DataFrame(training.inputs).select_dtypes("number")
    numbers = numbers.loc[:, numbers.nunique() > 1]
    figures: dict[str, float] = {}
    for target in training.targets:
        sizes = numbers.corrwith(pd.Series(training.values_of(target))).abs()
        figures |= {f"importance_{name}_{target}": 100 * size / sizes.sum() for name, size in sizes.items()}
    return figures
