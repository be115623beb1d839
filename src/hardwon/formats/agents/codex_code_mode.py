"""Read the calls that Codex makes from JavaScript: from their own rows, or else from the script and what it printed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from hardwon.formats.agents.codex_scripts import ScriptedCall, calls_in
from hardwon.formats.agents.conversation import Conversation
from hardwon.formats.agents.fields import code_at, object_at, object_in, text_at
from hardwon.formats.agents.messages import objects_in, text_of
from hardwon.formats.agents.outputs import Output
from hardwon.formats.agents.runs import Skipped, Unread

CALL_ITEMS = ("CommandExecution", "FileChange", "McpToolCall")
BLOCKED = re.compile(r"(?:Command|Tool call) blocked by \w+ hook")
_HEADER = re.compile(r"Script (completed|failed|terminated|running with cell ID (\S+))\n(?:.*\n){0,3}?Output:\n?")
_ERROR = "Script error:\n"
_CANCELLED = "MCP tool call cancelled"
_ESCALATED = "require_escalated"


@dataclass
class _Script:
    source: str
    printed: list[str] = field(default_factory=list)
    has_rows: bool = False


@dataclass
class CodeMode:
    conversation: Conversation
    skipped: Skipped
    keeps_rows: bool = False
    """Each command, patch and MCP call gets a row when it ends."""
    _open: dict[str, _Script] = field(default_factory=dict)
    _cells: dict[str, _Script] = field(default_factory=dict)
    """The scripts that run on after their call has returned."""

    def take(self, item: Mapping[str, Any]) -> bool:
        """False for an item that is no part of a script."""
        kind, name, call_id = text_at(item, "type"), item.get("name"), text_at(item, "call_id")
        if kind == "custom_tool_call" and name == "exec":
            self._open[call_id] = _Script(text_at(item, "input"))
        elif name == "wait" and (cell := str(object_in(text_at(item, "arguments")).get("cell_id"))) in self._cells:
            self._open[call_id] = self._cells.pop(cell)
        elif kind.endswith("_output") and call_id in self._open:
            self._take_output(self._open.pop(call_id), item.get("output"))
        else:
            return False
        return True

    def add_row(self, item: Mapping[str, Any]) -> None:
        for script in (*self._open.values(), *self._cells.values()):
            script.has_rows = True
        conversation, has_failed = self.conversation, item.get("status") == "failed"
        if item["type"] == "CommandExecution":
            self._call_command(item)
            code = code_at(item, "exit_code")
            output = None if code is None else Output(text_at(item, "aggregated_output"), code)
        elif item["type"] == "FileChange":
            conversation.call(None, "apply_patch", _patch(object_at(item, "changes")))
            output = Output(text_at(item, "stdout") + text_at(item, "stderr"), int(has_failed))
        else:
            conversation.call(None, f"mcp__{item.get('server')}__{item.get('tool')}", item.get("arguments"))
            output = Output(text_at(item, "error", "message") or text_of(object_at(item, "result").get("content")))
            has_failed = has_failed or bool(object_at(item, "result").get("isError"))
        if item.get("status") == "declined" or text_at(item, "error", "message").startswith(_CANCELLED):
            conversation.refuse(None, output.text if output else "")
        elif output:
            conversation.finish(None, output, is_error=has_failed if output.exit_code is None else None)
        elif "exit_code" in item or has_failed:
            conversation.finish(None, Output.without_ending(text_at(item, "aggregated_output")))
        else:
            conversation.give_up(None, Unread.ENDING)

    def _call_command(self, item: Mapping[str, Any]) -> None:
        """Only the script says that a command was let out of the sandbox."""
        words = item.get("command")
        asked = (
            call.arguments
            for script in self._open.values()
            if _ESCALATED in script.source
            for call in calls_in(script.source) or ()
        )
        own = next((one for one in asked if isinstance(words, list) and [text_at(one, "cmd")] == words[-1:]), {})
        folder = re.sub(r"^file://(?:/(?=[A-Za-z]:))?", "", text_at(item, "cwd"))
        arguments = {**object_at(own), "cmd": words, "workdir": unquote(folder) if folder else None}
        self.conversation.call(None, "exec_command", arguments)

    def _take_output(self, script: _Script, output: object) -> None:
        first, *blocks = [text_at(one, "text") for one in objects_in(output)] or [text_of(output)]
        header = _HEADER.match(first)
        script.printed += filter(None, [first[header.end() :] if header else first, *blocks])
        if header and header[2]:
            self._cells[header[2]] = script
        elif not self.keeps_rows:
            self._read_script(script, header[1] if header else "terminated")
        elif not script.has_rows and header:
            self._explain_missing_rows(script, header[1])

    def _explain_missing_rows(self, script: _Script, ending: str) -> None:
        """A call that was stopped has no row, and one that runs on has none yet."""
        if ending == "failed":
            self._read_script(script, ending)
        elif any("exit_code" in object_in(block) for block in script.printed) and "write_stdin" not in script.source:
            self.conversation.give_up(None, Unread.ROW)

    def _read_script(self, script: _Script, ending: str) -> None:
        calls, printed = calls_in(script.source), script.printed
        error = printed.pop().removeprefix(_ERROR) if printed and printed[-1].startswith(_ERROR) else ""
        if calls == [] or error.startswith("SyntaxError"):
            self.skipped.row("script without a call")
        elif calls is None or not all(map(_is_known, calls)) or (ending != "completed" and len(calls) > 1):
            self.skipped.row("script whose calls are computed")
            self.conversation.leave_gap()
        elif ending != "completed":
            self._add_stopped(calls[0], error)
        else:
            for call, block in zip(calls, _shares(calls, printed), strict=True):
                self._add_scripted(call, block, prints_output=".output" in script.source)

    def _call(self, call: ScriptedCall) -> None:
        self.conversation.call(None, call.tool, call.arguments)

    def _add_stopped(self, call: ScriptedCall, error: str) -> None:
        self._call(call)
        if BLOCKED.match(error):
            self.conversation.refuse(None, error)
        elif error.startswith(call.tool):
            self.conversation.answer(None, error, is_error=None if "Rejected(" in error else True)
        else:  # the script's own fault, before or after its call
            self.conversation.finish(None, Output.without_ending(""))

    def _add_scripted(self, call: ScriptedCall, block: str, *, prints_output: bool) -> None:
        self._call(call)
        result, is_error = object_in(block), None
        if call.tool == "apply_patch":  # it throws when it fails
            output = Output("", 0)
        elif "output" in result and ("exit_code" in result or "session_id" in result):
            code = code_at(result, "exit_code")
            output = Output(text_at(result, "output"), code, str(result.get("session_id")) if code is None else None)
        elif call.tool.startswith("mcp__") and "content" in result:
            output, is_error = Output(text_of(result["content"])), bool(result.get("isError"))
            if output.text.startswith(_CANCELLED):
                self.conversation.refuse(None, output.text)
                return
        else:
            output = Output(block) if block and prints_output else Output.without_ending("")
        self.conversation.finish(None, output, is_error=is_error)


def _is_known(call: ScriptedCall) -> bool:
    if call.tool == "exec_command":
        return bool(text_at(call.arguments, "cmd"))
    if call.tool == "write_stdin":
        return code_at(call.arguments, "session_id") is not None
    return call.tool != "apply_patch" or isinstance(call.arguments, str)


def _shares(calls: Sequence[ScriptedCall], printed: Sequence[str]) -> list[str]:
    """Each call's part of what was printed, if the parts can be told apart."""
    if len(calls) == 1:
        return ["\n".join(printed)]
    return list(printed) if len(printed) == len(calls) else [""] * len(calls)


def _patch(changes: Mapping[str, Any]) -> str:
    lines = ["*** Begin Patch"]
    for path, change in changes.items():
        kind = text_at(change, "type")
        added = [f"+{line}" for line in text_at(change, "content").splitlines()] if kind == "add" else []
        lines += [f"*** {kind.title()} File: {path}", *added, *text_at(change, "unified_diff").splitlines()]
    return "\n".join([*lines, "*** End Patch"])
