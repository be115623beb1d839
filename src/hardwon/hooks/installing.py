"""Put the hooks and the MCP server into an agent's settings, and take them out, leaving all else as it is."""

import re
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast

from hardwon.checkouts.folders import root_of
from hardwon.hooks import plugin_files
from hardwon.hooks.agents import DEFAULT
from hardwon.hooks.agents.protocol import Agent
from hardwon.hooks.running import options_in
from hardwon.hooks.settings_files import read_settings, read_text, write_settings
from hardwon.model.problems import InvalidInputError

_SERVER = "hardwon"
_OURS = re.compile(r"""(?:(?<![\w.-])mem|-m hardwon)['"]? hooks run(?!\S)""")


class Scope(StrEnum):
    USER = "user"
    PROJECT = "project"
    LOCAL = "local"


class Installed(NamedTuple):
    command: str
    is_current: bool
    """False if installing again would add an event or change a matcher."""


class Change(NamedTuple):
    what: Literal["hooks", "MCP server"]
    file: Path


def is_present(agent: Agent) -> bool:
    return shutil.which(agent.program) is not None or Path(agent.folder()).is_dir()


def logs_of(agent: Agent) -> list[Path]:
    return [path for path in map(Path, agent.logs()) if path.exists()]


def hooks_file(agent: Agent, scope: Scope) -> Path:
    return _file(agent.hook_files(), scope, f"{agent.title}'s hooks")


def server_file(agent: Agent, scope: Scope) -> Path:
    return _file(agent.server_files(), scope, f"{agent.title}'s MCP servers")


def located(file: str) -> Path:
    """A relative path is the repository's."""
    return (root_of(".") or Path.cwd()) / file


def connect(agent: Agent, scope: Scope = Scope.USER, *, dry_run: bool = False) -> list[Change]:
    """The hooks, with the options that they have, and the MCP server. If a file cannot be read, none is written."""
    installed = installed_hooks(agent, scope)
    quiet, exclude = options_in(shlex.split(installed.command) if installed else [])[1:]
    acts: dict[Change, Callable[..., bool]] = {
        Change("hooks", hooks_file(agent, scope)): partial(install_hooks, quiet=quiet, exclude=exclude),
        Change("MCP server", server_file(agent, scope)): install_server,
    }
    changes = [change for change, act in acts.items() if act(agent, scope, dry_run=True)]
    return changes if dry_run else [change for change in changes if acts[change](agent, scope)]


def install_hooks(
    agent: Agent, scope: Scope, *, quiet: bool = False, exclude: Sequence[str] = (), dry_run: bool = False
) -> bool:
    """Like the three that follow, it returns whether the file changes."""
    options = ["--agent", agent.name] * (agent.name != DEFAULT) + ["--quiet"] * quiet
    options += [word for glob in exclude for word in ("--exclude", glob)]
    command = shlex.join([*_program(scope), "hooks", "run", *options])
    # Any agent may read a repository's settings, on a machine without Hardwon.
    if agent.denies_if_broken or scope is not Scope.USER:
        command += " || true"
    file, ours = hooks_file(agent, scope), agent.hooks(command)
    if isinstance(ours, str):
        return plugin_files.write_plugin(file, ours, dry_run)
    settings = _with_hooks(file)
    hooks = _without_ours(settings.get("hooks", {}))
    for event, entries in cast("dict[str, Any]", ours["hooks"]).items():
        # Left in its place if it can be, since Codex trusts a hook by its position.
        held = settings.get("hooks", {}).get(event, [])
        is_there = [entry for entry in held if _commands_in(entry)] == entries
        hooks[event] = held if is_there else [*hooks.get(event, []), *entries]
    return write_settings(file, {**settings, **ours, **settings, "hooks": hooks}, dry_run)


def uninstall_hooks(agent: Agent, scope: Scope, *, dry_run: bool = False) -> bool:
    file, ours = hooks_file(agent, scope), agent.hooks("")
    if isinstance(ours, str):
        return bool(plugin_files.command_in(file)) and plugin_files.write_plugin(file, "", dry_run)
    hooks = _without_ours((settings := _with_hooks(file)).get("hooks", {}))
    left = _with(settings, "hooks", hooks) if hooks or settings.keys() - ours.keys() else {}
    return hooks != settings.get("hooks", {}) and write_settings(file, left, dry_run)


