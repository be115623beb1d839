"""Commands on lessons."""

import typer

app = typer.Typer()
