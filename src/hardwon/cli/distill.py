"""The command that has a model read."""

import typer

app = typer.Typer()