def install_server(agent: Agent, scope: Scope, *, dry_run: bool = False) -> bool:
    """A server of our name that is reached by its URL is the user's choice, and stays. So do their own fields."""
    settings, servers = _with_servers(agent, file := server_file(agent, scope))
    if (held := servers.get(_SERVER, {})) and "command" not in held:
        return False
    ours = agent.server([*_program(scope), "mcp"])
    entry = {**ours, **held, **{name: ours[name] for name in ("command", "args") if name in ours}}
    return write_settings(file, _with(settings, agent.servers_key, {**servers, _SERVER: entry}), dry_run)


def uninstall_server(agent: Agent, scope: Scope, *, dry_run: bool = False) -> bool:
    settings, servers = _with_servers(agent, file := server_file(agent, scope))
    others = _with(settings, agent.servers_key, {name: one for name, one in servers.items() if name != _SERVER})
    return "command" in servers.get(_SERVER, {}) and write_settings(file, others, dry_run)


def installed_hooks(agent: Agent, scope: Scope) -> Installed | None:
    file = hooks_file(agent, scope)
    if isinstance(agent.hooks(""), str):
        command = plugin_files.command_in(file)
        return Installed(command, read_text(file) == agent.hooks(command)) if command else None
    hooks = _with_hooks(file).get("hooks", {})
    commands = [command for entries in hooks.values() for entry in entries for command in _commands_in(entry)]
    if not commands:
        return None
    ours: Any = agent.hooks(commands[0])
    return Installed(commands[0], all(entries[0] in hooks.get(event, []) for event, entries in ours["hooks"].items()))


def installed_server(agent: Agent, scope: Scope) -> list[str] | None:
    """Its command. That is empty if the server is reached by its URL."""
    if not (held := _with_servers(agent, server_file(agent, scope))[1].get(_SERVER)):
        return None
    command = held.get("command", [])
    return [str(word) for word in (command if isinstance(command, list) else [command, *held.get("args", [])])]


def _program(scope: Scope) -> list[str]:
    """A project's settings are shared, so they cannot name this machine's paths."""
    return ["mem"] if scope is Scope.PROJECT else [sys.executable, "-P", "-m", "hardwon"]


def _file(files: dict[str, str], scope: Scope, what: str) -> Path:
    if scope not in files:
        raise InvalidInputError(f"{what} have no scope `{scope}`: use {' or '.join(f'`{one}`' for one in files)}")
    return located(files[scope])


def _with_hooks(file: Path) -> dict[str, Any]:
    hooks = (settings := read_settings(file)).get("hooks", {})
    if not isinstance(hooks, dict) or not all(isinstance(entries, list) for entries in hooks.values()):
        raise InvalidInputError(f"{file} was left as it is: its `hooks` must have a list for each event")
    return settings


def _with_servers(agent: Agent, file: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    servers = (settings := read_settings(file)).get(agent.servers_key, {})
    if not isinstance(servers, dict) or not isinstance(servers.get(_SERVER, {}), dict):
        raise InvalidInputError(f"{file} was left as it is: its `{agent.servers_key}` must have an object a server")
    return settings, servers


def _with(settings: dict[str, Any], key: str, value: dict[str, Any]) -> dict[str, Any]:
    return {name: held for name, held in {**settings, key: value}.items() if name != key or value}


def _commands_in(entry: object) -> list[str]:
    """Ours, in a hook or in a group of hooks."""
    if not isinstance(entry, dict):
        return []
    if isinstance(group := entry.get("hooks"), list):
        return [command for hook in group for command in _commands_in(hook)]
    return [command] if _OURS.search(command := str(entry.get("command"))) else []


def _without_ours(hooks: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """A group or an event goes only if nothing else was in it."""
    kept = {}
    for event, entries in hooks.items():
        left = []
        for entry in entries:
            if not _commands_in(entry):
                left.append(entry)
            elif others := [hook for hook in entry.get("hooks", []) if not _commands_in(hook)]:
                left.append({**entry, "hooks": others})
        if left or not entries:
            kept[event] = left
    return kept
