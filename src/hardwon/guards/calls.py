"""Hold a tool that is no shell to the guards. Its call is read as the command `tool --name=value …`."""

import json
import shlex
from collections.abc import Collection, Iterator, Mapping

from hardwon.guards.patterns import read_pattern
from hardwon.guards.stops import Stop, Terms, failed_in, stop_of
from hardwon.programs import known, program_name

_VALUE_LENGTH = 1000
_SCRIPTS = ("command", "cmd", "commands", "script")


def script_of(tool: str, arguments: Mapping[str, object]) -> str:
    """What a shell is given to run. Empty for any other tool."""
    if known().tools.get(tool.lower()) != "shell":
        return ""
    script = next((arguments[name] for name in _SCRIPTS if name in arguments), "")
    return "\n".join(map(str, script)) if isinstance(script, list) else str(script)


def stop_of_call(terms: Terms, tool: str, arguments: Mapping[str, object], passed: Collection[int] = ()) -> Stop | None:
    """As `stop_of`, for the call itself."""
    if not any(_names(pattern, tool) for pattern in (terms.never, terms.before)):
        return None
    if not (stop := stop_of(terms, _line_of(tool, arguments), passed)):
        return None
    if stop.is_final:
        remedy = f"Call this in its place: {terms.instead}" if terms.instead else "Do not try it in another way."
        return Stop(f"`{terms.never}` is not to be called here.", remedy, is_final=True)
    why = f"`{terms.require}` has to succeed before `{terms.before}`, and has not in this conversation."
    return Stop(why, f"Call this first, and wait for its result: {terms.require}", is_final=False)


def required_as(require: str, tool: str, arguments: Mapping[str, object]) -> list[int]:
    """The positions of the required calls that this one is."""
    return failed_in(require, _line_of(tool, arguments)) if _names(require, tool) else []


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
