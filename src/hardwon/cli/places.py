"""The commands that ask about one file."""

import os
from pathlib import Path
from typing import Annotated

import typer

from hardwon.checkouts.checkout import Checkout
from hardwon.checkouts.folders import checkout_for
from hardwon.cli.checkouts import project_here
from hardwon.cli.options import AsJson, ProjectHere
from hardwon.cli.output import complain, say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory

app = typer.Typer()


@app.command(cls=Command, rich_help_panel="Ask")
def companions(
    path: Annotated[str, typer.Argument(help="A file here, or its path in the repository.")],
    project: ProjectHere = None,
    as_json: AsJson = False,
) -> None:
    """List the files that usually change together with a file."""
    project = project_here(project)
    root = checkout_for(project)
    with Memory(project=project) as memory:
        found = memory.companions(_in_repository(path, root))
    if root:
        checkout = Checkout(root, [])
        found = found.model_copy(update={"files": [one for one in found.files if checkout.has(one.path)]})
    if as_json:
        say_json(found)
    elif found.files:
        say("\n".join(f"{one.together} of {found.changes} changes  {one.path}" for one in found.files))
    elif found.changes:
        complain(f"No other file usually changes with {found.path}.")
    else:
        complain(f"No change to {found.path} is known. `mem ingest --source commits:.` reads a repository's history.")


@app.command("file", cls=Command, rich_help_panel="Ask")
def about_file(
    path: Annotated[str, typer.Argument(help="A file here, or its path in the repository.")],
    project: ProjectHere = None,
    as_json: AsJson = False,
) -> None:
    """Print what is known of a file: its notes, earlier work on it, and what changes with it."""
    project = project_here(project)
    checkout = checkout_for(project)
    with Memory(project=project) as memory:
        found = memory.about_file(_in_repository(path, checkout), checkout=checkout)
    if as_json:
        say_json(found)
    elif found.text:
        say(found.text)
    else:
        complain(f"Nothing is known of {found.path}.")


def _in_repository(path: str, root: Path | None) -> str:
    file = Path(os.path.realpath(path))
    is_here = root and file.is_relative_to(root) and (os.path.lexists(file) or Path(path).is_absolute())
    return file.relative_to(root).as_posix() if root and is_here else path
