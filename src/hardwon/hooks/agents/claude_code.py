"""Claude Code."""

import re

from hardwon.hooks.agents.protocol import TIMEOUT_SECONDS, Agent, Fields, folder_in, given, grouped
from hardwon.hooks.events import Call, Event, Step
from hardwon.hooks.fields import arguments_text, text_of, typed, value_of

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
    "Stop": "end",
    "SubagentStop": "end",
    "SessionEnd": "end",
}
_EDITORS = ("Edit", "MultiEdit", "Write", "NotebookEdit")
_EXIT_CODE = r"(?:Error: )?Exit code (-?\d{1,10})(?:\n|$)"


class ClaudeCode(Agent):
    name, title, program = "claude-code", "Claude Code", "claude"
    instruction_files = (("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"), ("AGENTS.md",))
    follows_imports = True
    off_switch = "disableAllHooks", True
    guests = ("copilot", "cursor")

    def folder(self) -> str:
        return folder_in("CLAUDE_CONFIG_DIR", "~/.claude")

    def logs(self) -> list[str]:
        return [f"{self.folder()}/projects"]

    def hook_files(self) -> dict[str, str]:
        own = f"{self.folder()}/settings.json"
        return {"user": own, "project": ".claude/settings.json", "local": ".claude/settings.local.json"}

    def hooks(self, command: str) -> Fields:
        guarded = dict.fromkeys(("PreToolUse", "PostToolUse"), "|".join(["Bash", *_EDITORS]))
        hook: Fields = {"type": "command", "command": command, "timeout": TIMEOUT_SECONDS}
        return grouped(hook, {event: guarded.get(event) for event in _MOMENTS})

    def server_files(self) -> dict[str, str]:
        return {"user": f"{folder_in('CLAUDE_CONFIG_DIR', '~')}/.claude.json", "project": ".mcp.json"}

    def read(self, fields: Fields) -> Event | None:
        name = text_of(fields, "hook_event_name")
        if not (moment := _MOMENTS.get(name)):
            return None
        call = _call(fields)
        return Event(
            self.name,
            moment,
            conversation_of(fields),
            text_of(fields, "cwd"),
            transcript=text_of(fields, "agent_transcript_path" if name == "SubagentStop" else "transcript_path"),
            prompt=typed(text_of(fields, "prompt")),
            call=call,
            step=_step(fields, call) if moment == "after" else None,
            has_lost_context=text_of(fields, "source") in ("compact", "clear"),
        )

    def write(self, fields: Fields, reply: "Reply") -> Fields:
        ending = {"continue": False, "stopReason": reply.reason} if reply.ends_turn else {}
        return specific_output(fields, reply) | ending


def specific_output(fields: Fields, reply: "Reply") -> Fields:
    specific = given(
        additionalContext=reply.context, permissionDecision=reply.decision, permissionDecisionReason=reply.reason
    )
    named = specific and {"hookEventName": fields["hook_event_name"], **specific}
    return given(hookSpecificOutput=named, systemMessage=reply.message)


def conversation_of(fields: Fields) -> str:
    """A subagent has its own, since it has seen nothing of its parent's."""
    return f"{text_of(fields, 'session_id')}:{text_of(fields, 'agent_id')}".removesuffix(":")


def _call(fields: Fields) -> Call:
    tool, arguments = text_of(fields, "tool_name"), fields.get("tool_input")
    if tool in _EDITORS:
        return Call(files=[text_of(arguments, "file_path") or text_of(arguments, "notebook_path")])
    return Call(text_of(arguments, "command") if tool == "Bash" else "")


def _step(fields: Fields, call: Call) -> Step | None:
    tool, response = text_of(fields, "tool_name"), fields.get("tool_response")
    if fields.get("is_interrupt") or value_of(response, "interrupted"):
        return None
    command = call.command.strip() or arguments_text(fields.get("tool_input"))
    if fields["hook_event_name"] == "PostToolUseFailure":
        error = text_of(fields, "error")
        code = re.match(_EXIT_CODE, error)
        return Step(tool, command, error[code.end() :] if code else error, True, int(code[1]) if code else None)
    # What another tool returns is mostly a file's body.
    printed = (text_of(response), text_of(response, "stdout"), text_of(response, "stderr")) if call.command else ()
    goes_on = value_of(fields, "tool_input", "run_in_background") or text_of(response, "backgroundTaskId")
    return Step(tool, command, "\n".join(filter(None, printed)), False, has_ended=not goes_on)


AGENT = ClaudeCode()
