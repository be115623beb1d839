"""Read a run's records as steps: what was run, and how it went."""

import posixpath
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from hardwon.learn.commands.call import Call, Edit, Effect
from hardwon.learn.commands.editors import file_shown
from hardwon.learn.commands.first_line import split_command
from hardwon.learn.commands.scripts import Script
from hardwon.learn.commands.tools import read_calls
from hardwon.learn.errors.causes import Report
from hardwon.learn.errors.failures import Result, result_of
from hardwon.learn.errors.symptoms import failing_call, symptom_of
from hardwon.learn.recalled import MARK
from hardwon.model.evidence import Record
from hardwon.model.lessons import Symptom

_REPORTS_A_WRITE = re.compile(r"(?i)(?:wrote|writing|created|generated|saved|updated|fixed|installed) ")
"""Whatever its verb suggested, a command that opens so did more than look."""
_UNDATED = datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class Failure:
    call: Call | None
    """None when the record does not say what was run."""
    symptom: Symptom


@dataclass(frozen=True, eq=False)
class Step:
    position: int
    at: datetime
    calls: tuple[Call, ...]
    report: Report
    result: Result
    failure: Failure | None
    cwd: str
    """Where it began, or empty when that is not known."""

    @property
    def completed(self) -> tuple[Call, ...]:
        """The calls that did their work: all of them, or those before the one that failed."""
        if self.failure is None:
            return self.calls
        return self.calls[: self.calls.index(self.failure.call)] if self.failure.call else ()


def command_and_output(record: Record) -> tuple[str, str]:
    return split_command(record.text) if record.command is None else (record.command, record.text)


def read_steps(records: Sequence[Record]) -> list[Step]:
    steps = []
    workspace = _Workspace()
    for index, record in enumerate(records):
        if record.role != "tool_result":
            continue
        command, output = command_and_output(record)
        script = workspace.complete(read_calls(command, record.tool), output)
        report = Report(output)
        result = result_of(record, script, report)
        if result is Result.NOT_RUN or (MARK in output and not any(report.lines)):
            continue
        failure = None
        if result is Result.FAILED:
            call = failing_call(script, report)
            failure = Failure(call, symptom_of(report, call, record.tool))
        position = index if record.source_position is None else record.source_position
        at = record.timestamp or _UNDATED
        steps.append(Step(position, at, script.calls, report, result, failure, record.cwd or workspace.cwd))
        workspace.follow(steps[-1])
    return steps


class _Workspace:
    """What earlier steps tell about later ones: the working folder, the open file, and what was written."""

    def __init__(self) -> None:
        self.cwd = ""
        self._open_file = ""
        self._written: dict[str, str] = {}

    def complete(self, script: Script, output: str) -> Script:
        self._open_file = file_shown(output) or self._open_file
        if len(script.calls) == 1 and script.calls[0].effect is Effect.QUERY and _REPORTS_A_WRITE.match(output):
            return replace(script, calls=(replace(script.calls[0], effect=Effect.UNKNOWN),))
        return replace(script, calls=tuple(self._complete(call) for call in script.calls))

    def follow(self, step: Step) -> None:
        for call in step.completed:
            if call.program == "cd" and call.operands:
                printed = step.report.output[:500].strip().partition("\n")[0]
                target = printed if printed.startswith("/") and " " not in printed else call.operands[0]
                self.cwd = posixpath.normpath(posixpath.join(self.cwd, target)) if self.cwd or target[:1] == "/" else ""
            elif call.program == "pwd" and len(step.calls) == 1 and step.report.output.startswith("/"):
                self.cwd = step.report.output[:500].strip()

    def _complete(self, call: Call) -> Call:
        if call.edit and not call.edit.path and self._open_file:
            return replace(call, edit=replace(call.edit, path=self._open_file), writes=(self._open_file,))
        if call.program == "cat" and call.body and call.writes and ">>" not in call.text.partition("\n")[0]:
            path = call.writes[0]
            before, self._written[path] = self._written.get(path, ""), call.body
            return replace(call, edit=Edit(path, before, call.body))
        return call
