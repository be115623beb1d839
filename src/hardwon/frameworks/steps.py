"""A tool's call as it is recorded and asked about."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic_core import PydanticSerializationError, to_json

from hardwon.advising.advice import ends_of
from hardwon.formats.agents.invalid_arguments import reworded
from hardwon.guards.calls import script_of
from hardwon.learn.steps import read_steps
from hardwon.model.evidence import Record

_OPENING = 200
_COMPLAINS = re.compile(r"(?i)error|fail|fatal|exception|traceback|denied|invalid|not found|cannot|unable")


class Call(NamedTuple):
    tool: str
    arguments: Mapping[str, Any]

    @property
    def script(self) -> str:
        return script_of(self.tool, self.arguments)


class Step(NamedTuple):
    tool: str
    command: str
    output: str
    failed: bool
    exit_code: int | None = None

    @property
    def record(self) -> dict[str, Any]:
        """A tool that returns has not said that all went well."""
        stated = {"is_error": True} if self.failed else {} if self.command[:1] != "{" else {"is_error": False}
        return {"role": "tool_result", "tool": self.tool, "command": self.command, "text": self.output, **stated}


def read_call(tool: str, arguments: str | Mapping[str, Any] | None) -> Call:
    """A model may write arguments that are no JSON object."""
    try:
        read = json.loads(arguments or "{}") if isinstance(arguments, str) else arguments or {}
    except (ValueError, RecursionError):
        read = None
    return Call(tool, read if isinstance(read, Mapping) else {"input": arguments})


def step_of(call: Call, result: object, *, failed: bool) -> Step:
    """Many tools return their errors. The learner says whether this one has, if a word suggests it."""
    command = call.script or json.dumps(call.arguments, ensure_ascii=False, sort_keys=True, default=str)
    output = reworded(text_of(result), call.tool) if failed else text_of(result)
    step = Step(call.tool, storable(command), storable(output), failed)
    if failed or not _COMPLAINS.search(step.output[-4000:] if call.script else step.output[:_OPENING]):
        return step
    return step._replace(failed=any(one.failure for one in read_steps([Record.model_construct(**step.record)])))


def text_of(result: object) -> str:
    if isinstance(result, BaseException):
        return f"{type(result).__name__}: {result}".removesuffix(": ")
    if isinstance(result, str):
        return result
    try:
        return to_json(result, fallback=str).decode()
    except (ValueError, PydanticSerializationError):  # it holds bytes, or itself
        return f"<{type(result).__name__}>"


def storable(text: str) -> str:
    return ends_of(text).encode(errors="replace").decode()
