"""The study declaration, from which every template, schema, table and request model derives."""

import math
from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal, Self, TypeVar

import pydantic
import yaml

from schemas.errors import CatalitError
from schemas.formulas import names_in

Name = Annotated[str, pydantic.StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
StudyName = Annotated[str, pydantic.StringConstraints(pattern=r"^[a-z][a-z0-9_-]*$", max_length=40)]
Model = TypeVar("Model", bound=pydantic.BaseModel)
LARGEST = 1e100  # within this, nothing that is derived from a value can overflow

# The columns that records have whatever their study.
RESERVED = frozenset(
    {"record_id", "paper", "lab", "doi", "citation", "location", "measured_in"}
    | {"source_file", "source_row", "private", "simulated", "flags", "excluded"}
)


class Declared(pydantic.BaseModel):
    """A frozen value that is checked when built."""

    model_config = pydantic.ConfigDict(frozen=True, extra="forbid")


class Field(Declared):
    """One column of a study's records."""

    label: str
    description: str = ""
    # input: known before the experiment. target: predicted. outcome: measured but not predicted.
    # note: kept with the record and never shown to a model.
    role: Literal["input", "target", "outcome", "note"] = "input"
    type: Literal["number", "category", "composition", "text"] = "number"
    unit: str = ""
    min: float | None = None
    above: float | None = None
    max: float | None = None
    # The least and the greatest value that an experiment could have. One beyond them is a slip.
    plausible: tuple[float, float] | None = None
    choices: tuple[str, ...] = ()
    required: bool = False
    default: float | str | None = None
    # Other spellings of the column's header.
    headers: tuple[str, ...] = ()
    # Headers that also say something about another field: {Corrected conversion: {conversion_basis: ...}}.
    implies: dict[str, dict[Name, str]] = {}
    # For a category: other spellings of its values, each with the spelling to store.
    spellings: dict[str, str] = {}
    # For a number: names that stand for a value, and the text field that may hold such a name.
    named_values: dict[str, float] = {}
    named_by: Name | None = None
    # For a composition: the pairs of element and amount fields that a sheet may give in its place.
    slots: tuple[tuple[Name, Name], ...] = ()
    # For a composition: whether a sheet may give it as a column for each element, with amounts in `unit`.
    element_columns: bool = False
    # For a composition: more names of materials, each with its formula, as in {KIT-6: SiO2}.
    materials: dict[str, str] = {}
    # For a composition of the active elements alone: the category that takes a formula's support.
    support_in: Name | None = None
    # For a composition: the structure that every value must have.
    structure: Literal["perovskite"] | None = None
    # For an input: the heading under which explanations sum it, such as conditions or geometry.
    kind: str = "conditions"
    # For a note: how it follows from inputs and targets. It is then computed, and predicted too.
    # For an input: how other inputs fix it, which suggestions then respect.
    formula: str | None = None
    # For a target: the edges of the bands in which reports show it.
    bands: tuple[float, ...] = ()
    # Categories with one pool are slots for the same kind of thing, such as a first and a second support.
    pool: str = ""
    # For a target that is a rate: the input or derived quantity that it would grow with at constant yield.
    proportional_to: Name | None = None

    @property
    def bounds(self) -> tuple[float, float]:
        """The closed range of possible values."""
        lows = [low for low in (self.min, self.above) if low is not None]
        return max(lows, default=-math.inf), math.inf if self.max is None else self.max

    @property
    def title(self) -> str:
        """The label with its unit, for a header or an axis."""
        return f"{self.label} ({self.unit})" if self.unit else self.label

    def fault(self, value: float) -> str | None:
        """Why a number is impossible for this field, if it is."""
        if not math.isfinite(value):
            return "must be a finite number"
        if self.above is not None and value <= self.above:
            return f"must be above {self.above:g} {self.unit}".rstrip()
        if self.min is not None and value < self.min:
            return f"must be at least {self.min:g} {self.unit}".rstrip()
        if self.max is not None and value > self.max:
            return f"must be at most {self.max:g} {self.unit}".rstrip()
        return None


class Rule(Declared):
    """Something to say about the rows for which a formula holds.

    `refuse` marks an impossible row, which a compilation keeps but no model trains on. `exclude` marks
    one that is stored and not trained on. `flag` only notes. A query that meets a `refuse` or `exclude`
    rule on inputs alone still gets a prediction, and is `outside`.
    """

    when: str
    reason: str
    effect: Literal["refuse", "exclude", "flag"]


class Source(Declared):
    """Somebody else's compilation, which is downloaded and never committed."""

    file: Annotated[str, pydantic.StringConstraints(pattern=r"^[^./\\:][^/\\:]*$")]
    url: Annotated[str, pydantic.StringConstraints(pattern=r"^https?://")]
    sha256: Annotated[str, pydantic.StringConstraints(pattern=r"^[0-9a-f]{64}$")]
    credit: str
    licence: str
    # Whether the licence lets a release hold its rows.
    redistribute: bool = False
    # What `--sheet`, `--map` and `--set` would say of it.
    sheet: str | None = None
    map: dict[str, str] = {}
    set: dict[str, str] = {}
    # Entries of its paper column that stand for another entry, a DOI or a citation.
    same_paper: dict[str, str] = {}


class Study(Declared):
    """What is recorded about one subject, and what is predicted."""

    format: Literal[1]
    name: StudyName
    title: str
    description: str = ""
    simulated: bool = False
    # Identities that tie fields together. They complete records and bound predictions.
    physics: Literal["co2_splitting"] | None = None
    # The columns whose values, together, stay on one side of every split.
    hold_out: tuple[Name, ...] = ("lab",)
    fields: dict[Name, Field]
    # Formulas on inputs that models see beside the inputs themselves.
    derived: dict[Name, str] = {}
    rules: dict[Name, Rule] = {}
    # Headers of the column that names the paper, besides the usual ones.
    paper_headers: tuple[str, ...] = ()
    # Whose runs they are when a sheet names no paper.
    default_lab: str | None = None
    # Headers of columns that are kept as reported and not read.
    ignore: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()
    # Other files to fetch, which hold no records.
    downloads: tuple[Source, ...] = ()

    @pydantic.model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not self.targets or not self.inputs:
            raise ValueError("a study needs at least one field with role `target` and one with `input`")
        if taken := sorted(RESERVED & set(self.fields)):
            raise ValueError(f"every record has a column {taken[0]} already; give that field another name")
        for name, field in self.fields.items():
            if field.role in ("target", "outcome") and field.type != "number":
                raise ValueError(f"{name} has role `{field.role}`, so its type must be `number`")
            if field.role == "input" and field.type == "text":
                raise ValueError(f"{name} is an input, so make its type `category`, or its role `note`")
            _require({part for slot in field.slots for part in slot}, set(self.fields), f"{name}.slots")
            _require({part for said in field.implies.values() for part in said}, set(self.fields), name)
            _require({field.named_by or name}, set(self.fields), f"{name}.named_by")
            _require({field.support_in or name}, {name, *self.inputs}, f"{name}.support_in")
        numbers = {name for name in self.inputs if self.fields[name].type == "number"}
        for name, field in self.fields.items():
            _require(
                {field.proportional_to or ""} - {""}, {*numbers, *self.derived}, f"{name}.proportional_to"
            )
            allowed = {"input": numbers, "note": {*numbers, *self.targets}}.get(field.role, set())
            _require(set(names_in(field.formula or "0")), allowed, f"{name}.formula")
        for name, formula in self.derived.items():
            _require(set(names_in(formula)), numbers, f"derived.{name}")
        for name, rule in self.rules.items():
            _require(set(names_in(rule.when)), set(self.fields), f"rules.{name}")
        _require(set(self.hold_out), {*self.fields, "lab", "paper"}, "hold_out")
        return self

    def title_of(self, name: str) -> str:
        """Of a field or a derived quantity."""
        return self.fields[name].title if name in self.fields else name

    def with_role(self, role: str) -> list[str]:
        return [name for name, field in self.fields.items() if field.role == role]

    @cached_property
    def inputs(self) -> list[str]:
        return self.with_role("input")

    @cached_property
    def targets(self) -> list[str]:
        return self.with_role("target")

    @cached_property
    def results(self) -> dict[str, str]:
        """The formulas of the quantities that follow from the targets."""
        return {name: one.formula for name, one in self.fields.items() if one.formula and one.role == "note"}


def _require(names: set[str], allowed: set[str], place: str) -> None:
    if unknown := sorted(names - allowed):
        raise ValueError(f"{place} names {', '.join(unknown)}; it can use {', '.join(sorted(allowed))}")


def explain(error: pydantic.ValidationError) -> str:
    """Every fault of a validation error, one per line, each with its place."""
    return "\n".join(
        f"  {'.'.join(map(str, fault['loc'])) or 'the file'}: {fault['msg'].removeprefix('Value error, ')}"
        for fault in error.errors()
    )


def parse_yaml(model: type[Model], text: bytes | str, name: str, kind: str) -> Model:
    """The YAML text of the file `name` as a `model`, which messages call a `kind`."""
    try:
        return model.model_validate(yaml.load(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)))
    except yaml.YAMLError as error:
        raise CatalitError(f"{name} is not valid YAML: {error}") from None
    except pydantic.ValidationError as error:
        raise CatalitError(f"{name} is not a valid {kind}:\n{explain(error)}") from None


def read_study(path: Path) -> Study:
    """The declaration in a YAML file."""
    return parse_yaml(Study, path.read_bytes(), path.name, "study declaration")
