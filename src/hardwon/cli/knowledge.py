"""Commands on skills and notes."""

import typer

app = typer.Typer()
