"""Read the rollouts that Codex keeps under `~/.codex/sessions`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from hardwon.formats.agents.codex_code_mode import BLOCKED, CALL_ITEMS, CodeMode
from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import code_at, instant, object_at, text_at
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.messages import add_message, objects_in, text_of
from hardwon.formats.agents.outputs import Output, codex_output
from hardwon.formats.agents.runs import LoggedRun, Skipped, Unread, fingerprint

_ROWS = ("session_meta", "response_item", "event_msg", "turn_context")
_NOT_TYPED = re.compile(
    r"# AGENTS\.md instructions|<(?:environment_context|user_instructions|turn_aborted|skill|subagent_notification"
    r"|user_shell_command|user_action|hook_prompt|recommended_plugins|goal_context|codex_internal_context)[ >]"
)
_REQUEST = "## My request for Codex:"
"""The editor's extension puts the open files before it."""
_STATES_A_CODE = re.compile(r"(?i)exit.?(?:code|status)|exited")


def is_codex(row: Mapping[str, Any]) -> bool:
    return row.get("type") in _ROWS and "payload" in row


def read_codex(rows: Iterable[tuple[str, Any]], skipped: Skipped, _path: Path | None) -> Iterator[LoggedRun]:
    rollout = _Rollout(skipped)
    conversation = rollout.conversation
    session: Mapping[str, Any] = {}
    is_inherited = False
    for _, row in rows:
        kind, payload = text_at(row, "type"), object_at(row, "payload")
        if turn := text_at(payload, "turn_id"):
            is_inherited = _came_before_the_fork(turn, session)
        if is_inherited:
            skipped.row("copied from the parent")
        elif kind in ("session_meta", "turn_context"):
            conversation.cwd = text_at(payload, "cwd") or conversation.cwd
            # A fork repeats its parent's `session_meta` after its own.
            session = session or (payload if kind == "session_meta" else {})
        else:
            conversation.timestamp = instant(object_at(row).get("timestamp"))
            if not rollout.add(kind, payload):
                skipped.row(text_at(payload, "type") or kind)
    name = text_at(session, "id") or fingerprint(conversation.records)
    folder, remote = text_at(session, "cwd") or conversation.cwd, text_at(session, "git", "repository_url")
    yield LoggedRun(
        f"codex:{name}", conversation.records, folder, remote or None, "subagent" in object_at(session, "source")
    )


class _Rollout:
    def __init__(self, skipped: Skipped) -> None:
        self.conversation = Conversation(skipped=skipped)
        self._scripts = CodeMode(self.conversation, skipped)
        self._direct: dict[str, bool | None] = {}
        """The calls that the model made itself, and whether an event says that they failed."""
        self._ended: set[str] = set()
        """The processes whose end an event has told, so that a poll has nothing to add."""

    def add(self, kind: str, payload: Mapping[str, Any]) -> bool:
        if kind == "event_msg":
            return self._add_event(payload)
        return kind == "response_item" and (self._scripts.take(payload) or self._add_item(payload))

    def _add_event(self, event: Mapping[str, Any]) -> bool:
        """An event says again what an item does, unless its call was made by a script."""
        item = object_at(event, "item")
        if event.get("type") == "mcp_tool_call_end":
            has_failed = "Err" in object_at(event, "result") or object_at(event, "result", "Ok").get("isError")
            self._direct[text_at(event, "call_id")] = bool(has_failed)
        if event.get("type") != "item_completed":
            return False
        self._scripts.keeps_rows |= item.get("type") in ("UserMessage", *CALL_ITEMS)
        if item.get("type") in CALL_ITEMS and text_at(item, "id") not in self._direct:
            self._scripts.add_row(item)
            return True
        process, code = text_at(item, "process_id"), code_at(item, "exit_code")
        output = Output(text_at(item, "aggregated_output"), code)
        if code is not None and self.conversation.end_running(process, output):  # it may never be polled
            self._ended.add(process)
            return True
        if item.get("type") == "McpToolCall":
            has_failed = item.get("status") == "failed" or object_at(item, "result").get("isError")
            self._direct[text_at(item, "id")] = bool(has_failed)
        return False

    def _add_item(self, item: Mapping[str, Any]) -> bool:
        call_id, kind = text_at(item, "call_id"), text_at(item, "type")
        if item.get("role") in ("user", "developer", "system"):
            typed = _typed(item)
            self.conversation.say("user", typed)
            return bool(typed)
        if kind.endswith("_call_output"):
            self._add_result(call_id, text_of(item.get("output")))
            return True
        if call_id:
            self._direct[call_id] = None
        if (server := text_at(item, "namespace")).startswith("mcp__"):
            item = {**item, "name": f"{server.rstrip('_')}__{text_at(item, 'name').lstrip('_')}"}
        return add_message(self.conversation, item)

    def _add_result(self, call_id: str, text: str) -> None:
        call, output = self.conversation.open_call(call_id), codex_output(text)
        has_ending = output is not None and (output.exit_code is not None or output.session)
        if call is None:
            self.conversation.give_up(call_id, Unread.CALL)
        elif call.session in self._ended:
            self.conversation.abandon_call(call_id)
        elif BLOCKED.match(text):
            self.conversation.refuse(call_id, text)
        elif call.is_shell and not has_ending and _STATES_A_CODE.search(text[:200]):
            self.conversation.give_up(call_id, Unread.ENDING)
        elif has_ending and not call.is_shell and '"cmd"' in call.command and call.command.startswith("{"):
            self.conversation.give_up(call_id, Unread.TOOL)
        else:
            self.conversation.answer(call_id, text, is_error=self._direct.get(call_id))


def _came_before_the_fork(turn: str, session: Mapping[str, Any]) -> bool:
    """A fork's log opens with a copy of its parent's turns. UUIDs of version 7 sort by time."""
    own = text_at(session, "id")
    return bool(session.get("forked_from_id")) and turn[14:15] == own[14:15] == "7" and turn < own


def _typed(item: Mapping[str, Any]) -> str:
    """Codex sends its own rules, skills and notices in the user's name. Newer versions say whose each block is."""
    kinds = object_at(item, "internal_chat_message_metadata_passthrough").get("content_item_kinds")
    is_own = isinstance(kinds, list) and kinds and not any(str(one).startswith(("user.", "unknown")) for one in kinds)
    if item["role"] != "user" or is_own:
        return ""
    blocks = [text_at(block, "text") for block in objects_in(item.get("content"))] or [text_of(item.get("content"))]
    typed = "\n".join(block for block in blocks if block and not _NOT_TYPED.match(block.lstrip()))
    return typed.rpartition(_REQUEST)[2]


FORMAT = LogFormat("codex", is_codex, read_codex, grows=True)
