"""Commands that plug into agents."""

import os
from typing import Annotated

import typer

from hardwon.cli import hooks
from hardwon.cli.options import Project, ProjectHere
from hardwon.cli.parsing import Command
from hardwon.model.evidence import RunNamed
from hardwon.model.problems import InvalidInputError

app = typer.Typer()
app.add_typer(hooks.app, name="hooks", rich_help_panel="Agents")


@app.command(cls=Command, rich_help_panel="Agents")
def mcp(project: Project = None) -> None:
    """Serve MCP on standard input and output."""
    from hardwon.mcp.stdio import serve

    serve(project)


@app.command(rich_help_panel="Agents", context_settings={"allow_interspersed_args": False})
def run(
    command: Annotated[list[str], typer.Argument(help="The program and its arguments, after --.")],
    project: ProjectHere = None,
    run_id: Annotated[str | None, typer.Option(help="Defaults to MEM_RUN_ID, and then to one for this shell.")] = None,
    wait: Annotated[bool, typer.Option("--wait", help="Return when the step is learned, as in CI.")] = False,
) -> None:
    """Run a command unless a guard stops it, record it, and print the known fix if it fails."""
    if os.name != "posix":
        raise InvalidInputError("`mem run` needs Linux, macOS or WSL")
    from hardwon.hooks import shell

    RunNamed.parse({"run_id": f"shell:{run_id}", "project": project})
    raise typer.Exit(shell.run(command, project=project, run_id=run_id, wait=wait))
