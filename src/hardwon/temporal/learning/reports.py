"""Read what a task returned."""

import json
from contextlib import suppress
from typing import Any

from pydantic import TypeAdapter, ValidationError

from hardwon.model.fields import Name, Quality, storable
from hardwon.temporal.learning.shapes import TaskResult

_OUTCOME_LENGTH = 4000
_MAX_TEXT_LENGTH = 256 * 1024
_OPTIONAL: dict[str, TypeAdapter[Any]] = {
    "quality": TypeAdapter(Quality),
    "prompt": TypeAdapter(Name),
    "skill": TypeAdapter(Name),
    "records": TypeAdapter(list[dict[str, Any]]),
}


def report_of(result: object) -> TaskResult:
    """An object with a true or false `success` is a report. Anything else is a success's outcome, but for `false`."""
    # Go and .NET write their fields with a capital.
    said = {name.lower(): value for name, value in result.items()} if isinstance(result, dict) else {}
    if not isinstance(said.get("success"), bool):
        return TaskResult(success=result is not False, outcome=_text(result))
    understood = {}
    for name, shape in _OPTIONAL.items():
        with suppress(ValidationError):
            understood[name] = shape.validate_python(said.get(name))
    unread = [name for name in _OPTIONAL if said.get(name) and name not in understood]
    notes = [f"The report's {name} is not valid, and was left out." for name in unread]
    return TaskResult(said["success"], "\n".join(filter(None, [_text(said.get("outcome")), *notes])), **understood)


def ending(text: str, length: int = _OUTCOME_LENGTH) -> str:
    """Where an output states its error. It begins at a word, so that no half of a token is left."""
    if len(text) <= length:
        return text.strip()
    return " ".join(["[…]", *text[-length:].split(maxsplit=1)[1:]]).strip()


def _text(value: object) -> str:
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value, default=str)
    return ending(storable(text), _MAX_TEXT_LENGTH)
