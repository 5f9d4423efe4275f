"""Figures and tables as Markdown, in which users' text stays text."""

import re
from collections.abc import Iterable
from typing import Any


def figure_text(value: Any) -> str:
    """A value on one line: a number to three digits, or whole if it is large, and a dash for None."""
    if value is None:
        return "–"
    if not isinstance(value, float):
        return " ".join(str(value).split())
    if abs(value) < 1000:
        return f"{value:.3g}"
    return f"{value:.0f}" if abs(value) < 1e6 else f"{value:.4g}"


def escaped(value: Any) -> str:
    """A value as text in which nothing is markup."""
    return re.sub(r"([\\|<>\[\]*`&])", r"\\\1", figure_text(value))


def table(header: Iterable[str], rows: Iterable[Iterable[Any]]) -> str:
    """A table whose columns line up, so that it also reads well in a terminal."""
    lines = [[escaped(value) for value in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)
