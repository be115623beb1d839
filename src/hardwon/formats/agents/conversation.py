"""Build a run's records: join each tool result to its call, and number them."""

import json
import posixpath
import re
import shlex
from collections import deque
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from hardwon.formats.agents.outputs import Output, codex_output, shell_output, without_footer
from hardwon.formats.agents.runs import Skipped, Unread
from hardwon.model import limits
from hardwon.model.endings import GAP, NOT_RUN, UNCONFINED
from hardwon.model.evidence import Record
from hardwon.programs import known, script_of, unwrap

_SHELL_TOOL = re.compile(
    r"(?i)(?:run_|exec_|execute_|local_|container\.)?(?:bash|sh|zsh|shell|powershell|terminal|command|cmd|exec)"
    r"(?:_command|_cmd|_tool)?"
)
_SCRIPT_KEYS = ("command", "cmd", "keystrokes", "script")
_EDIT_KEYS = ("file_path", "path", "notebook_path", "input", "patch")


@dataclass(frozen=True)
class ToolCall:
    tool: str
    command: str
    """A shell's script, or any other tool's arguments as JSON."""
    is_shell: bool = False
    cwd: str | None = None
    session: str | None = None
    """The running command that it asks for more output."""
    lacks_its_command: bool = False


@dataclass
class Conversation:
    """Records are only ever appended, so a log that has grown gives the same ones at the same positions."""

    records: list[Record] = field(default_factory=list)
    timestamp: datetime | None = None
    cwd: str | None = None
    """These two are given to the records that follow."""
    skipped: Skipped | None = None
    """Given by the readers of formats that change, to count the calls that are not understood."""
    _named: dict[str, ToolCall] = field(default_factory=dict)
    _unnamed: deque[ToolCall] = field(default_factory=deque)
    _running: dict[str, tuple[ToolCall, list[str]]] = field(default_factory=dict)

    def say(self, role: str, text: str) -> None:
        if text.strip():
            self._add(role=role, text=_cut(text.strip()))

    def call(self, call_id: object, tool: object, arguments: object, *, session: str | None = None) -> None:
        call = _read_call(str(tool or ""), arguments, self.cwd)
        call = replace(call, session=session or call.session)
        if call_id:
            self._named[str(call_id)] = call
        else:
            self._unnamed.append(call)

    def answer(self, call_id: object, text: str, *, is_error: bool | None = None, tool: object = None) -> None:
        """A result that names no call answers the oldest open one."""
        call = self._take(call_id) or ToolCall(str(tool or ""), "", cwd=self.cwd)
        is_shell = self._running.get(call.session or "", (call,))[0].is_shell
        output = shell_output(text) if is_shell else codex_output(text) or Output(without_footer(text))
        self.add_result(call, output, is_error=is_error)

    def finish(self, call_id: object, output: Output, *, is_error: bool | None = None) -> None:
        """As `answer`, for an output that the reader has unwrapped."""
        self.add_result(self._take(call_id) or ToolCall("", "", cwd=self.cwd), output, is_error=is_error)

    def refuse(self, call_id: object, reason: str) -> None:
        """A person, a hook or a policy kept the call from running."""
        self.finish(call_id, Output(f"{NOT_RUN} {reason}".strip()))

    def give_up(self, call_id: object, reason: Unread) -> None:
        """The call's rows are not as this reader knows them."""
        self.abandon_call(call_id)
        self.leave_gap(reason)

    def leave_gap(self, reason: Unread | None = None) -> None:
        """No fix is learned across it, since it may have been the remedy."""
        if reason and self.skipped:
            self.skipped.calls[reason] += 1
        self._add(role="tool_result", command="", text=GAP)

    def open_call(self, call_id: object) -> ToolCall | None:
        return self._named.get(str(call_id)) if call_id else next(iter(self._unnamed), None)

    def add_result(self, call: ToolCall, output: Output, *, is_error: bool | None = None) -> None:
        has_run = output.exit_code is not None or is_error is False
        if call.lacks_its_command and has_run and self.skipped:
            self.leave_gap(Unread.COMMAND)
            return
        call, printed = self._running.pop(call.session or "", (call, []))
        if output.session:
            self._running[output.session] = call, printed
            printed.append(output.text)
            text = f"{output.text}\nProcess running with session ID {output.session}".lstrip()
        else:
            text = "".join([*printed, output.text])
        self._add(
            role="tool_result",
            text=_cut(text),
            command=_cut(call.command),
            tool=call.tool[: limits.MAX_LABEL_LENGTH],
            exit_code=output.exit_code,
            is_error=is_error,
            cwd=call.cwd and call.cwd[: limits.MAX_LABEL_LENGTH],
        )

    def end_running(self, session: str, whole: Output) -> bool:
        """False if no command runs under that id."""
        if running := self._running.pop(session, None):
            self.add_result(running[0], whole)
        return running is not None

    def abandon_call(self, call_id: object) -> None:
        if self.open_call(call_id):
            self._take(call_id)

    def abandon_calls(self) -> None:
        self._named.clear()
        self._unnamed.clear()

    def _take(self, call_id: object) -> ToolCall | None:
        if call_id and (call := self._named.pop(str(call_id), None)):
            return call
        if self._unnamed:
            return self._unnamed.popleft()
        return self._named.pop(next(iter(self._named))) if self._named and not call_id else None

    def _add(self, **fields: Any) -> None:
        self.records.append(Record.parse({**fields, "timestamp": self.timestamp, "source_position": len(self.records)}))


