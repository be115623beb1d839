"""Google's Gemini CLI."""

import os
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
    "BeforeAgent": "prompt",
    "BeforeTool": "before",
    "AfterTool": "after",
    "PreCompress": "compact",
    "AfterAgent": "end",
    "SessionEnd": "end",
}
_SHELL = "run_shell_command"
_EDITORS = ("write_file", "replace")
# An automatic `PreCompress` comes before every request, whether or not anything is then compressed.
_MATCHERS = {"BeforeTool": _SHELL, "PreCompress": "manual"}
_FOOTER = (
    r"(?:\nExit Code: (-?\d{1,10}))?(\nSignal: \S+)?(?:\nBackground PIDs: .*)?"
    r"\nProcess Group PGID: \d+(?:\n</untrusted_context>)?\Z"
)
_FOOTER_CHARACTERS = 2000


class Gemini(Agent):
    name, title, program = "gemini", "Gemini CLI", "gemini"
    instruction_files = (("GEMINI.md",),)
    follows_imports = True
    off_switch = "hooksConfig.enabled", False

    def folder(self) -> str:
        return f"{folder_in('GEMINI_CLI_HOME', '~')}/.gemini"

    def logs(self) -> list[str]:
        return [f"{self.folder()}/tmp"]

    def hook_files(self) -> dict[str, str]:
        return {"user": f"{self.folder()}/settings.json", "project": ".gemini/settings.json"}

    def hooks(self, command: str) -> Fields:
        hook: Fields = {"type": "command", "name": "hardwon", "command": command, "timeout": 1000 * TIMEOUT_SECONDS}
        return grouped(hook, {event: _MATCHERS.get(event) for event in _MOMENTS})

    def server_files(self) -> dict[str, str]:
        return self.hook_files()

    def server(self, command: list[str]) -> Fields:
        """It keeps from a server whatever looks like a secret, unless the settings name it."""
        return {**super().server(command), "env": {name: f"${name}" for name in ("MEMORY_API_KEY", "MEM_DATABASE_URL")}}

    def read(self, fields: Fields) -> Event | None:
        moment, tool = _MOMENTS.get(text_of(fields, "hook_event_name")), text_of(fields, "tool_name")
        if not moment or (moment == "before" and tool != _SHELL) or fields.get("trigger") == "auto":
            return None
        cwd, arguments = text_of(fields, "cwd"), fields.get("tool_input")
        call = Call(files=[text_of(arguments, "file_path")] if tool in _EDITORS else [])
        if tool == _SHELL:
            call = Call(text_of(arguments, "command"))
            cwd = os.path.join(cwd, folder) if (folder := text_of(arguments, "dir_path")) else cwd  # noqa: PTH118
        # Without a terminal, what was said at the start is put before the prompt.
        prompt = text_of(fields, "prompt").rpartition("</hook_context>")[2].lstrip() if moment == "prompt" else ""
        return Event(
            self.name,
            moment,
            text_of(fields, "session_id"),
            cwd,
            transcript=text_of(fields, "transcript_path"),
            prompt=typed(prompt),
            call=call,
            step=_step(fields, tool, call) if moment == "after" else None,
            has_lost_context=text_of(fields, "source") == "clear",
        )

    def write(self, fields: Fields, reply: "Reply") -> Fields:
        context = reply.context and {"hookEventName": fields["hook_event_name"], "additionalContext": reply.context}
        ending = {"continue": False, "stopReason": reply.reason} if reply.ends_turn else {}
        stop = given(decision=reply.decision and "deny", reason=reply.reason)
        return given(hookSpecificOutput=context, systemMessage=reply.message) | stop | ending


def _step(fields: Fields, tool: str, call: Call) -> Step:
    response = fields.get("tool_response")
    command, text = call.command or arguments_text(fields.get("tool_input")), text_of(response, "llmContent")
    footer = re.compile(_FOOTER).search(text, max(0, len(text) - _FOOTER_CHARACTERS)) if call.command else None
    if footer:  # it states the exit code only when that is not 0
        output, code = text[: footer.start()].partition("Output: ")[2], int(footer[1] or 0)
        return Step(tool, command, "" if output == "(empty)" else output, code != 0, code, has_ended=not footer[2])
    if value_of(response, "error"):
        return Step(tool, command, text_of(response, "error", "message") or text, True)
    return Step(tool, command, "", False, has_ended=not call.command)


AGENT = Gemini()
