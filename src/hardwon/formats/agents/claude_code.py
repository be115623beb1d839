"""Read the logs that Claude Code keeps under `~/.claude/projects`, and the stream that `claude -p` prints."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from hardwon.formats.agents.claude_code_outputs import Background, whole_output
from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import instant, object_at, text_at, within, without
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.messages import objects_in, text_of
from hardwon.formats.agents.runs import LoggedRun, Skipped, Unread
from hardwon.model.problems import InvalidInputError

_COMPANIONS = ("sessions-index.json", "agent-*.meta.json", "tool-results/*", ".claude/projects/*/*/*.json")
_OTHER_ROWS = ("file-history-snapshot", "summary", "queue-operation")
"""Those that can open a log and name no session."""
_STREAMED_ROWS = ("system", "user", "assistant", "result")
_NOT_TYPED = ("<local-command-", "<teammate-message", "[Request interrupted by user", "Caveat: The messages below")
_ADDED_TAGS = ("system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics")
_REFUSED = re.compile(
    r"The user doesn't want|\[Request interrupted|Sibling tool call errored|Cancelled: parallel tool call"
    r"|Permission (?:to use|for this)|Claude requested permissions|This (?:\w+ )?command (?:requires|contains)"
    r"|.{0,300} was blocked\. For security"
)
_ONLY_THE_ANSWER = "it holds only the answer of `claude -p`: add --output-format stream-json --verbose to get the calls"


def is_claude_code(row: Mapping[str, Any]) -> bool:
    is_streamed = "session_id" in row and row.get("type") in _STREAMED_ROWS
    return is_streamed or ("type" in row and ("sessionId" in row or "parentUuid" in row or row["type"] in _OTHER_ROWS))


def read_claude_code(rows: Iterable[tuple[str, Any]], skipped: Skipped, path: Path | None) -> Iterator[LoggedRun]:
    """A file can hold several runs: a subagent's rows, and those copied from the session that this one resumes."""
    runs: dict[tuple[str, str], tuple[LoggedRun, _Thread]] = {}
    cwd = None
    for _, value in rows:
        row = object_at(value)
        session, cwd = str(row.get("sessionId", row.get("session_id", ""))), text_at(row, "cwd") or cwd
        agent = str(row.get("agentId", "subagent")) if row.get("isSidechain") else text_at(row, "parent_tool_use_id")
        if (session, agent) not in runs and _is_spoken(row):
            # Several files can name one session, but each thread begins with a message of its own.
            thread, opening = _Thread(skipped, path), str(row.get("uuid", row.get("timestamp")))
            run_id = f"claude-code:{session}:{opening}"
            runs[session, agent] = LoggedRun(run_id, thread.conversation.records, cwd, is_subagents=bool(agent)), thread
        if (session, agent) not in runs or not runs[session, agent][1].add(row, cwd):
            skipped.row(text_at(row, "type"))
    if not runs and set(skipped.kinds) == {"result"}:
        raise InvalidInputError(_ONLY_THE_ANSWER)
    return (run for run, _ in runs.values())


def _is_spoken(row: Mapping[str, Any]) -> bool:
    if any(row.get(flag) for flag in ("isMeta", "isSynthetic", "isCompactSummary", "isApiErrorMessage")):
        return False
    return row.get("type") in ("user", "assistant") and isinstance(row.get("message"), dict)


class _Thread:
    def __init__(self, skipped: Skipped, path: Path | None) -> None:
        self.conversation = Conversation(skipped=skipped)
        self._background = Background(self.conversation)
        self._skipped, self._path = skipped, path
        self._has_called = False

    def add(self, row: Mapping[str, Any], cwd: str | None) -> bool:
        self.conversation.timestamp = instant(row.get("timestamp") or row.get("written_at"))
        self.conversation.cwd, queued = cwd, object_at(row, "attachment")
        if _is_spoken(row):
            content = row["message"].get("content")
            for block in [{"type": "text", "text": content}] if isinstance(content, str) else objects_in(content):
                self._add_block(row, block)
        elif queued.get("type") == "queued_command" and not queued.get("isMeta"):  # it came in mid-turn
            self._add_typed(queued, text_of(queued.get("prompt")))
        elif row.get("subtype") == "task_notification":
            self._background.end(text_at(row, "task_id"), text_at(row, "summary"))
        else:
            return False
        return True

    def _add_block(self, row: Mapping[str, Any], block: Mapping[str, Any]) -> None:
        if block.get("type") == "tool_use":
            # A tool that redacts logs may give all calls one id. Their rows still tell them apart.
            call_id, self._has_called = block.get("id"), True
            is_taken = call_id and self.conversation.open_call(call_id)
            name = f"{call_id}:{row.get('uuid')}" if is_taken else call_id
            self.conversation.call(name, block.get("name"), block.get("input"))
        elif block.get("type") == "tool_result":
            self._add_result(row, block)
        elif block.get("type") not in ("text", "thinking", "redacted_thinking", "image", "document"):
            self._skipped.row(text_at(block, "type"))
        elif row["type"] == "user":
            self._add_typed(row, text_of([block]))
        else:
            self.conversation.say("assistant", text_of([block]))

    def _add_result(self, row: Mapping[str, Any], block: Mapping[str, Any]) -> None:
        call_id = block.get("tool_use_id")
        by_row = f"{call_id}:{row.get('sourceToolAssistantUUID') or row.get('parentUuid')}"
        call_id = by_row if self.conversation.open_call(by_row) else call_id
        call, is_error = self.conversation.open_call(call_id), bool(block.get("is_error"))
        details = object_at(row, "toolUseResult") or object_at(row, "tool_use_result")
        text = without("system-reminder", text_of(block.get("content")))
        text = text.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>")
        if text.startswith("<persisted-output>"):
            text = whole_output(text, self._path if call and call.is_shell else None)
        if call is None and not self._has_called:
            self.conversation.give_up(call_id, Unread.CALL)
        elif not (call and self._background.take(call_id, call, text, details)):
            # Claude Code flags a call that was refused or cancelled as an error too, though no tool ran.
            self.conversation.answer(call_id, text, is_error=None if is_error and _REFUSED.match(text) else is_error)

    def _add_typed(self, row: Mapping[str, Any], text: str) -> None:
        """What the user typed: a prompt, a slash command, or a command of their own after `!`."""
        for tag in _ADDED_TAGS:
            text = without(tag, text).strip()
        if text.startswith("<task-notification>"):
            self._background.end(within("task-id", text), within("summary", text))
        elif text.startswith("<bash-input>"):
            self.conversation.call("typed", "Bash", {"command": within("bash-input", text)})
        elif text.startswith("<bash-stdout>"):
            self.conversation.answer("typed", f"{within('bash-stdout', text)}\n{within('bash-stderr', text)}".strip())
        elif text.startswith(("<command-name>", "<command-message>")):
            self.conversation.say("user", f"{within('command-name', text)} {within('command-args', text)}")
        elif not text.startswith(_NOT_TYPED) and text_at(row, "origin", "kind") in ("", "human"):
            self.conversation.say("user", text)


FORMAT = LogFormat("claude-code", is_claude_code, read_claude_code, grows=True, companions=_COMPANIONS)
