"""Read LangChain's messages, as `messages_to_dict`, `dumps` or `model_dump` saves them."""

from collections.abc import Mapping
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import object_at, text_at
from hardwon.formats.agents.invalid_arguments import reworded
from hardwon.formats.agents.messages import objects_in, text_of
from hardwon.formats.agents.saved_messages import MessageShape, format_of

_SPEAKERS = {"human": "user", "ai": "assistant", "system": "system"}
_KINDS = (*_SPEAKERS, "tool", "function", "chat", "remove")


def unwrapped(value: object) -> dict[str, Any] | None:
    """A message's own fields, with its kind as `type`. None for anything else."""
    if not isinstance(value, Mapping):
        return None
    kind, fields = text_at(value, "type"), object_at(value, "data") or value
    if kind == "constructor" and isinstance(path := value.get("id"), list) and path:
        kind, fields = str(path[-1]), object_at(value, "kwargs")
    kind = kind.lower().removesuffix("chunk").removesuffix("message")
    is_anothers = "role" in fields and kind != "chat"
    return {**fields, "type": kind} if kind in _KINDS and "content" in fields and not is_anothers else None


def _add(conversation: Conversation, value: Mapping[str, Any]) -> None:
    message = unwrapped(value) or {}
    kind, text = message["type"], text_of(message["content"])
    if kind in ("tool", "function"):
        # `success` is only the default, which a tool that returns its error as text has too.
        is_error = text_at(message, "status") == "error" or None
        text = reworded(text, text_at(message, "name")) if is_error else text
        conversation.answer(message.get("tool_call_id"), text, is_error=is_error, tool=message.get("name"))
    elif kind != "remove":
        role = text_at(message, "role")
        conversation.say(_SPEAKERS.get(kind) or (role if role in _SPEAKERS.values() else "system"), text)
        for call in [*objects_in(message.get("tool_calls")), *objects_in(message.get("invalid_tool_calls"))]:
            conversation.call(call.get("id"), call.get("name"), call.get("args"))


FORMAT = format_of(MessageShape("langchain", lambda value: unwrapped(value) is not None, _add))
