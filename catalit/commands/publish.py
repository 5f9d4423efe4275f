"""Commands that make a new study, and a release of the records."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from schemas.workspace import Workspace

app = typer.Typer()
study_app = typer.Typer(help="Make a study of your own subject.", no_args_is_help=True)
app.add_typer(study_app, name="study")


@study_app.command()
def new(
    name: str,
    file: Path,
    target: Annotated[list[str], typer.Option(metavar="COL", help="A column to predict.")],
    paper: Annotated[str | None, typer.Option(metavar="COL", help="The column that names the paper.")] = None,
    ignore: Annotated[list[str] | None, typer.Option(metavar="COL", help="A column not to read.")] = None,
) -> None:
    """Draft a study's declaration from a sheet."""
    from curation.drafting.draft import new_study

    drafted = new_study(Workspace.find(), name, file, target, paper, ignore or ())
    print(f"Wrote {drafted.path}. Read it over.")
    for role in ("target", "input", "outcome", "note"):
        if names := drafted.study.with_role(role):
            print(f"  {role}s: {', '.join(names)}")
    for fault in drafted.faults:
        print(fault.replace("error", "warning", 1), file=sys.stderr)
    keep = " --keep-flagged (or mend those cells first)" if drafted.faults else ""
    print(f'Next: catalit add {name} "{file}"{keep}')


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
    for part in (part for part in written.parts if part.resources):
        print(f"  {part.study.name}: {len(part.resources[0].frame)} records")
    for line in left_out(written):
        print(f"  left out of {line}")
