"""The command that decides on proposals."""

import typer

app = typer.Typer()