def is_shell_tool(tool: str) -> bool:
    return _SHELL_TOOL.fullmatch(tool) is not None


def _read_call(tool: str, arguments: object, cwd: str | None) -> ToolCall:
    is_shell = is_shell_tool(tool)
    if isinstance(arguments, str) and arguments.lstrip().startswith("{"):
        try:
            arguments = json.loads(arguments)
        except (ValueError, RecursionError):
            is_shell = False  # the model wrote broken JSON, which no shell saw
    if isinstance(arguments, str):
        return ToolCall(tool, arguments, is_shell, cwd)
    fields = arguments if isinstance(arguments, dict) else {}
    if isinstance(folder := fields.get("workdir"), str) and folder:
        cwd = folder if folder[1:2] == ":" else posixpath.join(cwd or "", folder).removesuffix("/.")
    if is_shell and (script := next((fields[key] for key in _SCRIPT_KEYS if fields.get(key)), None)):
        is_unconfined = fields.get("sandbox_permissions") == "require_escalated" or fields.get(
            "dangerouslyDisableSandbox"
        )
        return ToolCall(tool, _script(script).strip() + UNCONFINED * bool(is_unconfined), True, cwd)
    session = str(fields.get("session_id")) if tool == "write_stdin" else None
    command = json.dumps(fields, ensure_ascii=False, sort_keys=True, default=str)
    is_pathless_edit = known().tools.get(tool.lower()) == "editor" and not any(key in fields for key in _EDIT_KEYS)
    return ToolCall(tool, command, False, cwd, session, lacks_its_command=is_shell or is_pathless_edit or not tool)


def _script(command: object) -> str:
    if not isinstance(command, list):
        return str(command)
    words = list(map(str, command))
    shell = unwrap(words)
    # The agent's own shell is no part of the command, unless more is given to it than a script.
    is_own = not shell.wrappers and (shell.does("is_windows_shell") or (shell.does("is_shell") and len(words) == 3))
    return (is_own and not {"-File", "-file"} & {*words} and script_of(shell)) or shlex.join(words)


def _cut(text: str) -> str:
    half = limits.MAX_TEXT_LENGTH // 2 - 2
    return text if len(text) <= limits.MAX_TEXT_LENGTH else f"{text[:half]}\n…\n{text[-half:]}"
