"""Cursor, as its docs describe it. Its log holds no results, so the hooks keep the records themselves."""

import json
import os

from hardwon.hooks.agents.protocol import TIMEOUT_SECONDS, Agent, Fields, given
from hardwon.hooks.events import Call, Event, Step
from hardwon.hooks.fields import arguments_text, text_of, typed, value_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardwon.hooks.events import Moment
    from hardwon.hooks.replies import Reply

_MOMENTS: "dict[str, Moment]" = {
    "sessionStart": "start",
    "beforeSubmitPrompt": "prompt",
    "preToolUse": "before",
    "postToolUse": "after",
    "postToolUseFailure": "after",
    "preCompact": "compact",
    "stop": "end",
    "sessionEnd": "end",
}
_EDITORS = ("Write", "Edit", "StrReplace")
_MATCHERS = {"preToolUse": "Shell", "postToolUse": "|".join(["Shell", *_EDITORS])}


class Cursor(Agent):
    name, title, program = "cursor", "Cursor", "cursor-agent"

    def folder(self) -> str:
        return os.path.expanduser("~/.cursor")  # noqa: PTH111 - pathlib loads slowly

    def logs(self) -> list[str]:
        return [f"{self.folder()}/projects"]

    def hook_files(self) -> dict[str, str]:
        return {"user": f"{self.folder()}/hooks.json", "project": ".cursor/hooks.json"}

    def hooks(self, command: str) -> Fields:
        hook = {"command": command, "timeout": TIMEOUT_SECONDS}
        return {"version": 1, "hooks": {event: [hook | given(matcher=_MATCHERS.get(event))] for event in _MOMENTS}}

    def server_files(self) -> dict[str, str]:
        return {"user": f"{self.folder()}/mcp.json", "project": ".cursor/mcp.json"}

    def has_sent(self, fields: Fields) -> bool:
        return "cursor_version" in fields

    def read(self, fields: Fields) -> Event | None:
        moment, tool = _MOMENTS.get(text_of(fields, "hook_event_name")), text_of(fields, "tool_name")
        if not moment or (moment == "before" and tool != "Shell"):
            return None
        arguments, roots = fields.get("tool_input"), fields.get("workspace_roots")
        root = text_of(roots[0]) if isinstance(roots, list) and roots else ""
        edited = [text_of(arguments, "file_path") or text_of(arguments, "path")] if tool in _EDITORS else []
        call = Call(text_of(arguments, "command") if tool == "Shell" else "", files=edited)
        return Event(
            self.name,
            moment,
            # An import of the log makes a run of its own, of the same conversation.
            f"{text_of(fields, 'conversation_id') or text_of(fields, 'session_id')}:hooks",
            text_of(arguments, "working_directory") or text_of(fields, "cwd") or root,
            prompt=typed(text_of(fields, "prompt")),
            call=call,
            step=_step(fields, tool, call) if moment == "after" else None,
            reaches_agent=moment != "prompt",
            reaches_person=False,
        )

    def write(self, fields: Fields, reply: "Reply") -> Fields:
        stop = given(permission=reply.decision and "deny", agent_message=reply.reason, user_message=reply.reason)
        return given(additional_context=reply.context) | stop

    def sample(self, conversation: str, cwd: str) -> Fields:
        return {"hook_event_name": "sessionStart", "conversation_id": conversation, "workspace_roots": [cwd]}


def _step(fields: Fields, tool: str, call: Call) -> Step | None:
    command = call.command or arguments_text(fields.get("tool_input"))
    if fields.get("is_interrupt") or fields.get("failure_type") == "permission_denied":
        return None
    if fields["hook_event_name"] == "postToolUseFailure":
        return Step(tool, command, text_of(fields, "error_message"), True)
    if not call.command:
        return Step("edit" if call.files else tool, command, "", False)
    try:
        result = json.loads(text_of(fields, "tool_output"))
    except ValueError:
        result = text_of(fields, "tool_output")
    output = "\n".join(
        filter(None, [text_of(result), *(text_of(result, one) for one in ("output", "stdout", "stderr"))])
    )
    code = stated if isinstance(stated := value_of(result, "exitCode"), int) else None
    return Step(tool, command, output, bool(code), code, has_ended=code is not None)


AGENT = Cursor()
