"""The rules of a declaration, applied to rows."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from curation.readers.table import text_of
from schemas.expressions import evaluate, names_in
from schemas.physics.rows import Level
from schemas.study import Study


class Breach(NamedTuple):
    """What one rule says of one row."""

    at: int  # the index of the row
    level: Level
    message: str
    excludes: str


def _shown(value: float | str) -> str:
    return text_of(value) if value == value and value != "" else "empty"


def breaches(study: Study, names: Iterable[str], column: Callable[[str], np.ndarray]) -> Iterator[Breach]:
    """What the rules called `names` have to say. `column` gives the values of a field."""
    for name in names:
        rule = study.rules[name]
        columns = {field: column(field) for field in sorted(names_in(rule.when))}
        for at in np.flatnonzero(evaluate(rule.when, columns)).tolist():
            if rule.effect == "refuse":
                values = ", ".join(f"{field} is {_shown(values[at])}" for field, values in columns.items())
                yield Breach(at, "error", f"{rule.reason} ({values})", name)
            else:
                yield Breach(at, "warning", rule.reason, name if rule.effect == "exclude" else "")
