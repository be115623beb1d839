"""Commands on guards."""

import typer

app = typer.Typer()
