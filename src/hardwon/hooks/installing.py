"""Put the hooks into Claude Code's settings, and take them out, leaving all else as it is."""

import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Any

from hardwon.hooks.cues import EDITORS
from hardwon.model.problems import InvalidInputError

_GUARDED = "|".join(["Bash", *EDITORS])
_MATCHERS = {
    "SessionStart": None,
    "UserPromptSubmit": None,
    "PreToolUse": _GUARDED,
    "PostToolUse": _GUARDED,
    "PostToolUseFailure": None,
    "Stop": None,
    "SubagentStop": None,
    "SessionEnd": None,
}
_TIMEOUT_SECONDS = 20
_OURS = re.compile(r"""(?:(?<![\w.-])mem|-m hardwon)['"]? hooks run(?!\S)""")


class Scope(StrEnum):
    USER = "user"
    PROJECT = "project"
    LOCAL = "local"


def settings_file(scope: Scope) -> Path:
    if scope is Scope.USER:
        return Path(os.environ.get("CLAUDE_CONFIG_DIR") or "~/.claude").expanduser() / "settings.json"
    here = Path.cwd()
    root = next((folder for folder in (here, *here.parents) if (folder / ".git").exists()), here)
    return root / ".claude" / ("settings.json" if scope is Scope.PROJECT else "settings.local.json")


def install(scope: Scope, *, quiet: bool, exclude: Sequence[str]) -> bool:
    """Returns whether the file changed."""
    options = [*(["--quiet"] if quiet else []), *(word for glob in exclude for word in ("--exclude", glob))]
    # A project's settings are shared, so they cannot name this machine's paths.
    program = ["mem"] if scope is Scope.PROJECT else [sys.executable, "-P", "-m", "hardwon"]
    hook = {"type": "command", "command": shlex.join([*program, "hooks", "run", *options]), "timeout": _TIMEOUT_SECONDS}
    file = settings_file(scope)
    before = _read(file)
    hooks = _without_ours(before.get("hooks", {}))
    for event, matcher in _MATCHERS.items():
        hooks[event] = [*hooks.get(event, []), {**({"matcher": matcher} if matcher else {}), "hooks": [hook]}]
    return _write(file, before, {**before, "hooks": hooks})


def uninstall(scope: Scope) -> bool:
    """Returns whether the file changed."""
    file = settings_file(scope)
    before = _read(file)
    hooks = _without_ours(before.get("hooks", {}))
    if hooks == before.get("hooks", {}):
        return False
    after = {**before, "hooks": hooks}
    return _write(file, before, {name: value for name, value in after.items() if name != "hooks" or value})


def _without_ours(hooks: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """A group or an event goes only if nothing else was in it."""
    kept = {}
    for event, groups in hooks.items():
        left = []
        for group in groups:
            listed = group["hooks"] if isinstance(group, dict) and isinstance(group.get("hooks"), list) else []
            others = [
                hook for hook in listed if not (isinstance(hook, dict) and _OURS.search(str(hook.get("command"))))
            ]
            if others == listed:
                left.append(group)
            elif others:
                left.append({**group, "hooks": others})
        if left or not groups:
            kept[event] = left
    return kept


def _read(file: Path) -> dict[str, Any]:
    try:
        settings = json.loads(file.read_text(encoding="utf-8-sig").strip() or "{}")
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise InvalidInputError(f"{file}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        raise InvalidInputError(f"{file} is not JSON in UTF-8, and was left as it is: {error}") from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(isinstance(groups, list) for groups in hooks.values()):
        raise InvalidInputError(f"{file} was left as it is: it must be an object, whose `hooks` has a list an event")
    return dict(settings)


def _write(file: Path, before: dict[str, Any], after: dict[str, Any]) -> bool:
    """In one step, and through a link, as into a folder of dotfiles."""
    if after == before:
        return False
    target = file.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        text = json.dumps(after, indent=2, ensure_ascii=False) + "\n"
        draft.write_text(text, encoding="utf-8", errors="backslashreplace")
        draft.replace(target)
    except OSError as error:
        raise InvalidInputError(f"{file} cannot be written: {error.strerror}") from None
    return True
