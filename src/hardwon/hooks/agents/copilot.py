"""GitHub's Copilot CLI. Under Claude Code's names for the events, it sends nearly Claude Code's fields."""

import os
import re

from hardwon.hooks.agents.protocol import TIMEOUT_SECONDS, Agent, Fields, folder_in, given
from hardwon.hooks.events import Call, Event, Step
from hardwon.hooks.fields import arguments_text, patched_files, text_of, typed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardwon.hooks.events import Moment
    from hardwon.hooks.replies import Reply

_MOMENTS: "dict[str, Moment]" = {
    "SessionStart": "start",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "before",
    "PostToolUse": "after",
    "PostToolUseFailure": "after",
    "PreCompact": "compact",
    "Stop": "end",
    "SessionEnd": "end",
}
_EDITORS = ("Write", "Edit")
_ENDING = r"<(?:shellId: \S+ completed|exited) with exit code (-?\d{1,10})>"


class Copilot(Agent):
    name, title, program = "copilot", "Copilot CLI", "copilot"
    instruction_files = (("AGENTS.md", ".github/copilot-instructions.md"),)
    denies_if_broken = True

    def folder(self) -> str:
        return folder_in("COPILOT_HOME", "~/.copilot")

    def logs(self) -> list[str]:
        return [f"{self.folder()}/session-state"]

    def hook_files(self) -> dict[str, str]:
        return {"user": f"{self.folder()}/hooks/hardwon.json", "project": ".github/hooks/hardwon.json"}

    def hooks(self, command: str) -> Fields:
        hook = {"type": "command", "command": command, "timeoutSec": TIMEOUT_SECONDS}
        hooks = {event: [{**hook, **given(matcher="Bash" * (event == "PreToolUse"))}] for event in _MOMENTS}
        return {"version": 1, "hooks": hooks}

    def server_files(self) -> dict[str, str]:
        return {"user": f"{self.folder()}/mcp-config.json", "project": ".github/mcp.json"}

    def server(self, command: list[str]) -> Fields:
        return {**super().server(command), "tools": ["*"]}

    def has_sent(self, fields: Fields) -> bool:
        """The variable alone would also be seen by an agent that Copilot has started."""
        return "timestamp" in fields and "COPILOT_CLI" in os.environ

    def read(self, fields: Fields) -> Event | None:
        moment, tool = _MOMENTS.get(text_of(fields, "hook_event_name")), text_of(fields, "tool_name")
        if not moment or (moment == "before" and tool != "Bash"):
            return None
        own, call = text_of(fields, "session_id"), _call(tool, fields.get("tool_input"))
        session = text_of(fields, "parent_agent_id") or own  # a subagent writes into its parent's log
        return Event(
            self.name,
            moment,
            own if own == session else f"{session}:{own}",
            text_of(fields, "cwd"),
            transcript=text_of(fields, "transcript_path") or f"{self.logs()[0]}/{session}/events.jsonl",
            session=session,
            prompt=typed(text_of(fields, "prompt")),
            call=call,
            step=_step(fields, tool, call) if moment == "after" else None,
            reaches_person=False,
        )

    def write(self, fields: Fields, reply: "Reply") -> Fields:
        return given(
            additionalContext=reply.context, permissionDecision=reply.decision, permissionDecisionReason=reply.reason
        )


def _call(tool: str, arguments: object) -> Call:
    if tool not in _EDITORS or text_of(arguments, "command") == "view":
        return Call(text_of(arguments, "command") if tool == "Bash" else "")
    patch = text_of(arguments) or text_of(arguments, "input") or text_of(arguments, "patch")
    return Call(files=[text_of(arguments, "path"), *patched_files(patch)])


def _step(fields: Fields, tool: str, call: Call) -> Step:
    command = call.command or arguments_text(fields.get("tool_input"))
    if fields["hook_event_name"] == "PostToolUseFailure":
        return Step(tool, command, text_of(fields, "error"), True)
    if not call.command:
        return Step(tool, command, "", False)
    output, _, last = text_of(fields, "tool_result", "text_result_for_llm").rstrip().rpartition("\n")
    code = int(ending[1]) if (ending := re.fullmatch(_ENDING, last)) else None
    return Step(tool, command, output, bool(code), code, has_ended=code is not None)


AGENT = Copilot()
