"""Commands that make a new study, and a release of the records."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from catalit.commands.curate import SheetFile, SheetName
from schemas.workspace import Workspace

if TYPE_CHECKING:
    from schemas.study import Study

app = typer.Typer()
study_app = typer.Typer(help="Make a study of your own subject.", no_args_is_help=True)
app.add_typer(study_app, name="study")


def _columns(option: str, meaning: str) -> Any:
    return typer.Option(option, metavar="COL", help=meaning, rich_help_panel="Settle a guess")


@study_app.command()
def new(
    name: str,
    file: SheetFile,
    target: Annotated[list[str], typer.Option(metavar="COL", help="A column to predict.")],
    paper: Annotated[str | None, typer.Option(metavar="COL", help="The column that names the paper.")] = None,
    ignore: Annotated[list[str] | None, typer.Option(metavar="COL", help="A column not to read.")] = None,
    inputs: Annotated[list[str] | None, _columns("--input", "Known before the experiment.")] = None,
    catalyst: Annotated[
        list[str] | None, _columns("--catalyst", "An input that describes the catalyst.")
    ] = None,
    condition: Annotated[list[str] | None, _columns("--condition", "An input that suggest may set.")] = None,
    geometry: Annotated[list[str] | None, _columns("--geometry", "An input that the reactor fixes.")] = None,
    outcome: Annotated[list[str] | None, _columns("--outcome", "Measured, and not predicted.")] = None,
    note: Annotated[list[str] | None, _columns("--note", "A label, which no model sees.")] = None,
    sheet: SheetName = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite an earlier draft, edits too.")
    ] = False,
) -> None:
    """Draft a study's declaration from a sheet. Options that name a column may be repeated."""
    from curation.drafting.draft import new_study

    stated = {
        "target": target,
        "paper": [paper] if paper else [],
        "ignore": ignore or [],
        "input": inputs or [],
        "catalyst": catalyst or [],
        "condition": condition or [],
        "geometry": geometry or [],
        "outcome": outcome or [],
        "note": note or [],
    }
    drafted = new_study(Workspace.find(), name, file, stated, sheet, replace)
    if drafted.doubts:
        print("Check these guesses. To change one, run this again with --replace and the option shown.")
        print("\n".join(f"  {doubt}" for doubt in drafted.doubts))
    print(f"Wrote {drafted.path}")
    for heading, names in _fields_by_use(drafted.study).items():
        print(f"  {heading}: {', '.join(names)}")
    for fault in drafted.faults:
        print(fault.replace("error", "warning", 1), file=sys.stderr)
    sheet_option = f' --sheet "{sheet}"' if sheet else ""
    keep_option = " --keep-flagged (or mend those cells first)" if drafted.faults else ""
    print(f'Next: catalit add {name} "{file}"{sheet_option}{keep_option}')


def _fields_by_use(study: "Study") -> dict[str, list[str]]:
    """The names of the targets, of the inputs of each kind, and of the fields that no model sees."""
    uses = {"targets": study.targets}
    for name in study.inputs:
        uses.setdefault(f"inputs, {study.fields[name].kind}", []).append(name)
    uses |= {"outcomes": study.with_role("outcome"), "notes": study.with_role("note")}
    return {heading: names for heading, names in uses.items() if names}


@app.command()
def release(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    study: Annotated[list[str] | None, typer.Option(help="Only this study.")] = None,
    version: Annotated[str | None, typer.Option(help="Three numbers. By default, the date.")] = None,
    author: Annotated[list[str] | None, typer.Option(help="Who to cite.")] = None,
    licence: Annotated[str, typer.Option(help="An SPDX name.")] = "CC-BY-4.0",
    private: Annotated[bool, typer.Option("--include-private", help="Unpublished records too.")] = False,
    restricted: Annotated[
        bool, typer.Option("--include-restricted", help="Sources whose licence does not allow it too.")
    ] = False,
) -> None:
    """Write the records that may be shared as a versioned data package."""
    from curation.release.pages import left_out
    from curation.release.write import Terms, write_release

    terms = Terms(version, author or (), licence, private, restricted)
    written = write_release(Workspace.find(), folder, study or (), terms)
    print(f"Wrote version {written.version} to {folder}, under {written.licence}.")
    for part in written.parts:
        if part.resources:
            print(f"  {part.study.name}: {len(part.resources[0].frame)} records")
    for line in left_out(written):
        print(f"  left out of {line}")
