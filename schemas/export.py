"""Tables written for other programs, in which a user's text stays text."""

import csv
import re
from typing import TextIO

import pandas as pd

_FORMULA = re.compile(r"'*[\s]*[=+\-@]|[\t\r]")
_GUARDED = re.compile(r"'+\s*[=+\-@]")


def guard(text: str) -> str:
    """Text that a spreadsheet will not run: an apostrophe goes before what looks like a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    """The text that `guard` was given."""
    return text[1:] if _GUARDED.match(text) else text


def _cell(value: object) -> str:
    """One value as the text of a CSV cell."""
    if isinstance(value, str):
        return guard(value)
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return "" if value != value else f"{value:.12g}"
    return "" if value is None or value is pd.NA or value is pd.NaT else str(value)


def write_csv(frame: pd.DataFrame, stream: TextIO) -> None:
    """Write a table without its index. Numbers have up to 12 digits, and what is unknown is empty."""
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(guard(str(name)) for name in frame.columns)
    columns = [column.tolist() for _, column in frame.items()]
    writer.writerows(map(_cell, row) for row in zip(*columns, strict=True))
