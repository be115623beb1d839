"""OpenCode. Its hooks are a plugin, `opencode.js`, which sends the events that are read here."""

import os

from hardwon.hooks.agents.protocol import TIMEOUT_SECONDS, Agent, Fields, folder_in, given
from hardwon.hooks.events import Call, Event, Step
from hardwon.hooks.fields import arguments_text, patched_files, text_of, value_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from hardwon.hooks.events import Moment
    from hardwon.hooks.replies import Reply

_MOMENTS: "dict[str, Moment]" = {
    "SessionStart": "start",
    "chat.message": "prompt",
    "tool.execute.before": "before",
    "tool.execute.after": "after",
    "session.compacted": "compact",
    "session.idle": "end",
}


class OpenCode(Agent):
    name, title, program = "opencode", "OpenCode", "opencode"
    instruction_files = (("AGENTS.md",), ("CLAUDE.md",))
    servers_key = "mcp"

    def folder(self) -> str:
        return f"{folder_in('XDG_CONFIG_HOME', '~/.config')}/opencode"

    def logs(self) -> list[str]:
        return [f"{folder_in('XDG_DATA_HOME', '~/.local/share')}/opencode/opencode.db"]

    def hook_files(self) -> dict[str, str]:
        return {"user": f"{self.folder()}/plugins/hardwon.js", "project": ".opencode/plugins/hardwon.js"}

    def hooks(self, command: str) -> str:
        import json
        from pathlib import Path

        code = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
        return f"const COMMAND = {json.dumps(command)}\nconst TIMEOUT = {1000 * TIMEOUT_SECONDS}\n{code}"

    def server_files(self) -> dict[str, str]:
        return {"user": f"{self.folder()}/opencode.json", "project": "opencode.json"}

    def server(self, command: list[str]) -> Fields:
        return {"type": "local", "command": command}

    def read(self, fields: Fields) -> Event | None:
        if not (moment := _MOMENTS.get(text_of(fields, "hook_event_name"))):
            return None
        tool, arguments, cwd = text_of(fields, "tool"), fields.get("args"), text_of(fields, "cwd")
        call = Call(files=[text_of(arguments, "filePath"), *patched_files(text_of(arguments, "patchText"))])
        if tool == "bash":
            call = Call(text_of(arguments, "command"))
        return Event(
            self.name,
            moment,
            text_of(fields, "session_id"),
            os.path.join(cwd, folder) if (folder := text_of(arguments, "workdir")) else cwd,  # noqa: PTH118
            transcript=self.logs()[0],
            session=text_of(fields, "session_id"),
            prompt=text_of(fields, "prompt"),
            call=call,
            step=_step(fields, tool, call) if moment == "after" else None,
        )

    def write(self, fields: Fields, reply: "Reply") -> Fields:
        return given(context=reply.context, message=reply.message, stop=reply.reason)


def _step(fields: Fields, tool: str, call: Call) -> Step:
    """The plugin does not hear of a tool's own error."""
    if not call.command:
        return Step(tool, arguments_text(fields.get("args")), "", False)
    code = stated if isinstance(stated := value_of(fields, "exit"), int) else None
    output = text_of(fields, "output").removesuffix("(no output)")
    return Step(tool, call.command, output, bool(code), code, has_ended=code is not None)


AGENT = OpenCode()
