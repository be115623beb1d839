"""The command that gives a brief."""

import typer

app = typer.Typer()
