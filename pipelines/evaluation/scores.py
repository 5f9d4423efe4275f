"""Scores from the harness's lines. A score that the lines cannot support is None."""

from typing import Any

import numpy as np
import pandas as pd

RESAMPLES = 1000
FEWEST_TO_RESAMPLE = 5
FEWEST_TO_RANK = 4


def rounded(value: float) -> float | None:
    return float(f"{value:.5g}") if np.isfinite(value) else None


def r2(measured: Any, predicted: Any) -> float:
    variance = np.var(measured)
    return float(1 - np.mean((measured - predicted) ** 2) / variance) if variance > 0 else np.nan


def errors(lines: pd.DataFrame) -> dict[str, float | None]:
    error = lines["predicted"] - lines["measured"]
    scores = {"r2": r2(lines["measured"], lines["predicted"]), "mse": (error**2).mean()}
    scores |= {"rmse": np.sqrt(scores["mse"]), "mae": error.abs().mean()}
    if "low" in lines:
        scores["coverage"] = lines["measured"].between(lines["low"], lines["high"]).mean()
        scores["width"] = (lines["high"] - lines["low"]).mean()
    return {name: rounded(value) for name, value in scores.items()}


def bootstrap(lines: pd.DataFrame) -> dict[str, float | None]:
    """90% ranges of the pooled errors, from resampling whole groups."""
    centred, error = lines["measured"] - lines["measured"].mean(), lines["predicted"] - lines["measured"]
    terms = pd.DataFrame({"n": 1, "y": centred, "yy": centred**2, "ee": error**2, "e": error.abs()})
    sums = terms.groupby(lines["group"]).sum().to_numpy()
    if len(sums) < FEWEST_TO_RESAMPLE:
        return {}
    draws = np.random.default_rng(0).multinomial(len(sums), np.full(len(sums), 1 / len(sums)), RESAMPLES)
    count, total, squares, squared_errors, absolute = (draws @ sums).T
    with np.errstate(all="ignore"):
        scores = {"r2": 1 - squared_errors / (squares - total**2 / count), "mse": squared_errors / count}
        scores |= {"rmse": np.sqrt(scores["mse"]), "mae": absolute / count}
        ends = {"low": 0.05, "high": 0.95}
        return {
            f"{name}_{end}": rounded(np.quantile(values, at))
            for name, values in scores.items()
            for end, at in ends.items()
        }


def rank_within(lines: pd.DataFrame) -> float | None:
    """The mean Spearman correlation within a group: does it order one lab's conditions rightly?"""
    found = [
        part["measured"].corr(part["predicted"], method="spearman")
        if part["predicted"].nunique() > 1
        else 0.0
        for _, part in lines.groupby("group")
        if len(part) >= FEWEST_TO_RANK and part["measured"].nunique() > 1
    ]
    return rounded(float(np.mean(found))) if found else None


def scores(lines: pd.DataFrame) -> dict[str, dict[str, Any]]:
    """For each target: the pooled scores, those of each fold, and those by the number of own runs."""
    found = {}
    for target, part in lines.groupby("target", sort=False):
        plain, shown = part[part["runs"] < 0], part[part["runs"] >= 0]
        found[target] = {
            "pooled": errors(plain) | bootstrap(plain) | {"rank_within": rank_within(plain)},
            "folds": {str(fold): errors(rows) for fold, rows in plain.groupby("fold")},
            "own_runs": {str(runs): errors(rows) for runs, rows in shown.groupby("runs")},
        }
    return found
