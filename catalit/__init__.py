"""The literature on CO₂ and CH₄ conversion as a checked database, and models for your own reactor.

Each function works on the workspace that holds the current folder.
"""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal

from schemas.errors import CatalitError, CatalitWarning
from schemas.workspace import Workspace as _Workspace

if TYPE_CHECKING:
    import pandas as pd

    from catalit.intake import CheckResult
    from curation.added import Added
    from curation.harmonize.conditions import Runs
    from pipelines.design.search import Suggestions
    from pipelines.model.model import Model

__all__ = ["CatalitError", "CatalitWarning", "add", "check", "explain", "fit", "load", "records", "suggest"]


def check(
    study: str,
    table: "pd.DataFrame | PathLike[str] | str",
    *,
    map: Mapping[str, str] | None = None,
    set: Mapping[str, str | float] | None = None,
    ignore: Iterable[str] = (),
    sheet: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    lab: str | None = None,
    references: PathLike[str] | str | None = None,
    private: bool | None = None,
    name: str | None = None,
) -> "CheckResult":
    """Read a table as records of a study, and store nothing.

    Args:
        study: the study's name.
        table: a DataFrame, or the path of a CSV, TSV, xlsx, xls, ods, docx or PDF file.
        map: what columns hold, by header or letter: `{"Y": "conversion (%)"}`.
        set: values that hold for every row: `{"gap": "2.5 mm"}`.
        ignore: columns to keep and not read.
        sheet: the one sheet, table or series to read.
        decimal: the decimal mark of numbers that are given as text, if they leave it open.
        lab: the lab whose own runs the rows without a source are. Papers in the table join it.
        references: what reference numbers mean: a list that the study ships, or a file.
        private: True keeps every row out of git and releases, and False publishes every row. By
            default, a row is private unless it has a publication.
        name: the table's `source_file`. By default it is the file's name, or follows from a DataFrame's
            content. `add` takes tables of one name for versions of one table.

    Returns:
        The `records`, the `findings`, and whether they are `ok`. Errors also give one `CatalitWarning`.

    Raises:
        CatalitError: the table cannot be read at all.
    """
    from catalit import intake

    request = intake.Request.from_options(map, set, ignore, sheet, decimal, lab, references, private, name)
    return intake.check(study, table, request)


def add(
    study: str,
    table: "pd.DataFrame | PathLike[str] | str",
    *,
    map: Mapping[str, str] | None = None,
    set: Mapping[str, str | float] | None = None,
    ignore: Iterable[str] = (),
    sheet: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    lab: str | None = None,
    references: PathLike[str] | str | None = None,
    private: bool | None = None,
    name: str | None = None,
    keep_flagged: bool = False,
    replace: bool = False,
) -> "Added":
    """Check a table and store it: all or nothing, and a second time changes nothing.

    It takes the arguments of `check`, and these:

    Args:
        keep_flagged: store a compilation's faulty rows too, flagged.
        replace: replace the stored version of this table.

    Returns:
        The `new` records, all `stored` ones, and the `files` to commit. Each doubt is a `CatalitWarning`.

    Raises:
        CatalitError: nothing was stored, for the faults that it lists.
    """
    from catalit import intake

    request = intake.Request.from_options(map, set, ignore, sheet, decimal, lab, references, private, name)
    return intake.add(study, table, request, keep_flagged, replace)


def records(study: str) -> "pd.DataFrame":
    """Every stored record of a study, flagged ones too."""
    from curation import store

    return store.records(_Workspace.find(), study)


def fit(study: str, records: "pd.DataFrame", recipe: str = "default") -> "Model":
    """A recipe of `params.yaml`, fitted on those of these records that are fit to train on.

    A record that looks like a slip is left out with a `CatalitWarning`, unless its `value_confirmed` is true.
    """
    from curation.records.screening import without_slips
    from pipelines.task import Task

    workspace = _Workspace.find()
    task = Task.of(workspace, study, without_slips(workspace.study(study), records))
    return task.fit(task.recipe(recipe))


def load(study: str, version: str | None = None) -> "Model":
    """The model that the pipeline chose, or a saved version."""
    from pipelines import registry

    return registry.load(_Workspace.find(), study, version)


def explain(
    model: "Model", conditions: "pd.DataFrame", my_runs: "pd.DataFrame | Runs | None" = None
) -> "pd.DataFrame":
    """SHAP values under each row's index. For each target, `baseline` and they add up to `prediction`."""
    from pipelines.explanation.shapley import explain

    return explain(model, conditions, my_runs)


def suggest(
    model: "Model | str",
    candidates: "pd.DataFrame | None" = None,
    my_runs: "pd.DataFrame | Runs | None" = None,
    **goal: Any,
) -> "Suggestions":
    """Conditions to run, in the result's `table`. Given a study's name and no model, from `my_runs` alone.

    The keywords are maximize, minimize, where, fixed, bounds, mode, count, samples, penalties and seed.
    """
    from pipelines.design import from_scratch, search
    from pipelines.design.goal import read_goal

    if isinstance(model, str):
        return from_scratch.suggest_from_scratch(
            _Workspace.find().study(model), read_goal(goal), candidates, my_runs
        )
    return search.suggest(model, read_goal(goal), candidates, my_runs)
