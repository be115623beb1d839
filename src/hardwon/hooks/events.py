"""Read the JSON that Claude Code gives a hook."""

import json
import os
import re
from typing import Any, NamedTuple

_EXIT_CODE = re.compile(r"(?:Error: )?Exit code (-?\d{1,10})(?:\n|$)")


class Step(NamedTuple):
    """A tool's call, and what came of it."""

    tool: str
    command: str
    """A shell's script, or any other tool's arguments as JSON."""
    output: str
    failed: bool
    exit_code: int | None = None


class Event(NamedTuple):
    name: str
    conversation: str
    """A subagent has its own, since it has seen nothing of its parent's."""
    cwd: str
    transcript: str
    prompt: str
    step: Step | None
    """None for a call that the user interrupted, too."""

    @property
    def has_transcript(self) -> bool:
        return is_written(self.transcript)


def is_written(transcript: str) -> bool:
    """Claude Code can be told to keep none."""
    return os.path.isfile(transcript) and os.path.getsize(transcript) > 0  # noqa: PTH113, PTH202 - pathlib loads slowly


def read_event(sent: bytes) -> Event:
    fields = json.loads(sent.decode("utf-8-sig", errors="replace"))
    if not isinstance(fields, dict) or not _text(fields, "hook_event_name") or not _text(fields, "session_id"):
        raise ValueError("it needs `hook_event_name` and `session_id`")
    name = fields["hook_event_name"]
    return Event(
        name=name,
        conversation=f"{fields['session_id']}:{_text(fields, 'agent_id')}".removesuffix(":"),
        cwd=_text(fields, "cwd"),
        transcript=_text(fields, "agent_transcript_path" if name == "SubagentStop" else "transcript_path"),
        prompt=_text(fields, "prompt"),
        step=_step(fields) if name in ("PostToolUse", "PostToolUseFailure") else None,
    )


def _step(fields: dict[str, Any]) -> Step | None:
    tool, arguments, response = _text(fields, "tool_name"), fields.get("tool_input"), fields.get("tool_response")
    if fields.get("is_interrupt") or (isinstance(response, dict) and response.get("interrupted")):
        return None
    script = _text(arguments, "command").strip() if tool == "Bash" else ""
    command = script or json.dumps(arguments or {}, ensure_ascii=False, sort_keys=True)
    if fields["hook_event_name"] == "PostToolUseFailure":
        error = _text(fields, "error")
        code = _EXIT_CODE.match(error)
        return Step(tool, command, error[code.end() :] if code else error, True, int(code[1]) if code else None)
    # What another tool returns is mostly a file's body.
    printed = (_text(fields, "tool_response"), _text(response, "stdout"), _text(response, "stderr")) if script else ()
    return Step(tool, command, "\n".join(filter(None, printed)), False)


def _text(fields: object, name: str) -> str:
    value = fields.get(name) if isinstance(fields, dict) else None
    return value if isinstance(value, str) else ""
