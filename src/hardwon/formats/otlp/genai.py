"""OpenTelemetry's own conventions for generative AI."""

import json

from hardwon.formats.agents.fields import text_at
from hardwon.formats.agents.messages import objects_in, text_of
from hardwon.formats.otlp.happenings import Exchange, ToolUse
from hardwon.formats.otlp.spans import Span

CONVERSATION = "gen_ai.conversation.id"
_EXCHANGES = ("chat", "generate_content", "text_completion", "invoke_agent", "invoke_workflow")


def read(span: Span) -> ToolUse | Exchange | None:
    said = span.attributes
    operation, tool = said.get("gen_ai.operation.name"), text_at(said, "gen_ai.tool.name")
    if operation in _EXCHANGES:
        return Exchange.of(_messages(said.get("gen_ai.input.messages")), _messages(said.get("gen_ai.output.messages")))
    if operation != "execute_tool" and (operation or not tool):
        return None
    # The second names are those of Pydantic AI's earlier versions.
    result = said.get("gen_ai.tool.call.result", said.get("tool_response"))
    return ToolUse(
        "pydantic-ai" if span.library == "pydantic-ai" else "genai",
        tool or span.name.removeprefix("execute_tool").strip(),
        said.get("gen_ai.tool.call.arguments", said.get("tool_arguments")),
        None if result is None else text_of(result),
        is_put_off="pydantic_ai.tool.deferral.name" in said,
    )


def _messages(value: object) -> list[tuple[str, str]]:
    """They are a structure or JSON, which a limit on an attribute's length may have cut short."""
    try:
        messages = objects_in(json.loads(value) if isinstance(value, str) else value)
    except (ValueError, RecursionError):
        return []
    found = []
    for message in messages:
        parts = objects_in(message.get("parts"))
        is_result = any(part.get("type") == "tool_call_response" for part in parts)
        text = "\n".join(text_at(part, "content") for part in parts if part.get("type") == "text")
        found.append(("tool" if is_result else text_at(message, "role"), text))
    return found
