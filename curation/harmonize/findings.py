"""What a reading of a sheet has to say, and how it is shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from schemas.physics.rows import Level

_PLACES_SHOWN = 12


@dataclass(frozen=True)
class Finding:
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
    return [finding for finding in findings if finding.level == "error"]


def _spans(rows: list[int], letter: str) -> str:
    runs = [[row for _, row in run] for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0])]
    dash = f":{letter}" if letter else "-"
    spans = [f"{letter}{run[0]}" + (f"{dash}{run[-1]}" if len(run) > 1 else "") for run in runs]
    hidden = sum(map(len, runs[_PLACES_SHOWN:]))
    return ", ".join(spans[:_PLACES_SHOWN]) + (f" and {hidden} more" if hidden else "")


def _place(file: str, sheet: str, letter: str, rows: list[int]) -> str:
    if letter and rows:
        return f"{file}, {sheet}{'!' if sheet else ''}{_spans(rows, letter)}"
    part = f"row{'s' if len(rows) > 1 else ''} {_spans(rows, '')}" if rows else letter and f"column {letter}"
    return ", ".join(filter(None, (file, sheet, part)))


def describe(findings: Iterable[Finding]) -> list[str]:
    """One line for each thing said, with all its places. Errors come last, where they are seen."""
    rows: dict[tuple[str, str, str, str, str], set[int]] = {}
    for finding in sorted(findings, key=lambda finding: finding.level == "error"):
        is_left_out = finding.excludes and finding.level == "warning"
        message = finding.message + (" (not trained on)" if is_left_out else "")
        line = (finding.level, message, finding.file, finding.sheet, finding.letter)
        rows.setdefault(line, set()).update([finding.row] if finding.row else [])
    lines = [
        ": ".join(filter(None, (level, _place(file, sheet, letter, sorted(numbers)), message)))
        for (level, message, file, sheet, letter), numbers in rows.items()
    ]
    return ["".join(char if char.isprintable() else " " for char in line) for line in lines]
