"""What a reading of a sheet has to say, and how it is shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from schemas.physics.rows import Level

_PLACES_SHOWN = 12


@dataclass(frozen=True)
class Finding:
    """An error or a warning, with its place as far as it has one: file, sheet, column letter and row."""

    level: Level
    message: str
    file: str = ""
    sheet: str = ""
    letter: str = ""
    row: int | None = None
    # The name under which it keeps its record out of training, if it does.
    excludes: str = ""
    # The field that it is about, if it is about one.
    field: str = ""


def errors(findings: Iterable[Finding]) -> list[Finding]:
    """The findings that are errors."""
    return [finding for finding in findings if finding.level == "error"]


class _Statement(NamedTuple):
    """What the findings on one line of output share: all but their rows."""

    level: Level
    message: str
    file: str
    sheet: str
    letter: str


def _consecutive(rows: list[int]) -> list[list[int]]:
    """Ascending row numbers, in runs without a gap."""
    runs: list[list[int]] = []
    for row in rows:
        if runs and row == runs[-1][-1] + 1:
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


def _span(run: list[int], letter: str) -> str:
    """`B2:B5` for consecutive cells of a column, and `2-5` for whole rows."""
    first = f"{letter}{run[0]}"
    if len(run) == 1:
        return first
    return f"{first}:{letter}{run[-1]}" if letter else f"{first}-{run[-1]}"


def _spans(rows: list[int], letter: str) -> str:
    runs = _consecutive(rows)
    shown = ", ".join(_span(run, letter) for run in runs[:_PLACES_SHOWN])
    hidden = sum(map(len, runs[_PLACES_SHOWN:]))
    return f"{shown} and {hidden} more" if hidden else shown


def _place(statement: _Statement, rows: list[int]) -> str:
    """Where a statement holds, as in `runs.xlsx, Data!B2:B5` or `runs.csv, rows 2-5`."""
    letter = statement.letter
    if letter and rows:
        sheet = f"{statement.sheet}!" if statement.sheet else ""
        return f"{statement.file}, {sheet}{_spans(rows, letter)}"
    parts = [statement.file, statement.sheet]
    if rows:
        noun = "rows" if len(rows) > 1 else "row"
        parts.append(f"{noun} {_spans(rows, letter)}")
    elif letter:
        parts.append(f"column {letter}")
    return ", ".join(filter(None, parts))


def _line(statement: _Statement, rows: list[int]) -> str:
    line = ": ".join(filter(None, (statement.level, _place(statement, rows), statement.message)))
    return "".join(char if char.isprintable() else " " for char in line)


def describe(findings: Iterable[Finding]) -> list[str]:
    """One line for each distinct message, with all its places. Errors come last, where they are seen."""
    rows: dict[_Statement, set[int]] = {}
    for finding in sorted(findings, key=lambda finding: finding.level == "error"):
        is_left_out = finding.excludes and finding.level == "warning"
        message = finding.message + (" (not trained on)" if is_left_out else "")
        statement = _Statement(finding.level, message, finding.file, finding.sheet, finding.letter)
        rows.setdefault(statement, set()).update([finding.row] if finding.row else [])
    return [_line(statement, sorted(numbers)) for statement, numbers in rows.items()]
