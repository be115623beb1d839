"""The command that lists a project's commands."""

from typing import Annotated

import typer

from hardwon.cli.options import AsJson, Project
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory
from hardwon.model.commands import ProjectCommand

app = typer.Typer()


@app.command(cls=Command, rich_help_panel="Ask")
def commands(
    purpose: Annotated[str | None, typer.Argument(help="Only one of setup, test, lint, format and build.")] = None,
    project: Project = None,
    as_json: AsJson = False,
) -> None:
    """List the project's ways to set up, test, lint, format and build, from what passed in its runs."""
    with Memory(project=project, learn_in_background=False) as memory:
        found = memory.commands(purpose=purpose and purpose.lower())
    if as_json:
        say_json(found)
        return
    if not found.commands:
        complain("No such command has passed in a stored run yet. `mem ingest` stores agents' logs.")
    projects = dict.fromkeys(one.project for one in found.commands)
    for name in projects:
        if len(projects) > 1:
            say(name, bold=True)
        own = [one for one in found.commands if one.project == name]
        width = max(len(_line(one)) for one in own)
        for one in own:
            say(f"{_line(one):{width}}  {_record(one)}", dim=not one.is_agreed)


def _line(one: ProjectCommand) -> str:
    return f"{one.purpose:8}{one.command}" + f"  (in {one.folder})" * (one.folder != ".")


def _record(one: ProjectCommand) -> str:
    failed = f", would not start in {one.failures:,}" * bool(one.failures)
    return f"passed in {counted(one.successes, 'conversation')}{failed}, last on {one.last_passed:%Y-%m-%d}"
