"""Read the message lists of OpenAI's and Anthropic's APIs. Their shapes do not clash, so one reader takes both."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import instant, text_at
from hardwon.model.evidence import Record
from hardwon.model.problems import InvalidInputError

_SPEAKERS = {"user": "user", "assistant": "assistant", "system": "system", "developer": "system"}
_TOOL_ROLES = ("tool", "function")
_CALL_ITEMS = ("function_call", "custom_tool_call", "local_shell_call")
_RESULT_ITEMS = ("function_call_output", "custom_tool_call_output", "local_shell_call_output")


def records_of_messages(messages: Sequence[object]) -> list[Record] | None:
    """The records of an OpenAI or Anthropic message list. None for any other list, such as one of records."""
    if not any(map(is_message, messages)):
        return None
    conversation = Conversation()
    for index, message in enumerate(messages):
        add_listed(conversation, message, f"messages[{index}]")
    return conversation.records


def is_message(value: object) -> bool:
    if not isinstance(value, Mapping) or "text" in value:
        return False
    has_content = any(key in value for key in ("content", "tool_calls", "function_call"))
    return ("role" in value and has_content) or value.get("type") in _CALL_ITEMS + _RESULT_ITEMS


def add_listed(conversation: Conversation, message: object, place: str) -> None:
    """Add one entry of a list, in which anything but a message or a typed item is a mistake."""
    if not isinstance(message, Mapping) or not (is_message(message) or ("type" in message and "role" not in message)):
        raise InvalidInputError(f"{place}: expected a message with a role and content, as the others are")
    conversation.timestamp = instant(text_at(message, "timestamp"))
    if not add_message(conversation, message) and "role" in message:
        raise InvalidInputError(f"{place}: role: expected one of {', '.join([*_SPEAKERS, *_TOOL_ROLES])}")


def add_message(conversation: Conversation, message: Mapping[str, Any]) -> bool:
    """False if it is neither speech, nor a call, nor a result."""
    role, kind = str(message.get("role")).strip().lower(), message.get("type")
    if kind in _CALL_ITEMS:
        arguments = message.get("arguments") or message.get("input") or message.get("action")
        conversation.call(message.get("call_id"), message.get("name", "shell"), arguments)
    elif kind in _RESULT_ITEMS:
        conversation.answer(message.get("call_id"), text_of(message.get("output")))
    elif role in _TOOL_ROLES:
        listed = message.get("tool_call_ids")
        call_id = listed[0] if isinstance(listed, list) and listed else message.get("tool_call_id")
        conversation.answer(call_id, text_of(message.get("content")), tool=message.get("name"))
    elif role in _SPEAKERS:
        _add_content(conversation, _SPEAKERS[role], message.get("content"))
        for call in objects_in(message.get("tool_calls")) or objects_in(message.get("function_call")):
            [function, *_] = [*objects_in(call.get("function") or call.get("custom")), call]
            conversation.call(call.get("id"), function.get("name"), function.get("arguments", function.get("input")))
    else:
        return False
    return True


def text_of(content: object) -> str:
    """Content is a string, or blocks of which some are text. Pictures and a model's thinking are left out."""
    if isinstance(content, list):
        texts = (block.get("text") if isinstance(block, Mapping) else block for block in content)
        if any(isinstance(block, str) or (isinstance(block, Mapping) and "type" in block) for block in content):
            return "\n".join(text for text in texts if isinstance(text, str))
    if isinstance(content, list | dict):
        return json.dumps(content, ensure_ascii=False, default=str) if content else ""
    return "" if content is None else str(content)


def objects_in(value: object) -> list[Mapping[str, Any]]:
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, Mapping)]


def _add_content(conversation: Conversation, role: str, content: object) -> None:
    said: list[str] = []
    blocks: list[Any] = content if isinstance(content, list) else [content]
    for block in blocks:
        kind = str(block.get("type")) if isinstance(block, Mapping) else ""
        if kind.endswith("tool_use"):
            conversation.call(block.get("id"), block.get("name"), block.get("input"))
        elif kind.endswith("tool_result"):
            conversation.say(role, "\n".join(said))
            said.clear()
            is_error = block.get("is_error") in (True, "true")
            conversation.answer(block.get("tool_use_id"), text_of(block.get("content")), is_error=is_error or None)
        elif kind:
            said.append(text_of([block]))
        else:
            said.append(text_of(block))
    conversation.say(role, "\n".join(filter(None, said)))
