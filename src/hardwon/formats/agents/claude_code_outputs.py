"""The outputs that Claude Code does not put in a call's result: long ones, and those of background commands."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hardwon.formats.agents.conversation import Conversation, ToolCall
from hardwon.formats.agents.fields import text_at, within
from hardwon.formats.agents.outputs import Output

_KEPT_BYTES = 5000
"""Of each end of a saved output."""
_SAVED = re.compile(r"saved to: .*[/\\]([\w-]{1,100})[/\\]tool-results[/\\]([\w-]{1,100}\.txt)$", re.MULTILINE)
_STARTED = re.compile(r"Command running in background with ID: (\w+)")
_EXIT_CODE = re.compile(r"exit code (-?\d{1,10})\)?$")
_HIDES_FAILURE = re.compile(r"[|;\n]")


def whole_output(notice: str, log: Path | None) -> str:
    """The log keeps the beginning of a long output. A command's verdict is at its end, in a file beside the log."""
    if log and (saved := _SAVED.search(notice[:2000])):
        # Only the session's own folder is looked in, whatever path the log names.
        session = log.parent.parent if log.parent.name == "subagents" else log.parent / saved[1]
        with suppress(OSError):
            return _ends_of(session / "tool-results" / saved[2])
    return within("persisted-output", notice).partition("\nPreview")[2].partition("\n")[2] or notice


def _ends_of(path: Path) -> str:
    with path.open("rb") as file:
        kept = file.read(2 * _KEPT_BYTES)
        if file.read(1):
            file.seek(-_KEPT_BYTES, os.SEEK_END)
            # Whole lines only: redaction might not know half a secret.
            kept = b"\n...\n".join([kept[:_KEPT_BYTES].rpartition(b"\n")[0], file.read().partition(b"\n")[2]])
    return kept.decode(errors="replace")


@dataclass
class Background:
    """A command's end is told by a notification, which has no output, or by `TaskOutput`."""

    conversation: Conversation
    _started: dict[str, ToolCall] = field(default_factory=dict)
    _ended: set[str] = field(default_factory=set)

    def take(self, call_id: object, call: ToolCall, text: str, details: Mapping[str, Any]) -> bool:
        """False for a result that has nothing to do with the background."""
        announced = _STARTED.match(text)
        if call.is_shell and (task := announced[1] if announced else text_at(details, "backgroundTaskId")):
            self._started[task] = call
            self.conversation.finish(call_id, Output(text if announced else f"Command running in background. {text}"))
            return True
        header, _, printed = text.partition("<output>")
        task, code = within("task_id", header), within("exit_code", header)
        if call.is_shell or task not in self._started or not re.fullmatch(r"-?[0-9]{1,10}", code):
            return False
        self._ended.add(task)
        self.conversation.abandon_call(call_id)
        printed = printed.rstrip().removesuffix("</output>").strip()
        self.conversation.add_result(self._started[task], Output(printed, int(code)))
        return True

    def end(self, task: str, summary: str) -> None:
        call, code = self._started.get(task), _EXIT_CODE.search(summary[-100:])
        if call and code and task not in self._ended:
            self._ended.add(task)
            is_told = int(code[1]) or not _HIDES_FAILURE.search(call.command)
            self.conversation.add_result(call, Output("", int(code[1])) if is_told else Output.without_ending(""))
