"""Hold a tool that is no shell to the guards. Its call is read as the command `tool --name=value …`."""

import json
import re
import shlex
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from hardwon.guards.patterns import read_pattern
from hardwon.guards.stops import Stop, Terms, failed_in, stop_of
from hardwon.programs import known, program_name

_VALUE_LENGTH = 1000
_PLAIN_VALUE = re.compile(r" --[\w-]+=(\w+)(?!\S)")
_SCRIPTS = ("command", "cmd", "commands", "script")


def script_of(tool: str, arguments: Mapping[str, object]) -> str:
    """What a shell is given to run. Empty for any other tool."""
    if known().tools.get(tool.lower()) != "shell":
        return ""
    script = next((arguments[name] for name in _SCRIPTS if name in arguments), "")
    return "\n".join(map(str, script)) if isinstance(script, list) else str(script)


def stop_of_call(terms: Terms, tool: str, arguments: Mapping[str, object], passed: Collection[int] = ()) -> Stop | None:
    """As `stop_of`, for the call itself."""
    if not (_names(terms.never, tool) or _names(terms.before, tool)):
        return None
    line = _line_of(tool, arguments)
    if not (_may_fit(terms.never, line) or _may_fit(terms.before, line)) or not (stop := stop_of(terms, line, passed)):
        return None
    if stop.is_final:
        remedy = f"Call this in its place: {terms.instead}" if terms.instead else "Do not try it in another way."
        return Stop(f"`{terms.never}` is not to be called here.", remedy, is_final=True)
    why = f"`{terms.require}` has to succeed before `{terms.before}`, and has not in this conversation."
    return Stop(why, f"Call this first, and wait for its result: {terms.require}", is_final=False)


def required_as(require: str, tool: str, arguments: Mapping[str, object]) -> list[int]:
    """The positions of the required calls that this one is."""
    return failed_in(require, _line_of(tool, arguments)) if _names(require, tool) else []


def _may_fit(pattern: str | None, line: str) -> bool:
    """It has each plain value that the pattern gives a flag. To parse it would take longer than the rest of a call."""
    return pattern is not None and all(value in line for value in _PLAIN_VALUE.findall(pattern))


@lru_cache(maxsize=4096)
def _names(pattern: str | None, tool: str) -> bool:
    return any(run.layers[-1].program == program_name(tool) for run in read_pattern(pattern or ""))


def _line_of(tool: str, arguments: Mapping[str, object]) -> str:
    return shlex.join([tool, *_flags("", arguments)])


def _flags(name: str, value: object) -> Iterator[str]:
    """A nested argument goes by its own name."""
    if isinstance(value, Mapping):
        for inner_name, inner in value.items():
            yield from _flags(inner_name, inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _flags(name, inner)
    elif value is not None and value is not False:  # so that `--force` concerns only a call that sets it
        yield f"--{name}={value[:_VALUE_LENGTH] if isinstance(value, str) else json.dumps(value, default=str)}"
