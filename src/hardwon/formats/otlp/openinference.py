"""The OpenInference conventions."""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from hardwon.formats.agents.fields import object_in, text_at
from hardwon.formats.agents.langchain import unwrapped
from hardwon.formats.agents.messages import text_of
from hardwon.formats.otlp.happenings import Exchange, ToolUse
from hardwon.formats.otlp.spans import Span

CONVERSATION = "session.id"
_HIDDEN = "__REDACTED__"
_MESSAGE_FIELD = re.compile(
    r"llm\.(input|output)_messages\.([0-9]{1,6})\.message\.(role|content|contents\.[0-9]+\.message_content\.text)"
)


def read(span: Span) -> ToolUse | Exchange | None:
    said = span.attributes
    kind = text_at(said, "openinference.span.kind").upper()
    if kind == "TOOL":
        return _tool_use(span)
    if kind == "LLM":
        return Exchange.of(_messages(said, "input"), _messages(said, "output"))
    if kind == "AGENT" or (kind == "CHAIN" and span.is_root):
        return Exchange(_prose(said, "input"), _prose(said, "output"))
    return None


def _tool_use(span: Span) -> ToolUse:
    arguments, output = span.attributes.get("input.value"), span.attributes.get("output.value")
    result, is_error = None if output in (None, _HIDDEN) else text_of(output), False
    # LangChain's span passes when the tool's error is handled. The message that it holds tells what happened.
    if (message := unwrapped(object_in(result or ""))) and message["type"] == "tool":
        result, is_error = text_of(message.get("content")), message.get("status") == "error"
    return ToolUse(
        "openinference",
        text_at(span.attributes, "tool.name") or span.name,
        None if arguments == _HIDDEN else arguments,
        result,
        is_error=is_error,
        is_hidden=_HIDDEN in (arguments, output),
    )


def _messages(said: Mapping[str, Any], side: str) -> list[tuple[str, str]]:
    """A list is flattened into attributes, with each item's number in their names."""
    roles: dict[int, str] = {}
    texts = defaultdict(list)
    for name, value in said.items():
        if (field := _MESSAGE_FIELD.fullmatch(name)) and field[1] == side and value != _HIDDEN:
            if field[3] == "role":
                roles[int(field[2])] = text_of(value)
            else:
                texts[int(field[2])].append(text_of(value))
    return [(role, "\n".join(texts[number])) for number, role in sorted(roles.items())]


def _prose(said: Mapping[str, Any], side: str) -> str:
    """JSON there is a framework's state, and nobody's words."""
    text = text_at(said, f"{side}.value").strip()
    return "" if text == _HIDDEN or said.get(f"{side}.mime_type") == "application/json" or object_in(text) else text
