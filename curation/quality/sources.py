"""Statistics of how far one paper or lab stands out among a study's records.

great-expectations has none of these, so `custom` wraps each as an expectation. They need only pandas.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from schemas.records import trainable
from schemas.study import Study

MOST_SHARE = 0.5
MOST_MEDIAN_RATIO = 8
MOST_SHIFT = 0.25
# With fewer papers, every one of them is far from the others and moves every distribution.
FEWEST_PAPERS = 5
_LAB_ALIAS = "lab alias"  # no field can have this name


@dataclass(frozen=True)
class Standout:
    """A paper or lab that stands out the most in one respect.

    Attributes:
        observed: the statistic in a sentence, which tells no private record's value.
        remedy: what to do if the statistic is past its limit, if that is known.
    """

    source: str
    is_past_limit: bool
    observed: str
    remedy: str = ""

    @property
    def warning(self) -> str:
        return f"{self.observed}: {self.remedy}" if self.remedy else self.observed


def checked_records(records: pd.DataFrame) -> pd.DataFrame:
    """The records that are fit to train on, with no name of a private source.

    A lab of public papers may have a private name, so every lab goes by its first paper.
    """
    records = records[trainable(records)].reset_index(drop=True)
    private_papers = records["paper"][records["private"]].unique()
    aliases = {paper: f"a private source ({number})" for number, paper in enumerate(private_papers, 1)}
    papers = records["paper"].mask(records["private"], records["paper"].map(aliases))
    papers_by_lab = papers.groupby(records["lab"], sort=False)
    first_papers = papers_by_lab.transform("first")
    labs = first_papers.mask(papers_by_lab.transform("nunique") > 1, "the lab of " + first_papers)
    return records.assign(**{"paper": papers, _LAB_ALIAS: labs})


def largest_share(records: pd.DataFrame, column: str) -> list[Standout]:
    """The paper or lab, as `column` says, that holds the most records."""
    shares = records[column].value_counts(normalize=True)
    if shares.empty:
        return []
    members = records[records[column] == shares.index[0]]
    source = members[_LAB_ALIAS if column == "lab" else "paper"].iloc[0]
    share = shares.iloc[0]
    return [Standout(source, share > MOST_SHARE, f"{source} holds {share:.0%} of the records")]


def distant_medians(records: pd.DataFrame, column: str) -> list[Standout]:
    """The papers with the least and the greatest median of a field's positive values.

    Each is measured by the ratio between its median and the next paper's. A ratio with a private source on
    either side is not told, as the public median would give the private one away.
    """
    values = records[column]
    medians = values.where(values > 0).groupby(records["paper"]).median().dropna().sort_values(kind="stable")
    if len(medians) < FEWEST_PAPERS:
        return []
    private_papers = set(records["paper"][records["private"]])
    standouts = []
    for outermost, neighbour in (medians.index[:2], medians.index[:-3:-1]):
        pair = medians[[outermost, neighbour]]
        ratio = pair.max() / pair.min()
        is_past_limit = ratio > MOST_MEDIAN_RATIO
        if {outermost, neighbour} & private_papers:
            factor = f"{'over' if is_past_limit else 'at most'} {MOST_MEDIAN_RATIO}"
        else:
            factor = f"{ratio:.3g}"
        observed = f"{column} of {outermost} is {factor} times beyond every other paper's"
        standouts.append(Standout(outermost, is_past_limit, observed, "check its unit"))
    return standouts


def _kolmogorov_smirnov(sorted_values: np.ndarray, is_left_out: np.ndarray) -> float:
    """max |F(x) − G(x)|, where F is the distribution of all values, and G that of those not left out."""
    is_last_of_tie = np.append(sorted_values[1:] != sorted_values[:-1], True)
    of_all = np.arange(1, len(sorted_values) + 1) / len(sorted_values)
    of_the_rest = np.cumsum(~is_left_out) / np.count_nonzero(~is_left_out)
    return float(np.abs(of_all - of_the_rest)[is_last_of_tie].max())


def largest_shift(records: pd.DataFrame, column: str) -> list[Standout]:
    """The paper whose removal moves a field's distribution the most, by the Kolmogorov–Smirnov distance."""
    values = records[column].dropna().sort_values(kind="stable")
    codes, papers = pd.factorize(records["paper"][values.index])
    if len(papers) < FEWEST_PAPERS:
        return []
    shares = np.bincount(codes) / len(codes)
    shifts: dict[str, float] = {}
    for code in np.argsort(-shares, kind="stable"):
        if shares[code] <= max(shifts.values(), default=0):
            break  # no paper moves a distribution by more than its share of the values
        shifts[papers[code]] = _kolmogorov_smirnov(values.to_numpy(), codes == code)
    paper = max(shifts, key=shifts.__getitem__)
    shift = round(shifts[paper], 4)
    observed = f"{paper} moves the distribution of {column} by {shift:.0%}"
    return [Standout(paper, shift > MOST_SHIFT, observed)]


@dataclass(frozen=True)
class SourceCheck:
    """A statistic of the sources, with the columns of a study that it is taken of."""

    name: str
    statistic: Callable[[pd.DataFrame, str], list[Standout]]
    columns: Callable[[Study], list[str]]


def _held_out_by_lab(column: str) -> Callable[[Study], list[str]]:
    """Where something else is held out, as in one lab's screening, a single source is no fault."""
    return lambda study: [column] if "lab" in study.hold_out else []


def _numeric_fields(study: Study) -> list[str]:
    return [name for name in [*study.inputs, *study.targets] if study.fields[name].type == "number"]


SOURCE_CHECKS = {
    check.name: check
    for check in (
        SourceCheck("dominant_paper", largest_share, _held_out_by_lab("paper")),
        SourceCheck("dominant_lab", largest_share, _held_out_by_lab("lab")),
        SourceCheck("distant_paper", distant_medians, _numeric_fields),
        SourceCheck("distribution_jump", largest_shift, _numeric_fields),
    )
}
