"""`catalit models`: the saved versions of a study's model."""

import sys
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from catalit.commands.model import StudyName
from schemas.errors import CatalitError
from schemas.workspace import Workspace

if TYPE_CHECKING:
    from pipelines.model.card import Card

app = typer.Typer(help="List, show, compare and pin saved models.")


def _card(workspace: Workspace, study: str, version: str | None) -> "Card":
    from catalit.history import require_model
    from pipelines.model import registry
    from pipelines.model.archive import read_card

    if not version:
        return read_card(registry.current_file(workspace, study))
    require_model(workspace, workspace.study(study).name, version)
    return read_card(registry.file_of(workspace, study, version))


@app.callback(invoke_without_command=True)
def every_study(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_versions(None)


@app.command("list")
def list_versions(study: Annotated[str | None, typer.Argument(metavar="[STUDY]")] = None) -> None:
    """List the saved models, the oldest first. R² is of the first target, on held-out groups."""
    from pipelines.markdown import table
    from pipelines.model import registry
    from pipelines.params import read_params

    workspace = Workspace.find()
    plans = read_params(workspace).studies
    names = [workspace.study(study).name] if study else list(plans)
    rows = []
    for name in names:
        current = registry.pointer(workspace, name).version
        is_pinned = name in plans and plans[name].pin == current
        mark = "pinned" if is_pinned else "current"
        for file in registry.versions(workspace, name):
            saved = datetime.fromtimestamp(file.stat().st_mtime).isoformat(" ", "minutes")
            rows.append((name, file.stem, mark if file.stem == current else "", saved, *_summary(file)))
    if rows:
        print(table(["study", "version", "", "saved", "recipe", "records", "R²"], rows))
    else:
        print("No model is saved yet: run `catalit run`.")


class _Summary(NamedTuple):
    recipe: str
    records: str | None = None
    r2: float | None = None


def _summary(file: Path) -> _Summary:
    from pipelines.model.archive import read_card

    try:
        card = read_card(file)
    except CatalitError:
        return _Summary("damaged")
    first_target = next(iter(card.scores.model.values()), None)
    records = f"{card.data.records}{' simulated' if card.simulated else ''}"
    return _Summary(card.recipe.name, records, first_target.pooled.r2 if first_target else None)


@app.command()
def pull(study: StudyName) -> None:
    """Get the models of earlier commits from the DVC remote, and list them."""
    from catalit.history import pull_models

    workspace = Workspace.find()
    pulled = list(pull_models(workspace, workspace.study(study).name))
    if lacking := pulled.count(None):
        print(f"warning: DVC cannot get {lacking} of them; they may never have been pushed", file=sys.stderr)
    list_versions(study)


@app.command()
def show(
    study: StudyName, version: Annotated[str | None, typer.Argument(metavar="[VERSION]")] = None
) -> None:
    """Print a model's card. By default, the current model's."""
    from pipelines.model.card_text import card_text

    print(card_text(_card(Workspace.find(), study, version)), end="")


@app.command()
def compare(study: StudyName, first: str, second: str) -> None:
    """Show two versions side by side: their scores, and what differs in their data, recipe and code."""
    from pipelines.model.card_text import comparison

    workspace = Workspace.find()
    print(comparison(_card(workspace, study, first), _card(workspace, study, second)))


@app.command()
def pin(study: StudyName, version: str) -> None:
    """Serve this version, whatever later runs train."""
    from catalit.pins import set_pin

    set_pin(Workspace.find(), study, version)


@app.command()
def unpin(study: StudyName) -> None:
    """Serve the pipeline's latest model again."""
    from catalit.pins import set_pin

    set_pin(Workspace.find(), study, None)
