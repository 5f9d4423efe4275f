"""The one reader of conditions and own runs, from a file, a DataFrame, a request or a form."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self, TypeAlias

import numpy as np

from curation.harmonize import slips
from curation.harmonize.columns import Purpose
from curation.harmonize.findings import Finding, describe, errors
from curation.harmonize.frames import Frame, as_cells
from curation.harmonize.headers import Headers
from curation.harmonize.record import says_yes
from curation.harmonize.rows import Cells, Rows
from curation.harmonize.rules import breaches
from curation.harmonize.sheets import Options, read_sheet
from curation.harmonize.tables import harmonize_cells, label_of
from curation.readers.table import text_of
from schemas.chemistry.composition import lists_amounts
from schemas.errors import CatalitError, CatalitWarning
from schemas.expressions import names_in
from schemas.study import Study

MOST_RUNS = 1000
MOST_FAULTS = 20
CONFIRMED = "value_confirmed"

Columns = dict[str, np.ndarray]  # by field: floats with NaN, or text with "", for what is unknown


@dataclass(frozen=True)
class File:
    """A file's content, with what the user said of it."""

    name: str
    data: bytes
    options: Options = field(default_factory=Options)


Table: TypeAlias = Frame | File


@dataclass(frozen=True)
class Conditions:
    """Rows to predict for, in the study's fields and units."""

    columns: Columns  # the study's inputs
    labels: Columns  # of a file: the columns that are no field, and formulas as they were typed
    findings: list[Finding]  # all of them warnings


@dataclass(frozen=True)
class Runs:
    """A user's own measurements, in the study's fields and units."""

    columns: Columns  # the inputs and targets of the runs that can be used
    confirmed: np.ndarray  # (runs,), whether the user vouched for each
    findings: list[Finding]  # all of them warnings
    left_out: list[Finding]  # those of them that say why a run is not among them

    def with_warnings(self) -> Self:
        """These runs, after a `CatalitWarning` for each cause that left one out."""
        for line in describe(self.left_out):
            warnings.warn(line.removeprefix("warning: "), CatalitWarning, stacklevel=2)
        return self

    def require_any(self) -> None:
        """Raise a `CatalitError` with the causes, if no run can be used."""
        if not len(self.confirmed):
            raise CatalitError("\n".join(["none of the runs can be used:", *describe(self.left_out)]))

    def as_table(self) -> Columns:
        """The runs as a table that reads back as it is."""
        return self.columns | ({CONFIRMED: self.confirmed} if self.confirmed.any() else {})


