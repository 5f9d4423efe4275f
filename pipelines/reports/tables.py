"""A report's tables of its records."""

import pandas as pd

from pipelines.columns import Columns
from pipelines.explanation.effects import conditional_table
from pipelines.model.card_text import Table
from schemas.records import SEPARATOR
from schemas.study import Study

MOST_CAUSES = 8
MOST_LEVELS_NAMED = 4
# What makes one cause read differently from record to record: a closing bracket, or a row's number.
PARTICULARS = r" \(.*\)$|(?<=row) \d+"


def coverage(study: Study, records: pd.DataFrame) -> Table:
    """For each input and target, the share of these records that give it, and its extent."""
    rows = [
        (study.fields[name].title, f"{records[name].notna().mean():.0%}", _extent(records[name].dropna()))
        for name in (*study.inputs, *study.targets)
    ]
    return Table("What the training records cover.", ["quantity", "given in", "extent"], rows)


def _extent(values: pd.Series) -> str:
    if values.empty:
        return ""
    if pd.api.types.is_numeric_dtype(values):
        lowest = f"{values.min():.4g}"
        highest = f"{values.max():.4g}"
        return lowest if lowest == highest else f"{lowest} to {highest}"
    levels = values.unique()
    return ", ".join(levels) if len(levels) <= MOST_LEVELS_NAMED else f"{len(levels)} kinds"


def frequent_causes(cells: pd.Series, caption: str) -> Table:
    """The most frequent entries of the records' column `flags` or `excluded`. It may have no rows."""
    causes = cells.str.split(SEPARATOR).explode().str.replace(PARTICULARS, "", regex=True)
    counts = causes[causes != ""].value_counts()[:MOST_CAUSES]
    return Table(caption, ["cause", "records"], list(counts.items()))


def low_and_high(study: Study, records: Columns, names: list[str], target: str) -> Table:
    """The mean measured target where each of two numeric inputs is low or high."""
    means = conditional_table(records, names, target)
    rows = [(*halves, int(cell["count"]), cell["mean"]) for halves, cell in means.iterrows()]
    header = [*(study.fields[name].title for name in names), "records", f"mean {study.fields[target].title}"]
    caption = "The records themselves, where the two leading numeric inputs are low or high."
    return Table(caption, header, rows)
