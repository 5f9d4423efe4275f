"""Scores of the harness's predictions. A score that they cannot support is None."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import stdtrit
from sklearn import metrics

from pipelines.evaluation.harness import without_own_runs
from pipelines.evaluation.trials import NEW_CATALYSTS
from pipelines.model.card import CatalystRanking, Errors, PooledErrors, TargetScores

RESAMPLES = 1000
FEWEST_GROUPS_TO_RESAMPLE = 5
FEWEST_ROWS_TO_RANK = 4
FEWEST_CATALYSTS_TO_RANK = 3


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


def spearman_within(predictions: pd.DataFrame, sets: pd.Series, fewest: int) -> pd.Series:
    """The Spearman correlation in each set of at least `fewest` rows whose measured values vary.

    A constant prediction has 0.
    """
    ranks = predictions[["measured", "predicted"]].groupby(sets).rank()
    centred = ranks - ranks.groupby(sets).transform("mean")
    terms = (centred**2).assign(product=centred["measured"] * centred["predicted"], rows=1)
    sums = terms.groupby(sets).sum()
    sums = sums[(sums["rows"] >= fewest) & (sums["measured"] > 0)]
    return (sums["product"] / np.sqrt(sums["measured"] * sums["predicted"])).fillna(0)


def catalyst_ranking(predictions: pd.DataFrame) -> CatalystRanking | None:
    """How one target's predictions rank the catalysts that one source tested at equal conditions.

    Repeats of a catalyst are averaged. The correlations are averaged within each group and then over the
    groups, whose spread gives a Student-t range. Where the groups are themselves catalysts, those of one
    fold are compared, and the folds take the groups' place.
    """
    catalysts = predictions.groupby(["fold", "setting", "catalyst"], as_index=False).agg(
        measured=("measured", "mean"), predicted=("predicted", "mean"), group=("group", "first")
    )
    comparison = catalysts.groupby(["fold", "setting"]).ngroup()
    # The last bits of a prediction depend on its place in a batch, and must not break a tie.
    catalysts["predicted"] = catalysts["predicted"].astype(np.float32)
    correlations = spearman_within(catalysts, comparison, FEWEST_CATALYSTS_TO_RANK)
    if correlations.empty:
        return None
    by_comparison = catalysts.groupby(comparison)
    unit = "group" if by_comparison["group"].nunique().max() == 1 else "fold"
    means = correlations.groupby(by_comparison[unit].first()).mean()
    has_range = len(means) >= FEWEST_GROUPS_TO_RESAMPLE
    half_width = stdtrit(len(means) - 1, 0.95) * means.sem() if has_range else np.nan
    return CatalystRanking(
        spearman=rounded(means.mean()),
        low=rounded(np.maximum(means.mean() - half_width, -1)),
        high=rounded(np.minimum(means.mean() + half_width, 1)),
        comparisons=len(correlations),
        groups=catalysts["group"][comparison.isin(correlations.index)].nunique(),
    )


def scores(predictions: pd.DataFrame) -> dict[str, TargetScores]:
    """For each target: the scores pooled, by fold and by the number of own runs, and those on catalysts."""
    by_target = {}
    for target, of_target in predictions.groupby("target", sort=False):
        plain = without_own_runs(of_target)
        with_runs = of_target[of_target["runs"] >= 0]
        new_catalysts = of_target[of_target["runs"] == NEW_CATALYSTS]
        tests_new_catalysts = new_catalysts["group"].nunique() >= FEWEST_GROUPS_TO_RESAMPLE
        pooled = errors(plain).model_dump() | bootstrap_ranges(plain)
        rank_within = spearman_within(plain, plain["group"], FEWEST_ROWS_TO_RANK).mean()
        by_target[target] = TargetScores(
            pooled=PooledErrors(**pooled, rank_within=rounded(rank_within)),
            folds={fold: errors(rows) for fold, rows in plain.groupby("fold")},
            own_runs={runs: errors(rows) for runs, rows in with_runs.groupby("runs")},
            catalyst_ranking=catalyst_ranking(plain),
            new_catalysts=errors(new_catalysts) if tests_new_catalysts else None,
        )
    return by_target


def catalyst_figures(model: TargetScores, mean: TargetScores) -> dict[str, float | None]:
    """One target's scores on catalysts, if it has any, under their names in metrics and benchmarks."""
    figures = {}
    if ranking := model.catalyst_ranking:
        figures["rank_catalysts"] = ranking.spearman
        figures["rank_catalysts_low"] = ranking.low
        figures["rank_catalysts_high"] = ranking.high
    if model.new_catalysts and mean.new_catalysts:
        figures["r2_new_catalysts"] = model.new_catalysts.r2
        figures["coverage_new_catalysts"] = model.new_catalysts.coverage
        figures["mean_r2_new_catalysts"] = mean.new_catalysts.r2
    return figures
