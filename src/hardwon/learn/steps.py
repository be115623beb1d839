"""Read a run's records as steps: what was run, and how it went."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from hardwon.learn.commands.call import Call
from hardwon.learn.commands.first_line import split_command
from hardwon.learn.commands.tools import read_calls
from hardwon.learn.errors.causes import ToolOutput
from hardwon.learn.errors.failures import Result, result_of
from hardwon.learn.errors.symptoms import failing_call, symptom_of
from hardwon.learn.recalled import MARK, without_recalled
from hardwon.learn.rules import Rule
from hardwon.learn.workspace import Workspace
from hardwon.model.endings import GAP, UNCONFINED
from hardwon.model.evidence import Record
from hardwon.model.occurrences import Symptom

_REMARK_LENGTH = 300
_BEFORE_A_GAP = 200
_REQUEST_LENGTH = 4000
_ENDS_ELSEWHERE = re.compile(r"^(?:Process running with session|Command running in background)", re.MULTILINE)
_SERVES = re.compile(r"serve|\b(?:start|up|dev|daemon|uvicorn|gunicorn)\b")
_UNPARSED_LENGTH = 2000
# A notebook parses a whole cell before it runs any of it, and a shell a whole line.
_UNPARSED = re.compile(
    r"""(?:(?:Cell|Input)[ ]In[ ]?\[|File[ ]"<ipython-input).*\n.*\n(?:[ ]*\^+\n)?(?:Syntax|Indentation)Error
    | ^(?:/\S+/)?(?:ba|da)?sh:[ ](?:(?:-c|eval):[ ]line[ ][01]:[ ]|1:[ ])?(?:[Ss]yntax[ ]error|unexpected[ ]EOF)
    | ^(?:zsh|\(eval\)):1:[ ](?:parse[ ]error|unmatched)""",
    re.MULTILINE | re.VERBOSE,
)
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
    report: ToolOutput
    ending: Rule[Result]
    failure: Failure | None
    cwd: str
    """Where it began, or empty when that is not known."""
    remark: str
    """What the assistant said just before it."""
    is_unconfined: bool = False
    """The agent was let out of its sandbox for it."""
    request: str = ""
    """What the person has said since the step before."""

    @property
    def result(self) -> Result:
        return self.ending.verdict

    @property
    def completed(self) -> tuple[Call, ...]:
        """The calls that did their work: all of them, or those before the one that failed."""
        if self.failure is None:
            return self.calls
        if self.failure.call is None or _UNPARSED.search(self.report.output[:_UNPARSED_LENGTH]):
            return ()
        return self.calls[: self.calls.index(self.failure.call)]


def command_and_output(record: Record) -> tuple[str, str]:
    return split_command(record.text) if record.command is None else (record.command, record.text)


def position_of(record: Record, index: int) -> int:
    return index if record.source_position is None else record.source_position


def read_steps(records: Sequence[Record]) -> list[Step]:
    (reader := StepReader()).add(records)
    return reader.steps


class StepReader:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._workspace = Workspace()
        self._remark = self._request = ""
        self._records = 0

    def add(self, records: Sequence[Record]) -> None:
        for index, record in enumerate(records, self._records):
            if record.role != "tool_result":
                self._hear(record)
            elif record.text == GAP:
                _forget_open_failures(self.steps)
            else:
                self._follow(record, position_of(record, index))
        self._records += len(records)

    def _hear(self, record: Record) -> None:
        self._remark = without_recalled(record.text)[:_REMARK_LENGTH] if record.role == "assistant" else ""
        if record.role == "user":
            self._request = f"{self._request}\n{record.text}"[-_REQUEST_LENGTH:]

    def _follow(self, record: Record, position: int) -> None:
        workspace, (command, output) = self._workspace, command_and_output(record)
        script = workspace.complete(read_calls(command, record.tool), output)
        report = ToolOutput(output)
        result = (ending := result_of(record, script, report)).verdict
        if result is Result.NOT_RUN or (MARK in output and not any(report.lines)):
            return
        if result is Result.UNFINISHED and _ENDS_ELSEWHERE.search(output[-600:]) and not _SERVES.search(command[:300]):
            return  # it has shown nothing yet, and a later record tells how it ended
        failure = None
        if result is Result.FAILED:
            call = failing_call(script, report)
            failure = Failure(call, symptom_of(report, call, record.tool))
            if call:
                workspace.locate(call, report)
        at, cwd = record.timestamp or _UNDATED, record.cwd or workspace.cwd
        is_unconfined = command.endswith(UNCONFINED)
        step = Step(
            position, at, script.calls, report, ending, failure, cwd, self._remark, is_unconfined, self._request
        )
        self.steps.append(step)
        self._remark = self._request = ""
        workspace.follow(step.completed, output)


def steps_since(steps: Sequence[Step], position: int) -> Sequence[Step]:
    return steps[bisect_left(steps, position, key=lambda step: step.position) :]


def _forget_open_failures(steps: list[Step]) -> None:
    """What cannot be read may have been their remedy, for which another step would be credited."""
    passed: set[tuple[str, tuple[str, ...]]] = set()
    for index in reversed(range(len(steps))[-_BEFORE_A_GAP:]):
        step = steps[index]
        if step.result is Result.PASSED:
            passed |= {(call.program, call.verb) for call in step.calls}
        elif step.failure and not ((call := step.failure.call) and (call.program, call.verb) in passed):
            del steps[index]
