"""Commands that bring records in and show them."""

import typer

app = typer.Typer()
