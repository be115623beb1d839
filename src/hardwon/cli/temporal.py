"""Commands for Temporal."""

import typer

app = typer.Typer()
