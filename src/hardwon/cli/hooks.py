"""Commands for the coding agents' hooks."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.options import AsJson, Limit
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory
from hardwon.hooks import installing
from hardwon.hooks.agents import DEFAULT, NAMES, agent_named
from hardwon.hooks.agents.protocol import Agent
from hardwon.hooks.installing import Scope
from hardwon.model.problems import HardwonError, InvalidInputError, NotFoundError, UnavailableError

app = typer.Typer(help="Put fixes in front of a coding agent when it fails, and learn from it.", no_args_is_help=True)

_Scope = Annotated[Scope, typer.Option(help="The settings to change: user, project (shared) or local.")]
_Quiet = Annotated[bool, typer.Option("--quiet", help="Learn and log, but show the agent nothing.")]
_Exclude = Annotated[list[str] | None, typer.Option(help="Store nothing of this project, folder or file. A glob.")]
_Agent = Annotated[str, typer.Option(metavar="NAME", help=f"One of {', '.join(NAMES)}.")]
_Mcp = Annotated[bool, typer.Option("--mcp", help="The MCP server too.")]
_FOLLOWED = {"pending": "not known yet", "no": "not followed", "tried": "followed"}


@app.callback()
def _needs_posix() -> None:
    if os.name != "posix":
        raise InvalidInputError("the hooks need Linux, macOS or WSL: here, use `mem mcp` and `mem ingest --watch`")


@app.command(cls=Command)
def install(
    agent: _Agent = DEFAULT,
    scope: _Scope = Scope.USER,
    mcp: _Mcp = False,
    quiet: _Quiet = False,
    exclude: _Exclude = None,
    as_json: AsJson = False,
) -> None:
    """Add the hooks to a coding agent's settings."""
    chosen = _agent(agent)
    installing.install_hooks(chosen, scope, dry_run=True)  # so that a refusal changes neither file
    server = (installing.server_file(chosen, scope), installing.install_server(chosen, scope)) if mcp else None
    changed = installing.install_hooks(chosen, scope, quiet=quiet, exclude=exclude or ())
    hooks = installing.hooks_file(chosen, scope), changed
    _report(hooks, server, "Installed the {} in", "Found the {} already in", as_json)
    if changed and chosen.next_step and not as_json:
        say(chosen.next_step)


@app.command(cls=Command)
def uninstall(agent: _Agent = DEFAULT, scope: _Scope = Scope.USER, mcp: _Mcp = False, as_json: AsJson = False) -> None:
    """Take the hooks out of a coding agent's settings."""
    from hardwon.hooks.asking import dismiss_answerer

    chosen = _agent(agent)
    server = (installing.server_file(chosen, scope), installing.uninstall_server(chosen, scope)) if mcp else None
    hooks = installing.hooks_file(chosen, scope), installing.uninstall_hooks(chosen, scope)
    dismiss_answerer()
    _report(hooks, server, "Removed the {} from", "Found no {} of Hardwon's in", as_json)


@app.command(cls=Command)
def run(agent: _Agent = DEFAULT, quiet: _Quiet = False, exclude: _Exclude = None) -> None:
    """Handle one event from standard input. The agent calls this."""
    from hardwon.hooks import running

    running.run(agent, quiet=quiet, exclude=exclude or [])


@app.command(cls=Command)
def flush(as_json: AsJson = False) -> None:
    """Deliver what waits in the spool, and return when it is learned."""
    from hardwon.hooks import spool
    from hardwon.hooks.background.learning import learn

    waiting = len(spool.due())
    if fault := learn():
        raise UnavailableError(fault)
    if as_json:
        say_json({"delivered": waiting})
    else:
        say(f"Delivered {counted(waiting, 'conversation')}.")


@app.command(cls=Command)
def log(limit: Limit = 30, as_json: AsJson = False) -> None:
    """List what was shown or stopped, its size, and whether it was followed. The newest come first."""
    from hardwon.hooks import log

    entries = log.read()[: max(limit, 0)]
    titles = _titles({entry.memory_id for entry in entries if entry.memory_id})
    if as_json:
        shown = [
            {**one._asdict(), "at": datetime.fromtimestamp(one.at, UTC).isoformat(), "title": titles.get(one.memory_id)}
            for one in entries
        ]
        say_json({"shown": shown, "count": len(shown)})
        return
    for one in entries:
        followed = one.followed and _FOLLOWED.get(one.followed, f"followed, and it {one.followed}")
        facts = [f"{datetime.fromtimestamp(one.at, UTC):%Y-%m-%d %H:%M}", one.project, one.kind, one.memory_id]
        facts += [counted(one.characters, "character"), "quiet" if one.quiet else None, followed]
        say(" · ".join(filter(None, facts)), dim=True)
        if title := titles.get(one.memory_id):
            say(f"    {' '.join(title.split())[:160]}")
    if not entries:
        complain("Nothing has been shown yet.")


def _titles(ids: set[str]) -> dict[str | None, str]:
    """The log holds no text. It is listed without titles when the memory cannot be reached."""
    titles: dict[str | None, str] = {}
    if ids:
        with suppress(HardwonError), Memory() as memory:
            for id in ids:
                with suppress(NotFoundError):
                    titles[id] = memory.get(id).title
    return titles


def _agent(name: str) -> Agent:
    if name.lower() not in NAMES:
        raise InvalidInputError(f"--agent is one of {', '.join(NAMES)}")
    return agent_named(name.lower())


def _report(hooks: tuple[Path, bool], server: tuple[Path, bool] | None, did: str, did_not: str, as_json: bool) -> None:
    """Each of the two is a file, and whether it changed."""
    if as_json:
        of_server = {"mcp": {"file": str(server[0]), "changed": server[1]}} if server else {}
        say_json({"file": str(hooks[0]), "changed": hooks[1], **of_server})
        return
    for what, (file, changed) in {"hooks": hooks, **({"MCP server": server} if server else {})}.items():
        say(f"{(did if changed else did_not).format(what)} {file}")
