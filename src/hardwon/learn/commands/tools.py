"""Read a tool's input as calls, whatever the tool: a shell, a notebook, an editor or an API."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.commands.editors import read_edit
from hardwon.learn.commands.effects import effect_of_verbs
from hardwon.learn.commands.scripts import Script, is_cell, read_cell, read_script
from hardwon.learn.words import split_words
from hardwon.programs import known, program_name

_MAX_JSON_LENGTH = 200_000
_REMEMBERED_LENGTH = 2000
_MAX_JSON_DEPTH = 6


def tool_name(tool: str) -> str:
    """The stored spelling of a tool. A general name, such as `bash`, gives an empty one."""
    name = program_name(tool.strip())
    return "" if known().tools.get(name) == "shell" else name


def read_calls(command: str, tool: str | None) -> Script:
    """Each command is read for its outline, its fixes and its task, and a fix's steps for every question."""
    return (_remembered if len(command) <= _REMEMBERED_LENGTH else _read_calls)(command, tool)


def _read_calls(command: str, tool: str | None) -> Script:
    name = tool_name(tool or "")
    command = command.replace("\r\n", "\n").strip().removeprefix("$ ")
    arguments = json_arguments(command)
    if edit := read_edit(name, command, arguments):
        return Script((edit,))
    if known().tools.get(name) == "viewer":
        return Script((Call("api", command, name, Effect.VIEW, args=tuple(command[:500].split())),))
    if arguments is not None:
        script = arguments.get("command", arguments.get("cmd"))
        if not name and isinstance(script, str):
            return read_script(script)
        return Script((_api_call((tool or "").strip(), arguments),))
    if not command:
        return Script((_api_call(tool, {}),) if tool and name else ())
    if is_cell(command) or (known().tools.get(name) == "code" and not _runs(command, name)):
        return read_cell(command)
    return read_script(command)


_remembered = lru_cache(maxsize=8192)(_read_calls)


def read_written_call(text: str) -> Call | None:
    """The call that a symptom's command or an action's text stands for."""
    if api := split_call_text(text):
        return _api_call(*api)
    return next(reversed(read_calls(text, None).calls), None)


def json_arguments(command: str) -> dict[str, Any] | None:
    if not command.startswith("{") or len(command) > _MAX_JSON_LENGTH:
        return None
    try:
        arguments: dict[str, Any] = json.loads(command)
    except (ValueError, RecursionError):
        return None
    return arguments


def call_text(tool: str, arguments: dict[str, Any]) -> str:
    text = f"{tool} {json.dumps(arguments, ensure_ascii=False)}" if arguments else tool
    return text.strip().encode(errors="replace").decode()


def split_call_text(text: str) -> tuple[str, dict[str, Any]] | None:
    """The tool and the arguments of what `call_text` wrote."""
    tool, brace, rest = text.partition("{")
    arguments = json_arguments(brace + rest) if " " not in tool.strip() else None
    return None if arguments is None else (tool.strip(), arguments)


def _runs(command: str, program: str) -> bool:
    """`python job.py` under the tool `python` is a command line, not code."""
    first = re.match(r"(?:\w+=\S+ )*(\S+)", command[:500])
    return first is not None and (program_name(first[1]) == program or first[1] in ("cd", "pip", "pytest", "uv"))


def _api_call(tool: str, arguments: dict[str, Any]) -> Call:
    args = tuple(word for pair in _leaves(arguments, "", 0) for word in pair)[:400]
    return Call("api", call_text(tool, arguments), program_name(tool), effect_of_verbs(split_words(tool)), args)


def _leaves(value: object, key: str, depth: int) -> Iterator[tuple[str, str]]:
    """Arguments as flags and values, so that calls compare as commands do."""
    if depth > _MAX_JSON_DEPTH:
        return
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves(inner, name, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, key, depth + 1)
    else:
        yield f"--{key}", str(value)
