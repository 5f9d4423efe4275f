"""Benchmarks against Li et al. 2026 (10.1039/d6gc01077f)."""

from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from catalit.benchmarks.protocol import BLEND, fold_means, raw_lines, sample_of
from pipelines.splits import group_folds
from pipelines.task import Task
from pipelines.training.sample import Sample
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
    model = task.fit(task.candidates[0], records[~records["lab"].isin(points["lab"])])
    said, figures = model.predict(points), {"trained_on": model.card["data"]["records"]}
    for target, published in PUBLISHED.items():
        measured = points[target].to_numpy()
        for who, predicted in {"our": said[target].to_numpy(), "paper": published.to_numpy()}.items():
            ratios = predicted / measured
            figures |= {f"{who}_{target}_mae": np.abs(predicted - measured).mean()}
            figures |= {f"{who}_{target}_ratio_min": ratios.min(), f"{who}_{target}_ratio_max": ratios.max()}
    covered = points["conversion_pct"].between(said["conversion_pct_low"], said["conversion_pct_high"])
    figures |= {"covered": int(covered.sum()), "outside": int((said["domain"] == "outside").sum())}
    one_shown = [model.predict(points.drop(row), points.loc[[row]]) for row in points.index]
    target = "energy_efficiency_pct"
    return figures | {
        f"our_{target}_mae_one_run_shown": np.mean(
            [(part[target] - points[target]).abs().mean() for part in one_shown]
        )
    }


def paper_method(task: Task) -> dict[str, Any]:
    """The paper's tables, with tuning and blending nested: each learner, the hybrid and the baselines."""
    sample = sample_of(task)
    folds = group_folds(sample.groups, task.params.evaluation.folds, task.params.evaluation.seed)
    lines = raw_lines(sample, task.recipe("dbd-hybrid"), folds, peeking=False)
    entrants = {
        "hybrid" if name == BLEND else name: part for name, part in lines.groupby("entrant", sort=False)
    }
    for name in ("ann", *(["sei-linear"] if "sei" in task.study.derived else [])):
        found = raw_lines(sample, task.recipe(name), folds, peeking=False)
        entrants[name.replace("-", "_")] = found[found["entrant"] == BLEND]
    figures: dict[str, Any] = {}
    for name, part in entrants.items():
        figures |= {f"{name}_{score}": value for score, value in fold_means(part).items()}
        figures |= {f"{name}_r2_fold_{fold}": fold_means(rows)["r2"] for fold, rows in part.groupby("fold")}
        figures[f"{name}_negative_predictions"] = int((part["predicted"] < 0).sum())
    members = lines[lines["entrant"] != BLEND]
    weights = members.groupby(["entrant", "fold"])["weight"].first()
    figures |= {f"weight_{name}_fold_{fold}": weight for (name, fold), weight in weights.items()}
    return figures | error_correlations(members) | pearson_importance(sample)


def error_correlations(lines: pd.DataFrame) -> dict[str, float]:
    """For each pair of learners and each target, the Pearson correlation of their errors."""
    figures: dict[str, float] = {}
    for target, part in lines.assign(error=lines["predicted"] - lines["measured"]).groupby("target"):
        table = part.pivot(index="row", columns="entrant", values="error").corr()
        figures |= {f"error_correlation_{a}_{b}_{target}": table.loc[a, b] for a, b in combinations(table, 2)}
    return figures


def pearson_importance(sample: Sample) -> dict[str, float]:
    """Each numeric input's share [%] of the absolute Pearson correlations with each target."""
    numbers = pd.DataFrame(sample.columns).select_dtypes("number")
    numbers = numbers.loc[:, numbers.nunique() > 1]
    figures: dict[str, float] = {}
    for place, target in enumerate(sample.targets):
        sizes = numbers.corrwith(pd.Series(sample.y[:, place])).abs()
        figures |= {f"importance_{name}_{target}": 100 * size / sizes.sum() for name, size in sizes.items()}
    return figures
