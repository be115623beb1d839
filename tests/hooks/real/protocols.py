"""A model's streamed reply in each protocol: a text, or one call of a tool."""

import json
from itertools import count
from typing import NamedTuple

from tests.servers.models import Raw

_ids = count(1)


class Use(NamedTuple):
    tool: str
    arguments: dict | str
    """A text is for a tool that takes free text."""
    tokens: int = 1
    """How long the conversation is said to be."""


def messages(said):
    id, usage = next(_ids), _usage(said)
    if isinstance(said, Use):
        block, reason = {"type": "tool_use", "id": f"call_{id}", "name": said.tool, "input": {}}, "tool_use"
        delta = {"type": "input_json_delta", "partial_json": json.dumps(said.arguments)}
    else:
        block, delta, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": said}, "end_turn"
    return _stream(
        {"type": "message_start", "message": {"id": f"m{id}", "role": "assistant", "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    )


def responses(said):
    id = next(_ids)
    if not isinstance(said, Use):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": said}]}
    else:
        item = {"type": "custom_tool_call", "call_id": f"call_{id}", "name": said.tool, "input": said.arguments}
    return _stream(
        {"type": "response.created", "response": {"id": f"r{id}"}},
        {"type": "response.output_item.done", "item": {"id": f"item_{id}", **item}},
        {"type": "response.completed", "response": {"id": f"r{id}", "usage": _usage(said)}},
    )


def chat_completions(said):
    id = next(_ids)
    if isinstance(said, Use):
        function = {"name": said.tool, "arguments": json.dumps(said.arguments)}
        delta = {"tool_calls": [{"index": 0, "id": f"call_{id}", "type": "function", "function": function}]}
    else:
        delta = {"content": said}
    chunk = {"id": f"c{id}", "object": "chat.completion.chunk", "created": 1, "model": "mock"}
    reason = "tool_calls" if isinstance(said, Use) else "stop"
    return _stream(
        {**chunk, "choices": [{"index": 0, "delta": {"role": "assistant", **delta}}]},
        {**chunk, "choices": [{"index": 0, "delta": {}, "finish_reason": reason}]},
        last="data: [DONE]\n\n",
    )


def generate_content(said):
    part = {"functionCall": {"name": said.tool, "args": said.arguments}} if isinstance(said, Use) else {"text": said}
    return _stream({"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]})


def _usage(said):
    tokens = said.tokens if isinstance(said, Use) else 1
    return {"input_tokens": tokens, "output_tokens": 1, "total_tokens": tokens + 1}


def _stream(*events, last=""):
    lines = ((f"event: {one['type']}\n" if "type" in one else "") + f"data: {json.dumps(one)}\n\n" for one in events)
    return Raw(200, "".join(lines) + last, {"content-type": "text/event-stream"})
