"""What a run's earlier steps tell about its later ones: the working folder, and what files held."""

import posixpath
import re
from dataclasses import replace

from hardwon.learn.commands.call import Call, Edit, Effect
from hardwon.learn.commands.scripts import Script
from hardwon.learn.errors.causes import ToolOutput

# An editor that works on an open file shows it with numbered lines, and is told which lines to replace.
_SHOWN_FILE = re.compile(r"\[File: (\S+)")
_SHOWN_LINE = re.compile(r"^(\d{1,6}):(.*)", re.MULTILINE)
_LINE_RANGE = re.compile(r"edit (\d{1,6}):(\d{1,6})")
_MAX_RANGE = 200
_REPORTS_A_WRITE = re.compile(r"(?i)(?:wrote|writing|created|generat(?:ed|ing)|saved|updated|fixed|installed) ")


class Workspace:
    def __init__(self) -> None:
        self.cwd = ""
        self._open_file = ""
        self._shown_lines: dict[int, str] = {}
        self._written: dict[str, str] = {}

    def complete(self, script: Script, output: str) -> Script:
        """The step's calls, with what the command alone does not say."""
        calls = [self._complete(call) for call in script.calls]
        if len(calls) == 1 and calls[0].effect is Effect.QUERY and _REPORTS_A_WRITE.match(output):
            calls = [replace(calls[0], effect=Effect.UNKNOWN)]  # whatever its verb suggested
        if shown := _SHOWN_FILE.match(output):
            self._open_file = shown[1]
            self._shown_lines = {int(number): line for number, line in _SHOWN_LINE.findall(output[:50_000])}
        return replace(script, calls=tuple(calls))

    def follow(self, completed: tuple[Call, ...], output: str) -> None:
        printed = output[:500].strip().partition("\n")[0]
        for call in completed:
            if call.program in ("cd", "pwd") and len(completed) == 1 and re.fullmatch(r"/\S*", printed):
                self.cwd = printed
            elif call.program == "cd" and call.operands:
                moved = posixpath.normpath(posixpath.join(self.cwd, call.operands[0]))
                self.cwd = moved if moved.startswith("/") else ""

    def locate(self, call: Call, report: ToolOutput) -> None:
        """A traceback gives the absolute path of the script that the command named relatively."""
        for script in call.operands[:1]:
            tail = "/" + posixpath.normpath(posixpath.join(call.folder, script))
            for path in report.frames[:1]:
                if path.startswith("/") and path.endswith(tail):
                    self.cwd = path.removesuffix(tail)

    def _complete(self, call: Call) -> Call:
        if call.edit and not call.edit.path and self._open_file:
            edit = replace(call.edit, path=self._open_file, before=self._lines_replaced(call.text))
            return replace(call, edit=edit, writes=(self._open_file,))
        if call.program == "cat" and call.body and call.writes and ">>" not in call.text.partition("\n")[0]:
            path = call.writes[0]
            before, self._written[path] = self._written.get(path, ""), call.body
            return replace(call, edit=Edit(path, before, call.body))
        return call

    def _lines_replaced(self, command: str) -> str:
        if not (lines := _LINE_RANGE.match(command)):
            return ""
        numbers = range(int(lines[1]), int(lines[2]) + 1)[:_MAX_RANGE]
        return "\n".join(self._shown_lines[number] for number in numbers if number in self._shown_lines)