class ConditionsReader:
    """Reads tables for one study. A fault raises one `CatalitError` that names every row and field."""

    def __init__(self, study: Study) -> None:
        self.study = study
        self._headers = Headers(study)

    @cached_property
    def partial(self) -> Self:
        """The reader for which no input is required, and none has a default."""
        optional = {
            name: declared.model_copy(update={"required": False, "default": None})
            for name, declared in self.study.fields.items()
        }
        return type(self)(self.study.model_copy(update={"fields": optional}))

    def conditions(self, table: Table, what: str = "conditions") -> Conditions:
        """The study's inputs for each row. `what` is the name of the table in messages."""
        parts, findings = self._harmonized(table, "conditions", what)
        findings += _findings_on(parts)
        _refuse(findings)
        labels = _labels(parts) if isinstance(table, File) else {}
        return Conditions(_joined(parts, self.study.inputs), labels, findings)

    def form(self, typed: Mapping[str, str]) -> tuple[Columns, dict[str, str]]:
        """One row of inputs as typed, by field: what is understood of it, and the fault of each field."""
        table = {name: [typed.get(name, "")] for name in self.study.inputs}
        parts, _ = self._harmonized(table, "conditions", "")
        faults = {fault.field: fault.message for fault in reversed(errors(_findings_on(parts)))}
        return _joined(parts, self.study.inputs), faults

    def runs(self, table: Table, on_record: Columns | None = None) -> Runs:
        """One lab's measurements, without those whose result is only a bound or that look like a slip.

        `on_record` has the targets of other labs' records, beside which even a single run can look like one.
        """
        study = self.study
        parts, findings = self._harmonized(table, "runs", "my_runs")
        for rows in parts:
            self._check_runs(rows)
        _refuse(findings + _findings_on(parts))
        columns = _joined(parts, [*study.inputs, *study.targets])
        origins = [(rows, at) for rows in parts for at in range(len(rows))]
        confirmed = np.concatenate([_is_marked(rows, CONFIRMED) for rows in parts])
        kept: np.ndarray = np.any([np.isfinite(columns[name]) for name in study.targets], axis=0)
        on_record = on_record or dict.fromkeys(study.targets, np.zeros(0))
        for slip in slips.find_slips(study, columns, np.zeros(len(origins)), confirmed, on_record):
            kept[slip.at] = False
            rows, at = origins[slip.at]
            remedy = f'mend it, or put yes beside it in a column "{CONFIRMED}"'
            rows.say_at(at, "warning", f"{slip.message}; {remedy}", slip.field, slips.EXCLUDES)
        findings += _findings_on(parts)
        return Runs(
            {name: values[kept] for name, values in columns.items()},
            confirmed[kept],
            findings,
            left_out=[finding for finding in findings if finding.excludes],
        )

    def _check_runs(self, rows: Rows) -> None:
        """Refuse simulated runs and impossible results. Inputs that are odd together still teach."""
        study = self.study
        on_results = [
            name
            for name, rule in study.rules.items()
            if rule.effect == "refuse" and not names_in(rule.when) <= set(study.inputs)
        ]
        for breach in breaches(study, on_results, rows.__getitem__):
            rows.say_at(breach.at, breach.level, breach.message)
        if not study.simulated:
            message = f"the row is simulated, and {study.name} holds measurements; remove it"
            rows.say(_is_marked(rows, "simulated"), "error", message)

    def _harmonized(self, table: Table, purpose: Purpose, name: str) -> tuple[list[Rows], list[Finding]]:
        """The rows of each of a file's tables, and the findings that are not about one row."""
        if isinstance(table, File):
            sheet = read_sheet(self._headers, table.data, table.name, table.options, purpose)
            tables = [Cells.of(part) for part in sheet.tables]
            findings = list(sheet.findings)
            _refuse([] if tables else findings)
        else:
            tables = [as_cells(self._headers, table, name)]
            findings = []
        count = sum(len(cells.numbers) for cells in tables)
        if purpose == "runs" and count > MOST_RUNS:
            raise CatalitError(
                f"{tables[0].file} has {count} rows and the limit is {MOST_RUNS}; "
                "add them to the store and retrain"
            )
        parts = []
        for cells in tables:
            rows, plan = harmonize_cells(self._headers, cells, purpose)
            parts.append(rows)
            findings += plan.findings
        return parts, findings


def _findings_on(parts: list[Rows]) -> list[Finding]:
    return [finding for rows in parts for _, finding in sorted(rows.findings, key=lambda pair: pair[0])]


def _refuse(findings: list[Finding]) -> None:
    """Raise the errors. A column that was not read may be the cause, so that is said with them."""
    if faults := errors(findings):
        unread = [finding for finding in findings if finding.level == "warning" and finding.row is None]
        lines = [line.removeprefix("error: ") for line in describe(faults) + describe(unread)]
        more = [f"and {len(lines) - MOST_FAULTS} more"] if len(lines) > MOST_FAULTS else []
        raise CatalitError("\n".join(lines[:MOST_FAULTS] + more))


def _is_marked(rows: Rows, name: str) -> np.ndarray:
    if name not in rows.origin:
        return rows.nowhere()
    return np.array([says_yes(text) for text in rows.origin[name]], dtype=bool)


def _joined(parts: list[Rows], names: list[str]) -> Columns:
    return {name: np.concatenate([rows[name] for rows in parts]) for name in names}


def _labels_of_table(rows: Rows) -> Columns:
    texts = [np.array(list(map(text_of, cells)), dtype=object) for cells in rows.cells.arrays]
    labels = {label_of(rows.cells.columns[position]): texts[position] for position in rows.extras}
    for name, position in rows.places.items():
        if name in rows.study.inputs and rows.study.fields[name].type == "composition":
            typed = texts[position]
            is_formula = np.array([not lists_amounts(text) for text in typed], dtype=bool)
            labels[f"{name} as typed"] = np.where(is_formula & (typed != rows[name]), typed, "")
    return labels


def _labels(parts: list[Rows]) -> Columns:
    """What tells a file's rows apart for its user: its other columns, and formulas as they were typed."""
    labels = [_labels_of_table(rows) for rows in parts]
    names = dict.fromkeys(name for part in labels for name, texts in part.items() if (texts != "").any())
    blanks = [np.full(len(rows), "", dtype=object) for rows in parts]
    return {
        name: np.concatenate([part.get(name, blank) for part, blank in zip(labels, blanks, strict=True)])
        for name in names
    }
