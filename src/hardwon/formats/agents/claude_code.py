"""Read the logs that Claude Code keeps under `~/.claude/projects`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import instant, text_at
from hardwon.formats.agents.log_format import LogFormat
from hardwon.formats.agents.messages import objects_in, text_of
from hardwon.formats.agents.runs import LoggedRun, Skipped

_COMPANIONS = ("sessions-index.json", "agent-*.meta.json", "tool-results/*")
_OTHER_ROWS = ("file-history-snapshot", "summary", "queue-operation")
"""Those that can open a log and name no session."""
_NOT_TYPED = ("<local-command-", "<task-notification>", "[Request interrupted by user", "Caveat: The messages below")
_REFUSED = re.compile(
    r"The user doesn't want|\[Request interrupted|Sibling tool call errored|Cancelled: parallel tool call"
    r"|Permission (?:to use|for this)|Claude requested permissions|This (?:\w+ )?command (?:requires|contains)"
    r"|.{0,300} was blocked\. For security"
)


def is_claude_code(row: Mapping[str, Any]) -> bool:
    return "type" in row and ("sessionId" in row or "parentUuid" in row or row["type"] in _OTHER_ROWS)


def read_claude_code(rows: Iterable[tuple[str, Any]], skipped: Skipped, _path: Path | None) -> Iterator[LoggedRun]:
    """A file can hold several runs: a subagent's rows, and those copied from the session that this one resumes."""
    runs: dict[tuple[str, str], tuple[LoggedRun, Conversation]] = {}
    for _, row in rows:
        if not _is_spoken(row):
            skipped.row(text_at(row, "type"))
            continue
        session = str(row.get("sessionId", ""))
        thread = session, str(row.get("agentId", "subagent")) if row.get("isSidechain") else ""
        cwd = row["cwd"] if isinstance(row.get("cwd"), str) else None
        if thread not in runs:
            # Several files can name one session, but each thread begins with a message of its own.
            conversation, opening = Conversation(), str(row.get("uuid", row.get("timestamp")))
            run = LoggedRun(f"claude-code:{session}:{opening}", conversation.records, cwd, is_subagents=bool(thread[1]))
            runs[thread] = run, conversation
        conversation = runs[thread][1]
        conversation.timestamp, conversation.cwd = instant(row.get("timestamp")), cwd
        _add_row(conversation, row)
    return (run for run, _ in runs.values())


def _is_spoken(row: object) -> bool:
    if not isinstance(row, dict) or row.get("isMeta") or row.get("isCompactSummary") or row.get("isApiErrorMessage"):
        return False
    return row.get("type") in ("user", "assistant") and isinstance(row.get("message"), dict)


def _add_row(conversation: Conversation, row: Mapping[str, Any]) -> None:
    content = row["message"].get("content")
    for block in [{"type": "text", "text": content}] if isinstance(content, str) else objects_in(content):
        if block.get("type") == "tool_use":
            conversation.call(block.get("id"), block.get("name"), block.get("input"))
        elif block.get("type") == "tool_result":
            _add_result(conversation, block)
        elif row["type"] == "user":
            _add_typed(conversation, _without_reminders(text_of([block])).strip())
        else:
            conversation.say("assistant", text_of([block]))


def _add_result(conversation: Conversation, block: Mapping[str, Any]) -> None:
    text = _without_reminders(text_of(block.get("content")))
    text = text.removeprefix("<tool_use_error>").removesuffix("</tool_use_error>")
    if text.startswith("<persisted-output>"):
        # A long output is saved to a file, and the log keeps its beginning.
        text = _within("persisted-output", text).partition("\nPreview")[2].partition("\n")[2] or text
    is_error = bool(block.get("is_error"))
    # Claude Code flags a call that was refused or cancelled as an error too, though no tool ran.
    conversation.answer(
        block.get("tool_use_id"), text, is_error=None if is_error and _REFUSED.match(text) else is_error
    )


def _add_typed(conversation: Conversation, text: str) -> None:
    """What the user typed: a prompt, a slash command, or a command of their own after `!`."""
    if text.startswith("<bash-input>"):
        conversation.call("typed", "Bash", {"command": _within("bash-input", text)})
    elif text.startswith("<bash-stdout>"):
        conversation.answer("typed", f"{_within('bash-stdout', text)}\n{_within('bash-stderr', text)}".strip())
    elif text.startswith(("<command-name>", "<command-message>")):
        conversation.say("user", f"{_within('command-name', text)} {_within('command-args', text)}")
    elif not text.startswith(_NOT_TYPED):
        conversation.say("user", text)


def _within(tag: str, text: str) -> str:
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]


def _without_reminders(text: str) -> str:
    first, *others = text.split("<system-reminder>")
    parts = (part.partition("</system-reminder>") for part in others)
    return first + "".join(after if closed else f"<system-reminder>{inside}" for inside, closed, after in parts)


FORMAT = LogFormat("claude-code", is_claude_code, read_claude_code, grows=True, companions=_COMPANIONS)
