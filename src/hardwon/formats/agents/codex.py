"""Read the rollouts that Codex keeps under `~/.codex/sessions`."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hardwon.formats.agents.conversation import Conversation, instant
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.messages import add_message, objects_in, text_of
from hardwon.formats.agents.runs import LoggedRun, Skipped, fingerprint

_ROWS = ("session_meta", "response_item", "event_msg", "turn_context")
_NOT_TYPED = ("<environment_context>", "<user_instructions>", "# AGENTS.md instructions", "<turn_aborted>")


def is_codex(row: Mapping[str, Any]) -> bool:
    return row.get("type") in _ROWS and "payload" in row


def read_codex(rows: Iterable[tuple[str, Any]], skipped: Skipped) -> Iterator[LoggedRun]:
    conversation = Conversation()
    session: Mapping[str, Any] = {}
    is_inherited = False
    for _, row in rows:
        payload = row.get("payload") if isinstance(row, dict) else None
        if isinstance(payload, dict) and (turn := _text(payload, "turn_id")):
            is_inherited = _came_before_the_fork(turn, session)
        if not isinstance(payload, dict) or is_inherited:
            skipped.rows += 1
        elif row.get("type") in ("session_meta", "turn_context"):
            conversation.cwd = _text(payload, "cwd") or conversation.cwd
            # A fork repeats its parent's `session_meta` after its own.
            session = session or (payload if row["type"] == "session_meta" else {})
        else:
            conversation.timestamp = instant(row.get("timestamp"))
            # An `event_msg` says again what a `response_item` does.
            is_item = row.get("type") == "response_item" and not _is_instruction(payload)
            skipped.rows += not (is_item and add_message(conversation, payload))
    name = _text(session, "id") or fingerprint(conversation.records)
    remote = next((_text(git, "repository_url") for git in objects_in(session.get("git"))), None)
    is_subagents = any("subagent" in source for source in objects_in(session.get("source")))
    yield LoggedRun(
        f"codex:{name}", conversation.records, _text(session, "cwd") or conversation.cwd, remote, is_subagents
    )


def _came_before_the_fork(turn: str, session: Mapping[str, Any]) -> bool:
    """A fork's log opens with a copy of its parent's turns. UUIDs of version 7 sort by time."""
    own = _text(session, "id") or ""
    return bool(session.get("forked_from_id")) and turn[14:15] == own[14:15] == "7" and turn < own


def _is_instruction(item: Mapping[str, Any]) -> bool:
    """Codex opens each session with its own rules, some of them in the user's name."""
    role = item.get("role")
    return role in ("developer", "system") or (role == "user" and text_of(item.get("content")).startswith(_NOT_TYPED))


def _text(fields: Mapping[str, Any], key: str) -> str | None:
    return value if isinstance(value := fields.get(key), str) else None


FORMAT = LogFormat("codex", is_codex, read_codex, grows=True)
