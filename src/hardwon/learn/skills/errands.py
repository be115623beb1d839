"""Split a run into its errands: each a request, and the steps taken for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hardwon.learn.skills.goals import carries_on, goal_of, is_request, is_yes_or_no, repository_of
from hardwon.learn.skills.purposes import Purpose, purpose_of
from hardwon.learn.steps import Step, read_steps
from hardwon.model.evidence import Record


@dataclass
class Errand:
    goal: str
    asked_at: int | None
    repository: str = ""
    steps: list[Step] = field(default_factory=list)
    is_begun: bool = False
    """More than looking has been done."""
    is_stuck: bool = False
    """The last such step failed."""

    def add(self, step: Step) -> None:
        self.steps.append(step)
        if any(purpose_of(call) is not Purpose.LOOK for call in step.calls):
            self.is_begun, self.is_stuck = True, step.failure is not None

    def goes_on_with(self, goal: str, *, is_answer: bool) -> bool:
        if carries_on(goal):
            return True
        if is_request(goal):
            return is_answer and not self.is_begun and is_request(self.goal)
        return is_answer or self.is_stuck or (not self.is_begun and is_request(self.goal))


def read_errands(records: Sequence[Record]) -> list[Errand]:
    steps = {step.position: step for step in read_steps(records)}
    if not steps:
        return []
    errands = [Errand("", None)]
    was_asked = False
    for index, record in enumerate(records):
        position = index if record.source_position is None else record.source_position
        if record.role == "tool_result" and (step := steps.pop(position, None)):
            errands[-1].add(step)
        elif record.role == "user" and (goal := goal_of(record.text)):
            is_first = errands[-1].asked_at is None and not errands[-1].steps
            is_consent = was_asked and is_yes_or_no(record.text)
            if is_first or not (is_consent or errands[-1].goes_on_with(goal, is_answer=was_asked)):
                errands.append(Errand(goal, position, repository_of(record.text)))
        was_asked = record.role == "assistant" and _asks(record.text)
    return [errand for errand in errands if errand.steps]


def _asks(said: str) -> bool:
    return said.rstrip().endswith("?") and "else" not in said[-80:] and "next" not in said[-80:]
