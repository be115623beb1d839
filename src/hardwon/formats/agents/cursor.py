"""Read the transcripts that Cursor keeps under `~/.cursor/projects`. They hold calls, and no results."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import object_at, text_at, within
from hardwon.formats.agents.folders import folder_among
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.messages import objects_in
from hardwon.formats.agents.outputs import Output
from hardwon.formats.agents.runs import LoggedRun, Skipped, fingerprint

_COMPANIONS = (".cursor/projects/*/*.json", "mcps/*/*.json", "mcps/*/*/*.json")
_TOOLS = {"StrReplace": "str_replace", "ApplyPatch": "apply_patch", "ReadFile": "read_file"}
_ARGUMENTS = {"contents": "content", "working_directory": "workdir"}
_TIME = re.compile(r"\w+, (.{10,40}) \(UTC(?:([+-])(\d\d?)(?::(\d\d))?)?\)")
_BUTTON_WORDS = re.compile(r"Implement the plan as specified, it is attached|Execute the selected diff-tab ")
"""A click sends these and more as a query. A plan's title stands before them."""
_TRANSCRIPTS = "agent-transcripts"


def is_cursor(row: Mapping[str, Any]) -> bool:
    return "role" in row and "content" not in row and "content" in object_at(row, "message")


def read_cursor(values: Iterable[tuple[str, Any]], skipped: Skipped, path: Path | None) -> Iterator[LoggedRun]:
    rows = [row for _, row in values]
    parts = path.absolute().parts if path else ()
    conversation = Conversation(cwd=_folder(parts, rows), skipped=skipped)
    for row in rows:
        role = text_at(row, "role").strip().lower()
        if role not in ("user", "assistant"):
            skipped.row(text_at(row, "type") or role)
            continue
        for block in _blocks(row):
            if block.get("type") == "tool_use":
                _add_call(conversation, text_at(block, "name"), block.get("input"))
            elif role == "user":
                _add_typed(conversation, text_at(block, "text"))
            else:
                conversation.say(role, text_at(block, "text").rstrip().removesuffix("[REDACTED]"))
    # No row names the conversation. Its file does, unless that was copied elsewhere.
    name = parts[-1].partition(".")[0][:100] if _TRANSCRIPTS in parts else fingerprint(conversation.records[:2])
    yield LoggedRun(f"cursor:{name}", conversation.records, conversation.cwd, is_subagents="subagents" in parts[-2:])


def _blocks(row: object) -> list[Mapping[str, Any]]:
    content = object_at(row, "message").get("content")
    return [{"text": content}] if isinstance(content, str) else objects_in(content)


def _folder(parts: Sequence[str], rows: Sequence[object]) -> str | None:
    if _TRANSCRIPTS not in parts:
        return None
    slug = _slug(parts[parts.index(_TRANSCRIPTS) - 1])
    arguments = (object_at(block, "input") for row in rows for block in _blocks(row))
    return folder_among(arguments, lambda folder: _slug(folder) == slug)


def _slug(folder: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", folder.lower())


def _add_typed(conversation: Conversation, text: str) -> None:
    """Rules, attached files and reminders stand in tags of their own, around the query."""
    if stated := _TIME.fullmatch(within("timestamp", text)):
        zone = f"{stated[2] or '+'}{stated[3] or '0':0>2}{stated[4] or '00'}"
        with suppress(ValueError):
            conversation.timestamp = datetime.strptime(f"{stated[1]} {zone}", "%b %d, %Y, %I:%M %p %z")
    if "<user_query>" in text:
        query = text.rpartition("<user_query>")[2].partition("</user_query>")[0]
        conversation.say("user", _BUTTON_WORDS.split(query, maxsplit=1)[0])
    elif not text.lstrip().startswith("<"):
        conversation.say("user", text)


def _add_call(conversation: Conversation, tool: str, arguments: object) -> None:
    if isinstance(arguments, dict):
        arguments = {_ARGUMENTS.get(name, name): value for name, value in arguments.items()}
    conversation.call(None, _TOOLS.get(tool, tool), arguments)
    conversation.finish(None, Output.without_ending(""))


FORMAT = LogFormat("cursor", is_cursor, read_cursor, grows=True, companions=_COMPANIONS)
