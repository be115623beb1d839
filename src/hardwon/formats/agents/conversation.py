"""Build a run's records: join each tool result to its call, and number them."""

import json
import re
import shlex
from collections import deque
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from hardwon.formats.agents.outputs import Output, codex_output, shell_output, without_footer
from hardwon.model import limits
from hardwon.model.evidence import Record
from hardwon.programs import script_of, unwrap

_UNCONFINED = "# outside the sandbox"
"""The last line of a command that was run so. The learner looks for it."""
_SHELL_TOOL = re.compile(
    r"(?i)(?:run_|exec_|execute_|local_|container\.)?(?:bash|sh|zsh|shell|powershell|terminal|command|cmd|exec)"
    r"(?:_command|_cmd|_tool)?"
)
_SCRIPT_KEYS = ("command", "cmd", "keystrokes", "script")


@dataclass(frozen=True)
class ToolCall:
    tool: str
    command: str
    """A shell's script, or any other tool's arguments as JSON."""
    is_shell: bool = False
    cwd: str | None = None
    session: str | None = None
    """The running command that it asks for more output."""


@dataclass
class Conversation:
    """Records are only ever appended, so a log that has grown gives the same ones at the same positions."""

    records: list[Record] = field(default_factory=list)
    timestamp: datetime | None = None
    cwd: str | None = None
    """These two are given to the records that follow."""
    _named: dict[str, ToolCall] = field(default_factory=dict)
    _unnamed: deque[ToolCall] = field(default_factory=deque)
    _running: dict[str, tuple[ToolCall, list[str]]] = field(default_factory=dict)

    def say(self, role: str, text: str) -> None:
        if text.strip():
            self._add(role=role, text=_cut(text.strip()))

    def call(self, call_id: object, tool: object, arguments: object) -> None:
        call = _read_call(str(tool or ""), arguments, self.cwd)
        if call_id:
            self._named[str(call_id)] = call
        else:
            self._unnamed.append(call)

    def answer(self, call_id: object, text: str, *, is_error: bool | None = None, tool: object = None) -> None:
        """A result that names no call answers the oldest open one."""
        call = self._take(call_id) or ToolCall(str(tool or ""), "", cwd=self.cwd)
        call, printed = self._running.pop(call.session or "", (call, []))
        output = shell_output(text) if call.is_shell else codex_output(text) or Output(without_footer(text))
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


def instant(value: object) -> datetime | None:
    """A time that cannot be read is not worth the record that carries it."""
    try:
        return datetime.fromisoformat(value.strip().upper()) if isinstance(value, str) else None
    except ValueError:
        return None


def _read_call(tool: str, arguments: object, cwd: str | None) -> ToolCall:
    is_shell = _SHELL_TOOL.fullmatch(tool) is not None
    if isinstance(arguments, str) and arguments.lstrip().startswith("{"):
        try:
            arguments = json.loads(arguments)
        except (ValueError, RecursionError):
            is_shell = False  # the model wrote broken JSON, which no shell saw
    if isinstance(arguments, str):
        return ToolCall(tool, arguments, is_shell, cwd)
    fields = arguments if isinstance(arguments, dict) else {}
    cwd = fields["workdir"] if isinstance(fields.get("workdir"), str) else cwd
    if is_shell and (script := next((fields[key] for key in _SCRIPT_KEYS if fields.get(key)), None)):
        is_unconfined = fields.get("sandbox_permissions") == "require_escalated" or fields.get(
            "dangerouslyDisableSandbox"
        )
        return ToolCall(tool, _script(script).strip() + f"\n{_UNCONFINED}" * bool(is_unconfined), True, cwd)
    session = str(fields.get("session_id")) if tool == "write_stdin" else None
    return ToolCall(tool, json.dumps(fields, ensure_ascii=False, sort_keys=True, default=str), False, cwd, session)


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
