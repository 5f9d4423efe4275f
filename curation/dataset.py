"""Measures of what no single record can show. Each has a limit, past which a person should look."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from schemas.records import trainable
from schemas.study import Study

# With fewer papers, every one of them is far from the others and moves every distribution.
_FEWEST_PAPERS = 5
_PRIVATE = "a private source"


def _numbers(study: Study, records: pd.DataFrame) -> pd.DataFrame:
    names = [name for name in [*study.inputs, *study.targets] if study.fields[name].type == "number"]
    return records[names].dropna(axis=1, how="all")


def _missing(study: Study, records: pd.DataFrame) -> dict[str, float]:
    return dict(records[[*study.inputs, *study.targets]].isna().mean()) if len(records) else {}


def _shares(study: Study, records: pd.DataFrame) -> dict[str, float]:
    return dict(records["paper"].value_counts(normalize=True)) if "lab" in study.hold_out else {}


def _distances(study: Study, records: pd.DataFrame) -> dict[str, float]:
    """For each field's lowest and highest paper, how many times its median lies beyond the next."""
    typical = _numbers(study, records).where(lambda values: values > 0).groupby(records["paper"]).median()
    found = {}
    for name, column in typical.items():
        ordered = column.dropna().sort_values(kind="stable")
        if len(ordered) >= _FEWEST_PAPERS:
            found[f"{name} of {ordered.index[0]}"] = ordered.iloc[1] / ordered.iloc[0]
            found[f"{name} of {ordered.index[-1]}"] = ordered.iloc[-1] / ordered.iloc[-2]
    return found


def _shift(values: np.ndarray, own: np.ndarray) -> float:
    """The Kolmogorov-Smirnov distance between sorted `values` and the same without those marked `own`."""
    ends = np.append(values[1:] != values[:-1], True)
    everyone = np.arange(1, len(values) + 1) / len(values)
    return float(np.abs(everyone - np.cumsum(~own) / (~own).sum())[ends].max())


def _jumps(study: Study, records: pd.DataFrame) -> dict[str, float]:
    found = {}
    for name, column in _numbers(study, records).items():
        ordered = column.dropna().sort_values(kind="stable")
        codes, papers = pd.factorize(records["paper"][ordered.index])
        if len(papers) >= _FEWEST_PAPERS:
            shifts = [_shift(ordered.to_numpy(), codes == code) for code in range(len(papers))]
            found[f"{name} with {papers[int(np.argmax(shifts))]}"] = max(shifts)
    return found


@dataclass(frozen=True)
class Measure:
    name: str
    meaning: str
    limit: float
    # A sentence on one subject and its value.
    wording: str
    of: Callable[[Study, pd.DataFrame], dict[str, float]]


MEASURES = (
    Measure(
        "missing_fields",
        "The share of records that lack each field",
        0.3,
        "{} is missing in {:.0%} of the records",
        _missing,
    ),
    Measure(
        "dominant_paper", "Each paper's share of the records", 0.5, "{} holds {:.0%} of the records", _shares
    ),
    Measure(
        "distant_paper",
        "How many times a paper's median lies beyond every other paper's",
        8,
        "{} is {:.3g} times beyond every other paper's: check its unit",
        _distances,
    ),
    Measure(
        "distribution_jump",
        "How far one paper moves a field's distribution (Kolmogorov-Smirnov distance)",
        0.25,
        "the distribution jumps: {} moves by {:.0%}",
        _jumps,
    ),
)


def measure(study: Study, records: pd.DataFrame) -> pd.DataFrame:
    """Every measure of the records that are fit to train on. Private sources go unnamed."""
    used = records[trainable(records)]
    hidden = {
        paper: f"{_PRIVATE} ({index})"
        for index, paper in enumerate(used["paper"][used["private"]].unique(), 1)
    }
    used = used.assign(paper=used["paper"].mask(used["private"], used["paper"].map(hidden)))
    rows = [
        (one.name, subject, round(float(value), 4))
        for one in MEASURES
        for subject, value in one.of(study, used).items()
    ]
    return pd.DataFrame(rows, columns=["measure", "subject", "value"]).astype({"value": float})


def past_limit(measured: pd.DataFrame) -> pd.DataFrame:
    return measured[measured["value"] > measured["measure"].map({one.name: one.limit for one in MEASURES})]


def concerns(measured: pd.DataFrame) -> list[str]:
    """A sentence for each value past its limit."""
    wordings = {one.name: one.wording for one in MEASURES}
    return [wordings[name].format(*said) for name, *said in past_limit(measured).itertuples(index=False)]
