"""Commands that train, use and serve models."""

import typer

app = typer.Typer()
