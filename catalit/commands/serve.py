"""Commands that package and serve models."""

from typing import Annotated

import typer

from schemas.workspace import Workspace

app = typer.Typer()


@app.command()
def bento(studies: Annotated[list[str], typer.Argument(metavar="STUDY...")]) -> None:
    """Build one bento of these studies' current models, and print its tag."""
    from pipelines.registry import current_file
    from serving.bento import build_bento

    print(build_bento({study: current_file(Workspace.find(), study) for study in studies}))


@app.command()
def serve(
    studies: Annotated[list[str], typer.Argument(metavar="STUDY...")],
    port: Annotated[int, typer.Option(min=1, max=65535)] = 3000,
) -> None:
    """Serve the current models on this machine only."""
    from serving.launch import serve as launch

    launch(Workspace.find(), studies, port)
