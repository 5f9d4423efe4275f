"""One row on its way from a sheet to the store."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from curation.harmonize.findings import Finding, Level
from curation.readers.table import Table
from schemas.units import Conversion, tidy

Kind = Literal["converted", "assumed", "derived", "qualified", "corrected", "amended"]


class Step(NamedTuple):
    """Something that stands between what was reported and what is stored."""

    field: str
    kind: Kind
    detail: str


@dataclass(eq=False)
class Record:
    table: Table
    row: int
    # Where each field stands among the table's columns.
    places: dict[str, int]
    # Known values only, by field.
    values: dict[str, float | str] = field(default_factory=dict)
    # The cells that say where it comes from.
    origin: dict[str, str] = field(default_factory=dict)
    # The cells of columns that are no field.
    extras: tuple[tuple[str, str], ...] = ()
    conversions: dict[str, Conversion] = field(default_factory=dict)
    # Fields that are empty for a reason that has been given.
    explained: set[str] = field(default_factory=set)
    steps: list[Step] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)

    def is_marked(self, name: str) -> bool:
        """Whether the sheet says that it is `private`, or `simulated`."""
        return self.origin.get(name, "").lower() in ("true", "yes", "y", "1")

    def number(self, name: str) -> float | None:
        value = self.values.get(name)
        return None if value is None else float(value)

    def put(self, name: str, value: float | str, kind: Kind, detail: str) -> None:
        self.values[name] = value if isinstance(value, str) else tidy(value)
        self.steps.append(Step(name, kind, detail))

    def say(self, level: Level, message: str, name: str = "", excludes: str = "") -> None:
        """Add a finding, at the cell of the field `name` if the sheet has one."""
        letter = self.table.columns[self.places[name]].letter if name in self.places else ""
        self.findings.append(
            Finding(level, message, self.table.file, self.table.sheet, letter, self.row, excludes)
        )

    def refuse(self, name: str, message: str, excludes: str = "") -> None:
        """Empty a field for a fault."""
        self.values.pop(name, None)
        self.explained.add(name)
        self.say("error", message, name, excludes)
