"""Commands on guards."""

import os
import shlex
from typing import Annotated

import typer

from hardwon.cli.checkouts import project_here
from hardwon.cli.guard_options import Before, Instead, Never, Require, guard_of
from hardwon.cli.options import AsJson, Limit, ProjectHere
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory
from hardwon.guards.patterns import read_pattern
from hardwon.model.guards import Check, Guard, GuardMatch, GuardPage
from hardwon.model.problems import NotFoundError, UnavailableError
from hardwon.model.review import guard_in_words

DENIED = 2

_Id = Annotated[str, typer.Argument(help="As `mem guards` printed it.")]

app = typer.Typer()
guards = typer.Typer()
app.add_typer(guards, name="guards", rich_help_panel="Agents")


@app.command(rich_help_panel="Agents", context_settings={"allow_interspersed_args": False})
def check(
    command: Annotated[list[str], typer.Argument(help="The program and its arguments, or one whole line, after --.")],
    project: ProjectHere = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a guard stops a command, without running it. The exit code is 2 if one does."""
    project = project_here(project) or "default"
    try:
        with Memory(project=project) as memory:
            passed = _passed_here(memory.guards(proposed=False))
            verdict = memory.check(shlex.join(command) if command[1:] else command[0], passed=passed)
    except UnavailableError as error:
        complain(f"mem: nothing was checked: {error}")
        verdict = Check(decision="allow")
    if as_json:
        say_json(verdict)
    elif verdict.text:
        say(verdict.text)
    raise typer.Exit(DENIED if verdict.decision == "deny" else 0)


@guards.callback(invoke_without_command=True)
def list_guards(
    context: typer.Context,
    project: Annotated[str | None, typer.Option("--project", "-p", help="Defaults to MEM_PROJECT.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the guards that are on or proposed, try one on past commands, and turn one on or off."""
    if context.invoked_subcommand:
        if project or as_json:
            raise typer.BadParameter(f"give the options after `{context.invoked_subcommand}`")
        return
    with Memory(project=project) as memory:
        page = memory.guards()
    if as_json:
        say_json(page)
        return
    for one in page.guards:
        _show(one, "on")
    for proposal in page.proposals:
        why = f"corrected so in {proposal.conversations} conversations" if proposal.fixes else "from a lesson"
        _show(proposal, f"proposed, {why}")
    if page.proposals:
        complain("`mem guards try ID` shows what one would have stopped. Then: `mem guards on ID`, or `off ID`.")
    elif not page.guards:
        complain('No guards. Add one: mem remember "Use pnpm here." --never npm --instead pnpm')


@guards.command("try", cls=Command)
def try_guard(
    id: Annotated[str | None, typer.Argument(help="As `mem guards` printed it. Without one, give the guard.")] = None,
    never: Never = None,
    instead: Instead = None,
    before: Before = None,
    require: Require = None,
    project: ProjectHere = None,
    limit: Limit = 20,
    as_json: AsJson = False,
) -> None:
    """List the stored commands that a guard would have stopped."""
    guard = guard_of(never, instead, before, require, None)
    with Memory(project=project) as memory:
        if id and not guard:
            listed = _listed(memory.guards(), id)
            past = memory.try_guard(listed.guard, project=listed.project, limit=limit)
        elif guard and not id:
            past = memory.try_guard(guard, project=project_here(project), limit=limit)
        else:
            raise typer.BadParameter("give either an id, or a guard such as --never CMD")
    if as_json:
        say_json(past)
        return
    for one in past.stopped:
        say(f"{one.timestamp:%Y-%m-%d} · {one.id} · {'failed' if one.failed else 'exited with 0'}", dim=True)
        say(f"    {' '.join(one.command.split())[:200]}")
    if not past.commands:
        complain("No commands are stored in this project yet, so there is nothing to try it on.")
    say(f"It would have stopped {past.count:,} of {counted(past.commands, 'command')}.")


@guards.command(cls=Command)
def on(id: _Id, as_json: AsJson = False) -> None:
    """Turn a proposed guard on."""
    with Memory() as memory:
        note = memory.decide_guard(id, accept=True)
    take_effect()
    if as_json:
        say_json(note)
    else:
        say(f"The guard of {id} is on in project {note.project}.")


@guards.command(cls=Command)
def off(id: _Id, as_json: AsJson = False) -> None:
    """Take a guard off its note, or decline a proposed one for good."""
    with Memory() as memory:
        if any(one.id == id for one in memory.guards(proposed=False).guards):
            note, outcome = (
                memory.edit(id, guard=Guard()),
                "is removed, and its note stays. To guard again, use `mem remember`",
            )
        else:
            note, outcome = memory.decide_guard(id, accept=False), "is declined"
    if as_json:
        say_json(note)
    else:
        say(f"The guard of {id} {outcome}.")


def take_effect() -> None:
    """The hooks on this machine see a new guard at their next call, wherever the memory is."""
    if os.name == "posix":
        from hardwon.hooks.enforced import drop_cues

        drop_cues()


def _passed_here(page: GuardPage) -> list[str]:
    """The required commands that a hook or `mem run` has seen pass."""
    required = {one.guard.require for one in page.guards if one.guard.require}
    if not required or os.name != "posix":
        return []
    from hardwon.hooks.passes import Passes
    from hardwon.hooks.shell import place_of

    passes = Passes(place_of(None))
    return [one for one in sorted(required) if len(passes.of(one)) == len(read_pattern(one))]


def _listed(page: GuardPage, id: str) -> GuardMatch:
    for one in [*page.proposals, *page.guards]:
        if one.id == id:
            return one
    raise NotFoundError("no guard has this id: take one from `mem guards`")


def _show(note: GuardMatch, state: str) -> None:
    say(guard_in_words(note.guard), bold=True)
    say(f"    {' '.join(note.content.split())[:200]}")
    say(f"    {note.id} · {note.project} · {state}", dim=True)
