"""List a segment's calls, each with what became of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hardwon.learn.commands.call import Call
from hardwon.learn.errors.failures import Result
from hardwon.learn.skills.keys import key_of
from hardwon.learn.skills.purposes import Purpose, as_meant, purpose_of
from hardwon.learn.steps import Step
from hardwon.learn.words import shorten
from hardwon.model.occurrences import Occurrence

_MAX_DETOUR = 200


@dataclass(eq=False)
class Attempt:
    number: int
    step: Step
    call: Call
    key: str
    purpose: Purpose
    passed: bool
    overcame: Occurrence | None = None
    """What it was the remedy for. A corrected command is the task's own step, and no remedy."""
    is_dead_end: bool = False
    """It was tried while an error stood, and got no credit when that was overcome."""

    @property
    def failed(self) -> bool:
        return not self.passed and self.step.result is Result.FAILED


def attempts_of(steps: Sequence[Step], overcome: Sequence[Occurrence], goal: str) -> list[Attempt]:
    remedies = {at: one for one in overcome for at in one.fixed_by if at != one.confirmed_at}
    made = ((step, call, passed) for step in steps for call, passed in _calls(step) if call.program and call.text)
    attempts = [
        Attempt(number, step, call, key_of(meant), purpose_of(meant), passed, remedies.get(step.position))
        for number, (step, call, passed) in enumerate(made)
        for meant in [as_meant(call, goal)]
    ]
    placed = max((one.number for one in attempts if one.overcame and one.call.does("handles_files")), default=0)
    for first, last in _spans_of_errors(attempts, overcome):
        for one in attempts[first + 1 : min(last, first + _MAX_DETOUR)]:
            was_misplaced = one.number < placed and one.call.does("downloads")
            is_spared = one.overcame or was_misplaced or one.step is attempts[last].step
            one.is_dead_end |= not is_spared and one.purpose is not Purpose.LOOK
    return attempts


def error_of(occurrence: Occurrence) -> str:
    """Its first line, unless that is only a heading."""
    first = occurrence.symptom.error.partition("\n")[0]
    return shorten(first if len(first) > 30 else occurrence.symptom.error, 160)


def _calls(step: Step) -> Iterator[tuple[Call, bool]]:
    for call in step.completed:
        yield call, step.result is not Result.UNFINISHED or call is not step.calls[-1]
    if step.failure and step.failure.call:
        yield step.failure.call, False


def _spans_of_errors(attempts: Sequence[Attempt], overcome: Sequence[Occurrence]) -> Iterator[tuple[int, int]]:
    """From an error to its confirmed fix, or to its return."""
    numbers = {one.step.position: one.number for one in attempts}
    yield from ((numbers.get(one.failed_at, len(attempts)), numbers.get(one.confirmed_at, 0)) for one in overcome)
    last_seen: dict[str, int] = {}
    for one in attempts:
        if one.failed and one.step.failure:
            yield last_seen.get(one.step.failure.symptom.signature, one.number), one.number
            last_seen[one.step.failure.symptom.signature] = one.number
