"""Commands that gather and promote chat."""

import typer

app = typer.Typer()
