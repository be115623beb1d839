"""List a segment's calls, each with what became of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hardwon.learn.commands.call import Call
from hardwon.learn.errors.failures import Result
from hardwon.learn.skills.keys import key_of
from hardwon.learn.skills.purposes import Purpose, purpose_of, weight_of
from hardwon.learn.steps import Step


@dataclass(frozen=True, eq=False)
class Attempt:
    number: int
    step: Step
    call: Call
    key: str
    purpose: Purpose
    passed: bool

    @property
    def position(self) -> int:
        return self.step.position

    @property
    def weight(self) -> int:
        return weight_of(self.call, self.key, self.purpose)

    @property
    def failed(self) -> bool:
        return not self.passed and self.step.result is Result.FAILED


def attempts_of(steps: Sequence[Step]) -> list[Attempt]:
    made = ((step, call, passed) for step in steps for call, passed in _calls(step) if call.program and call.text)
    return [
        Attempt(number, step, call, key_of(call), purpose_of(call), passed)
        for number, (step, call, passed) in enumerate(made)
    ]


def _calls(step: Step) -> Iterator[tuple[Call, bool]]:
    for call in step.completed:
        yield call, step.result is not Result.UNFINISHED or call is not step.calls[-1]
    if step.failure and step.failure.call:
        yield step.failure.call, False
