"""Commands that write, judge, edit and erase memories."""

from typing import Annotated

import typer

from hardwon.cli import views
from hardwon.cli.guard_options import Before, Editing, Instead, Never, Require, guard_of
from hardwon.cli.guards import take_effect
from hardwon.cli.here import warn_if_astray
from hardwon.cli.options import AsJson, Command, Error, Id, Project, Tool, given_or_piped
from hardwon.cli.output import say, say_json
from hardwon.client import Memory
from hardwon.model.fixes import Status
from hardwon.model.guards import Guard
from hardwon.model.problems import InvalidInputError, NotFoundError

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
    warn_if_astray(fix.project, memory.project)
    if as_json:
        say_json(fix)
    else:
        views.show_fix(fix)


def outcome(
    id: Annotated[str | None, typer.Argument(help="Of any memory. Or give --skill or --prompt.")] = None,
    worked: Annotated[bool | None, typer.Option("--worked/--failed", help="One of them is required.")] = None,
    quality: Annotated[float | None, typer.Option(help="From 0 to 1.")] = None,
    note: Annotated[str | None, typer.Option(help="What happened, in your words.")] = None,
    outcome_id: Annotated[str | None, typer.Option(help="With it, saying this twice counts once.")] = None,
    skill: Annotated[str | None, typer.Option(help="A skill's name, in place of an id.")] = None,
    prompt: Annotated[str | None, typer.Option(help="A prompt's name, in place of an id.")] = None,
    project: Project = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a memory, a skill or a prompt worked."""
    if worked is None:
        raise typer.BadParameter("give --worked or --failed")
    if sum(subject is not None for subject in (id, skill, prompt)) != 1:
        raise typer.BadParameter("give one of an id, --skill and --prompt")
    with Memory(project="" if id else None) as memory:
        receipt = memory.outcome(
            id, worked, skill=skill, prompt=prompt, quality=quality, note=note, outcome_id=outcome_id, project=project
        )
    if as_json:
        say_json(receipt)
    elif receipt.confidence is None:
        say("Recorded.")
    else:
        say(f"Recorded. {receipt.memory_id} is {receipt.status}, with confidence {receipt.confidence:.2f}.")


def edit(
    id: Id,
    steps: Annotated[list[str] | None, _STEP] = None,
    status: Annotated[Status | None, typer.Option(help="Agents are told only what is active.")] = None,
    title: Annotated[str | None, typer.Option(help="Of a note, or a procedure's goal.")] = None,
    content: Annotated[str | None, typer.Option(help="Of a note. - reads standard input.")] = None,
    context: Annotated[str | None, typer.Option(help="Of a note. An empty one clears it.")] = None,
    category: Annotated[str | None, typer.Option(help="Of a note. An empty one clears it.")] = None,
    never: Never = None,
    instead: Instead = None,
    before: Before = None,
    require: Require = None,
    editing: Editing = None,
    guarded: Annotated[
        bool | None, typer.Option("--guard/--no-guard", help="Accept a note's proposed guard, or leave it with none.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rewrite a memory, approve it or retire it. A guard that is given replaces the note's."""
    guard = guard_of(never, instead, before, require, editing)
    if not steps and all(given is None for given in (status, title, content, context, category, guard, guarded)):
        raise typer.BadParameter("give --step or --status, or --title, --content, --context, --category or a guard")
    if guard and guarded is not None:
        raise typer.BadParameter("--guard and --no-guard do not go with a guard of your own")
    content = content and given_or_piped(content)
    with Memory() as memory:
        if guarded is not None:
            guard = _proposed_guard(memory, id) if guarded else Guard()
        text = {"title": title, "content": content, "context": context, "category": category}
        item = memory.edit(
            id, steps=steps or None, status=status, guard=guard, proposed_guard=None, if_unchanged=None, **text
        )
    take_effect()
    if as_json:
        say_json(item)
    else:
        views.show_item(item)


def _proposed_guard(memory: Memory, id: str) -> Guard:
    if guard := memory.get(id).proposed_guard:
        return guard
    raise InvalidInputError(f"no guard is proposed for {id}: write one with --never, --before or --editing")


def forget(
    id: Annotated[str | None, typer.Argument(help="Of a memory, a record or an ingest.")] = None,
    project: Project = None,
    everything: Annotated[bool, typer.Option("--everything", help="Erase the whole of --project.")] = False,
    as_json: AsJson = False,
) -> None:
    """Erase a memory, a record, an ingest or a project, and what was learned from it."""
    with Memory(project=project or "") as memory:
        if id and not everything:
            _forget(memory, id, project)
        elif everything and project and not id:
            memory.forget_project(id := project)
        else:
            raise typer.BadParameter("give an id, or --everything with --project")
    take_effect()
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
