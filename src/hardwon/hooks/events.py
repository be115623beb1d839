"""Read the JSON that Claude Code gives a hook."""

import json
import os
import re
from typing import Any, NamedTuple

from hardwon.hooks.fields import subject_of, text_of

_EXIT_CODE = re.compile(r"(?:Error: )?Exit code (-?\d{1,10})(?:\n|$)")


class Step(NamedTuple):
    """A tool's call, and what came of it."""

    tool: str
    command: str
    """A shell's script, or any other tool's arguments as JSON."""
    output: str
    failed: bool
    exit_code: int | None = None


class Call(NamedTuple):
    """What guards need to know of a tool's call."""

    tool: str
    subject: str
    """Its command, or the path of the file that it edits."""
    goes_on: bool
    """It runs in the background, so it has not passed yet."""


class Event(NamedTuple):
    name: str
    conversation: str
    """A subagent has its own, since it has seen nothing of its parent's."""
    cwd: str
    transcript: str
    prompt: str
    step: Step | None
    """None for a call that the user interrupted, too."""
    call: Call
    source: str
    """Why a conversation starts: `startup`, `resume`, `clear` or `compact`."""

    @property
    def has_transcript(self) -> bool:
        return is_written(self.transcript)


def is_written(transcript: str) -> bool:
    """Claude Code can be told to keep none."""
    return os.path.isfile(transcript) and os.path.getsize(transcript) > 0  # noqa: PTH113, PTH202 - pathlib loads slowly


def read_event(fields: dict[str, Any]) -> Event:
    name = fields["hook_event_name"]
    return Event(
        name=name,
        conversation=f"{fields['session_id']}:{text_of(fields, 'agent_id')}".removesuffix(":"),
        cwd=text_of(fields, "cwd"),
        transcript=text_of(fields, "agent_transcript_path" if name == "SubagentStop" else "transcript_path"),
        prompt=text_of(fields, "prompt"),
        step=_step(fields) if name in ("PostToolUse", "PostToolUseFailure") else None,
        call=Call(text_of(fields, "tool_name"), subject_of(fields), _goes_on(fields)),
        source=text_of(fields, "source"),
    )


def _goes_on(fields: dict[str, Any]) -> bool:
    arguments = fields.get("tool_input")
    is_sent_there = isinstance(arguments, dict) and arguments.get("run_in_background")
    return bool(is_sent_there or text_of(fields, "tool_response", "backgroundTaskId"))


def _step(fields: dict[str, Any]) -> Step | None:
    tool, arguments, response = text_of(fields, "tool_name"), fields.get("tool_input"), fields.get("tool_response")
    if fields.get("is_interrupt") or (isinstance(response, dict) and response.get("interrupted")):
        return None
    script = text_of(arguments, "command").strip() if tool == "Bash" else ""
    command = script or json.dumps(arguments or {}, ensure_ascii=False, sort_keys=True)
    if fields["hook_event_name"] == "PostToolUseFailure":
        error = text_of(fields, "error")
        code = _EXIT_CODE.match(error)
        return Step(tool, command, error[code.end() :] if code else error, True, int(code[1]) if code else None)
    # What another tool returns is mostly a file's body.
    printed = (
        (text_of(fields, "tool_response"), text_of(response, "stdout"), text_of(response, "stderr")) if script else ()
    )
    return Step(tool, command, "\n".join(filter(None, printed)), False)
