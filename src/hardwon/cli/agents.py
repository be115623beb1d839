"""Commands that plug into agents."""

import typer

app = typer.Typer()
