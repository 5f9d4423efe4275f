"""Commands that package and serve models."""

from pathlib import Path
from typing import Annotated

import typer

from schemas.workspace import Workspace

app = typer.Typer()

Studies = Annotated[list[str], typer.Argument(metavar="STUDY...")]


def _current_files(studies: list[str]) -> dict[str, Path]:
    from pipelines.model.registry import current_file

    workspace = Workspace.find()
    return {study: current_file(workspace, study) for study in studies}


@app.command()
def bento(studies: Studies) -> None:
    """Build one bento of these studies' current models, and print its tag."""
    from serving.bento import build_bento

    print(build_bento(_current_files(studies)))


@app.command()
def serve(studies: Studies, port: Annotated[int, typer.Option(min=1, max=65535)] = 3000) -> None:
    """Serve the current models on this machine only.

    The address that it prints holds a token. Private records are shown only with it.
    """
    from serving import launch

    launch.serve(_current_files(studies), port)
