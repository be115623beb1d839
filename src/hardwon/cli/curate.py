"""Commands that write, judge, edit and erase memories."""

from typing import Annotated

import typer

from hardwon.cli import views
from hardwon.cli.options import AsJson, Command, Error, Id, Project, Tool, given_or_piped
from hardwon.cli.output import say, say_json
from hardwon.client import Memory
from hardwon.model.fixes import Status
from hardwon.model.problems import NotFoundError

_STEP = typer.Option("--step", "-s", help="A command to run. Repeat it for each.")


def add_fix(
    error: Error,
    steps: Annotated[list[str], _STEP],
    command: Command = None,
    tool: Tool = None,
    project: Project = None,
    as_json: AsJson = False,
) -> None:
    """Store a fix that you wrote."""
    with Memory(project=project) as memory:
        fix = memory.add_fix(given_or_piped(error), steps, tool=tool, command=command)
    if as_json:
        say_json(fix)
    else:
        views.show_fix(fix)


def outcome(
    id: Id,
    worked: Annotated[bool | None, typer.Option("--worked/--failed", help="One of them is required.")] = None,
    quality: Annotated[float | None, typer.Option(help="From 0 to 1.")] = None,
    note: Annotated[str | None, typer.Option(help="What happened, in your words.")] = None,
    outcome_id: Annotated[str | None, typer.Option(help="With it, saying this twice counts once.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a fix worked."""
    if worked is None:
        raise typer.BadParameter("give --worked or --failed")
    with Memory() as memory:
        receipt = memory.outcome(id, worked, quality=quality, note=note, outcome_id=outcome_id)
    if as_json:
        say_json(receipt)
    else:
        say(f"Recorded. {receipt.memory_id} is {receipt.status}, with confidence {receipt.confidence:.2f}.")


def edit(
    id: Id,
    steps: Annotated[list[str] | None, _STEP] = None,
    status: Annotated[Status | None, typer.Option(help="Only active fixes are offered.")] = None,
    as_json: AsJson = False,
) -> None:
    """Rewrite a fix's steps, approve it or retire it."""
    if not steps and not status:
        raise typer.BadParameter("give --step or --status")
    with Memory() as memory:
        item = memory.edit(id, steps=steps or None, status=status)
    if as_json:
        say_json(item)
    else:
        views.show_item(item)


def forget(
    id: Annotated[str | None, typer.Argument(help="Of a memory, a record or an ingest.")] = None,
    project: Project = None,
    everything: Annotated[bool, typer.Option("--everything", help="Erase the whole of --project.")] = False,
    as_json: AsJson = False,
) -> None:
    """Erase a memory, a record, an ingest or a project, and what was learned from it."""
    with Memory(project=project) as memory:
        if id and not everything:
            _forget(memory, id, project)
        elif everything and project and not id:
            memory.forget_project(id := project)
        else:
            raise typer.BadParameter("give an id, or --everything with --project")
    if as_json:
        say_json({"erased": id})
    else:
        say(f"Erased {id}.")


def _forget(memory: Memory, id: str, project: str | None) -> None:
    try:
        memory.forget_ingest(id)
    except NotFoundError:
        if project and (own := memory.get(id).project) != project:
            raise NotFoundError(f"{id} is in project {own!r}, not in {project!r}") from None
        memory.forget(id)
