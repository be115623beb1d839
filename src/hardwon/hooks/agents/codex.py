"""OpenAI's Codex CLI. Its hooks are not told how a command ended, so that is read from the end of its log."""

# ruff: noqa: PTH123 - pathlib loads slowly

import json
import os

from hardwon.hooks.agents.claude_code import conversation_of, specific_output
from hardwon.hooks.agents.protocol import TIMEOUT_SECONDS, Agent, Fields, folder_in, grouped
from hardwon.hooks.events import Call, Event, Step
from hardwon.hooks.fields import patched_files, text_of, typed, value_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardwon.hooks.events import Moment
    from hardwon.hooks.replies import Reply

_MOMENTS: "dict[str, Moment]" = {
    "SessionStart": "start",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "before",
    "PostToolUse": "after",
    "Stop": "end",
    "SubagentStop": "end",
}
_MATCHERS = {"PreToolUse": "Bash", "PostToolUse": "Bash|apply_patch"}
_VARIABLES = (
    *("MEMORY_SERVICE_URL", "MEMORY_API_KEY", "MEM_DATABASE_URL", "MEM_TENANT", "MEM_PROJECT", "MEM_HOME"),
    *("MEM_EMBEDDING_MODEL", "MEM_MODEL_CACHE", "XDG_DATA_HOME", "XDG_CACHE_HOME"),
)
"""Codex gives a server only those that are named. It needs these to use the same memory as the hooks."""
_TAIL_BYTES = (2**16, 2**23)
"""The row is nearly always the last. It holds the command's output, of which Codex keeps a mebibyte."""


class Codex(Agent):
    name, title, program = "codex", "Codex", "codex"
    servers_key = "mcp_servers"
    off_switch = "features.hooks", False
    next_step = "Codex runs a hook only once you have trusted it: start Codex, and type /hooks."

    def folder(self) -> str:
        return folder_in("CODEX_HOME", "~/.codex")

    def logs(self) -> list[str]:
        return [f"{self.folder()}/sessions", f"{self.folder()}/archived_sessions"]

    def hook_files(self) -> dict[str, str]:
        return {"user": f"{self.folder()}/hooks.json", "project": ".codex/hooks.json"}

    def hooks(self, command: str) -> Fields:
        hook: Fields = {"type": "command", "command": command, "timeout": TIMEOUT_SECONDS}
        return grouped(hook, {event: _MATCHERS.get(event) for event in _MOMENTS})

    def server_files(self) -> dict[str, str]:
        return {"user": f"{self.folder()}/config.toml", "project": ".codex/config.toml"}

    def switch_files(self) -> dict[str, str]:
        return self.server_files()

    def server(self, command: list[str]) -> Fields:
        return {**super().server(command), "env_vars": list(_VARIABLES), "startup_timeout_sec": 60}

    def read(self, fields: Fields) -> Event | None:
        name, tool = text_of(fields, "hook_event_name"), text_of(fields, "tool_name")
        if not (moment := _MOMENTS.get(name)) or (moment == "before" and tool != "Bash"):
            return None
        command = text_of(fields, "tool_input", "command")
        call = Call(command) if tool == "Bash" else Call(files=patched_files(command))
        return Event(
            self.name,
            moment,
            conversation_of(fields),
            text_of(fields, "cwd"),
            transcript=text_of(fields, "agent_transcript_path" if name == "SubagentStop" else "transcript_path"),
            prompt=typed(text_of(fields, "prompt")),
            call=call,
            step=_step(fields, tool, command) if moment == "after" else None,
            has_lost_context=text_of(fields, "source") in ("compact", "clear"),
        )

    def write(self, fields: Fields, reply: "Reply") -> Fields:
        """Codex takes a question or an end of the turn for a broken hook, and then runs the call."""
        return specific_output(fields, reply._replace(decision=reply.decision and "deny"))


def _step(fields: Fields, tool: str, command: str) -> Step:
    output = text_of(fields, "tool_response")
    if tool != "Bash":
        return Step(tool, command, output, output.startswith("Exit code: ") and not output.startswith("Exit code: 0"))
    code = _exit_code(text_of(fields, "transcript_path"), text_of(fields, "tool_use_id"))
    return Step(tool, command, output, bool(code), code, has_ended=code is not None)


def _exit_code(log: str, call: str) -> int | None:
    """Inside a row's texts the quotes are escaped, so no output can pose as the row."""
    mark = f'"type":"CommandExecution","id":{json.dumps(call)}'.encode()
    try:
        with open(log, "rb") as file:
            for size in _TAIL_BYTES:
                file.seek(max(0, file.seek(0, os.SEEK_END) - size))
                if (start := (tail := file.read()).rfind(b"{" + mark)) >= 0:
                    item, _ = json.JSONDecoder().raw_decode(tail[start:].decode(errors="replace"))
                    return code if isinstance(code := value_of(item, "exit_code"), int) else None
    except (OSError, ValueError):
        pass
    return None


AGENT = Codex()
