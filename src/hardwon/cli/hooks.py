"""Commands for Claude Code's hooks."""

import os
from contextlib import suppress
from datetime import UTC, datetime
from typing import Annotated

import typer

from hardwon.cli.options import AsJson, Limit
from hardwon.cli.output import complain, counted, say, say_json
from hardwon.cli.parsing import Command
from hardwon.client import Memory
from hardwon.hooks import installing
from hardwon.hooks.installing import Scope
from hardwon.model.problems import HardwonError, InvalidInputError, NotFoundError, UnavailableError

app = typer.Typer(help="Put fixes in front of Claude Code when it fails, and learn from it.", no_args_is_help=True)

_Scope = Annotated[Scope, typer.Option(help="Your own settings, the repository's shared ones, or its local ones.")]
_Quiet = Annotated[bool, typer.Option("--quiet", help="Learn and log, but show the agent nothing.")]
_Exclude = Annotated[list[str] | None, typer.Option(help="Store nothing of this project, folder or file. A glob.")]
_FOLLOWED = {"pending": "not known yet", "no": "not followed", "tried": "followed"}


@app.callback()
def _needs_posix() -> None:
    if os.name != "posix":
        raise InvalidInputError("the hooks need Linux, macOS or WSL: here, use `mem mcp` and `mem ingest --watch`")


@app.command(cls=Command)
def install(
    scope: _Scope = Scope.USER, quiet: _Quiet = False, exclude: _Exclude = None, as_json: AsJson = False
) -> None:
    """Add the hooks to Claude Code's settings."""
    changed = installing.install(scope, quiet=quiet, exclude=exclude or ())
    _report(scope, changed, "Installed the hooks in" if changed else "The hooks are already in", as_json)


@app.command(cls=Command)
def uninstall(scope: _Scope = Scope.USER, as_json: AsJson = False) -> None:
    """Take the hooks out of Claude Code's settings."""
    from hardwon.hooks.asking import dismiss_answerer

    changed = installing.uninstall(scope)
    dismiss_answerer()
    _report(scope, changed, "Removed the hooks from" if changed else "There are no hooks of Hardwon's in", as_json)


@app.command(cls=Command)
def run(quiet: _Quiet = False, exclude: _Exclude = None) -> None:
    """Handle one event from standard input. Claude Code calls this."""
    from hardwon.hooks import claude_code

    claude_code.run(quiet=quiet, exclude=exclude or [])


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


def _report(scope: Scope, changed: bool, words: str, as_json: bool) -> None:
    file = installing.settings_file(scope)
    if as_json:
        say_json({"file": str(file), "changed": changed})
    else:
        say(f"{words} {file}")
