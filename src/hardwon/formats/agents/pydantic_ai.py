"""Read Pydantic AI's messages, as `all_messages_json` saves them."""

from collections.abc import Mapping
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import instant, text_at
from hardwon.formats.agents.invalid_arguments import worded
from hardwon.formats.agents.messages import objects_in, text_of
from hardwon.formats.agents.outputs import Output
from hardwon.formats.agents.saved_messages import MessageShape, format_of

_SPEAKERS = {"system-prompt": "system", "user-prompt": "user", "text": "assistant"}


def _is_message(value: object) -> bool:
    is_one = isinstance(value, Mapping) and isinstance(value.get("parts"), list)
    return is_one and text_at(value, "kind") in ("request", "response")


def _add(conversation: Conversation, message: Mapping[str, Any]) -> None:
    for part in objects_in(message["parts"]):
        kind = text_at(part, "part_kind")
        conversation.timestamp = instant(part.get("timestamp") or message.get("timestamp"))
        if kind in _SPEAKERS:
            conversation.say(_SPEAKERS[kind], _words(part.get("content")))
        elif kind.endswith("tool-call"):
            conversation.call(part.get("tool_call_id"), part.get("tool_name"), part.get("args"))
        elif kind.endswith("tool-return"):
            _add_result(conversation, part, text_at(part, "outcome"))
        elif kind == "retry-prompt" and part.get("tool_name"):
            _add_result(conversation, part, "retried")


def _words(content: object) -> str:
    """A prompt may be a list, with pictures and files among its texts."""
    items = content if isinstance(content, list) else [content]
    return "\n".join(filter(None, (item if isinstance(item, str) else text_at(item, "content") for item in items)))


def _add_result(conversation: Conversation, part: Mapping[str, Any], outcome: str) -> None:
    call_id, content = part.get("tool_call_id"), part.get("content")
    if outcome in ("denied", "skipped"):
        conversation.refuse(call_id, text_of(content))
    elif outcome == "interrupted":
        conversation.finish(call_id, Output.without_ending(text_of(content)))
    elif outcome in ("failed", "retried"):
        conversation.answer(call_id, _invalid(content) or text_of(content), is_error=True, tool=part.get("tool_name"))
    else:
        conversation.answer(call_id, text_of(content), tool=part.get("tool_name"))


def _invalid(content: object) -> str:
    """Arguments that failed validation come back as a list of problems."""
    return worded(one for one in objects_in(content) if isinstance(one.get("loc"), list))


FORMAT = format_of(MessageShape("pydantic-ai", _is_message, _add))
