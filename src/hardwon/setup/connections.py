"""Connect agents in the user's own settings, and remember what was added, so that only that is taken out again."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from hardwon import marks
from hardwon.hooks import installing
from hardwon.hooks.agents.protocol import Agent
from hardwon.hooks.installing import Change, Scope
from hardwon.hooks.running import options_in


def connect(agent: Agent) -> None:
    held = {
        "hooks": installing.installed_hooks(agent, Scope.USER),
        "MCP server": installing.installed_server(agent, Scope.USER),
    }
    for change in installing.connect(agent):
        if held[change.what] is None:
            note_added(f"{agent.name} {change.what}")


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
    installed = filter(None, (installing.installed_hooks(agent, Scope.USER) for agent in agents))
    return sorted({glob for one in installed for glob in options_in(shlex.split(one.command))[2]})


def was_added(name: str) -> bool:
    return name in marks.read_fields(_record())


def note_added(name: str, *, is_so: bool = True) -> None:
    others = {one: text for one, text in marks.read_fields(_record()).items() if one != name}
    marks.write_private(_record(), others | ({name: "added"} if is_so else {}))


def _record() -> str:
    return str(Path(marks.home_path(), "added-by-init.json"))
