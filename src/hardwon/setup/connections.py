"""Connect agents in the user's own settings, and remember what was added, so that only that is taken out again."""

import shlex
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path

from hardwon import marks
from hardwon.hooks import installing
from hardwon.hooks.agents.protocol import Agent
from hardwon.hooks.installing import Change, Scope


def connect(agent: Agent, *, dry_run: bool = False) -> list[Change]:
    """Hooks that are there keep their options. If either file cannot be read, neither is written."""
    options = _options(agent)
    hooks = partial(installing.install_hooks, quiet="--quiet" in options, exclude=excluded_by([agent]))
    acts: dict[Change, Callable[..., bool]] = {
        Change("hooks", installing.hooks_file(agent, Scope.USER)): hooks,
        Change("MCP server", installing.server_file(agent, Scope.USER)): installing.install_server,
    }
    changes = [change for change, act in acts.items() if act(agent, Scope.USER, dry_run=True)]
    were_there = {"hooks": bool(options), "MCP server": installing.installed_server(agent, Scope.USER) is not None}
    for change in [] if dry_run else changes:
        if not were_there[change.what]:
            note_added(f"{agent.name} {change.what}")
        acts[change](agent, Scope.USER)
    return changes


def disconnect(agent: Agent, *, dry_run: bool = False) -> list[Change]:
    acts = {
        Change("hooks", installing.hooks_file(agent, Scope.USER)): installing.uninstall_hooks,
        Change("MCP server", installing.server_file(agent, Scope.USER)): installing.uninstall_server,
    }
    changes = []
    for change, act in acts.items():
        if was_added(name := f"{agent.name} {change.what}"):
            changes += [change] * act(agent, Scope.USER, dry_run=dry_run)
            if not dry_run:
                note_added(name, is_so=False)
    return changes


def excluded_by(agents: Sequence[Agent]) -> list[str]:
    """What the user keeps from their hooks is kept from the import too."""
    pairs = (pair for agent in agents for pair in pairwise(_options(agent)))
    return list(dict.fromkeys(value for name, value in pairs if name == "--exclude"))


def was_added(name: str) -> bool:
    return name in marks.read_fields(_record())


def note_added(name: str, *, is_so: bool = True) -> None:
    others = {one: text for one, text in marks.read_fields(_record()).items() if one != name}
    marks.write_private(_record(), others | ({name: "added"} if is_so else {}))


def _options(agent: Agent) -> list[str]:
    installed = installing.installed_hooks(agent, Scope.USER)
    try:
        words = shlex.split(installed.command) if installed else []
    except ValueError:
        return ["hooks"]
    return [part for word in words for part in (word.split("=", 1) if word.startswith("--exclude=") else [word])]


def _record() -> str:
    return str(Path(marks.home_path(), "added-by-init.json"))
