"""Scores of the harness's predictions. A score that they cannot support is None."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn import metrics

from pipelines.evaluation.harness import ALL_ROWS, without_own_runs
from pipelines.model.card import Errors, PooledErrors, TargetScores

RESAMPLES = 1000
FEWEST_GROUPS_TO_RESAMPLE = 5
FEWEST_ROWS_TO_RANK = 4


def rounded(value: float) -> float | None:
    """To five digits, so that files do not change with the last bit. What is not finite is None."""
    return float(f"{value:.5g}") if np.isfinite(value) else None


def r2(measured: ArrayLike, predicted: ArrayLike) -> float:
    """R², or NaN if the measured values do not vary."""
    return float(metrics.r2_score(measured, predicted)) if np.ptp(np.asarray(measured)) > 0 else np.nan


def errors(predictions: pd.DataFrame) -> Errors:
    """Of one target's predictions. Those with no intervals have no coverage."""
    measured = predictions["measured"].to_numpy()
    predicted = predictions["predicted"].to_numpy()
    mse = metrics.mean_squared_error(measured, predicted)
    widths = predictions["high"] - predictions["low"]
    is_covered = predictions["measured"].between(predictions["low"], predictions["high"])
    return Errors(
        r2=rounded(r2(measured, predicted)),
        mse=rounded(mse),
        rmse=rounded(np.sqrt(mse)),
        mae=rounded(metrics.mean_absolute_error(measured, predicted)),
        coverage=rounded(is_covered.mean()) if widths.notna().any() else None,
        width=rounded(widths.mean()),
    )


def bootstrap_ranges(predictions: pd.DataFrame) -> dict[str, float | None]:
    """The ends of 90% ranges of the pooled errors, as `r2_low`, from resampling whole groups.

    Each error is a function of sums over rows, so a resample is a weighted sum of the groups' sums.
    """
    centred = predictions["measured"] - predictions["measured"].mean()
    error = predictions["predicted"] - predictions["measured"]
    terms = {"rows": 1, "y": centred, "y_squared": centred**2, "squared": error**2, "absolute": error.abs()}
    by_group = pd.DataFrame(terms).groupby(predictions["group"]).sum()
    groups = len(by_group)
    if groups < FEWEST_GROUPS_TO_RESAMPLE:
        return {}
    weights = np.random.default_rng(0).multinomial(groups, np.full(groups, 1 / groups), RESAMPLES)
    sums = {name: weights @ column.to_numpy() for name, column in by_group.items()}
    ranges = {}
    with np.errstate(all="ignore"):
        mse = sums["squared"] / sums["rows"]
        total_squares = sums["y_squared"] - sums["y"] ** 2 / sums["rows"]
        resampled = {
            "r2": 1 - sums["squared"] / total_squares,
            "mse": mse,
            "rmse": np.sqrt(mse),
            "mae": sums["absolute"] / sums["rows"],
        }
        for name, values in resampled.items():
            ranges[f"{name}_low"] = rounded(np.quantile(values, 0.05))
            ranges[f"{name}_high"] = rounded(np.quantile(values, 0.95))
    return ranges


def rank_within_groups(predictions: pd.DataFrame) -> float | None:
    """The mean Spearman correlation within a group. A constant prediction has 0."""
    correlations = []
    for _, rows in predictions.groupby("group"):
        if len(rows) < FEWEST_ROWS_TO_RANK or rows["measured"].nunique() == 1:
            continue
        is_constant = rows["predicted"].nunique() == 1
        correlations.append(
            0.0 if is_constant else rows["measured"].corr(rows["predicted"], method="spearman")
        )
    return rounded(float(np.mean(correlations))) if correlations else None


def scores(predictions: pd.DataFrame) -> dict[str, TargetScores]:
    """For each target: the pooled scores, those of each fold, and those by the number of own runs."""
    by_target = {}
    for target, of_target in predictions.groupby("target", sort=False):
        plain = without_own_runs(of_target)
        with_runs = of_target[of_target["runs"] != ALL_ROWS]
        pooled = errors(plain).model_dump() | bootstrap_ranges(plain)
        by_target[target] = TargetScores(
            pooled=PooledErrors(**pooled, rank_within=rank_within_groups(plain)),
            folds={fold: errors(rows) for fold, rows in plain.groupby("fold")},
            own_runs={runs: errors(rows) for runs, rows in with_runs.groupby("runs")},
        )
    return by_target
