"""Split a run into segments: each a request, and the steps taken for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hardwon.learn.rules import Table
from hardwon.learn.skills.goals import carries_on, goal_of, is_request, is_yes_or_no, repository_of
from hardwon.learn.skills.purposes import Purpose, purpose_of
from hardwon.learn.steps import Step, read_steps
from hardwon.model.evidence import Record


@dataclass
class Segment:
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


@dataclass(frozen=True)
class Message:
    text: str
    goal: str
    during: Segment
    is_answer: bool
    """The agent has just asked something."""


STARTS = Table[Message, bool]("starts_task", True, "Anything else turns to other work.")


@STARTS.rule(False)
def consents(message: Message) -> bool:
    """A yes or a no belongs to the task that raised the question."""
    return message.is_answer and is_yes_or_no(message.text)


@STARTS.rule(False)
def nudges(message: Message) -> bool:
    """It asks for nothing new."""
    return carries_on(message.goal)


@STARTS.rule(False)
def clarifies(message: Message) -> bool:
    """Before any work is done, it says more of what was asked."""
    is_open = not message.during.is_begun and is_request(message.during.goal)
    return is_open and (message.is_answer or not is_request(message.goal))


@STARTS.rule(False)
def helps(message: Message) -> bool:
    """What is said to an agent that asked, or is stuck, is help with its task."""
    return not is_request(message.goal) and (message.is_answer or message.during.is_stuck)


def read_segments(records: Sequence[Record]) -> list[Segment]:
    steps = {step.position: step for step in read_steps(records)}
    if not steps:
        return []
    segments = [Segment("", None)]
    was_asked = False
    for index, record in enumerate(records):
        position = index if record.source_position is None else record.source_position
        if record.role == "tool_result" and (step := steps.pop(position, None)):
            segments[-1].add(step)
        elif record.role == "user" and (goal := goal_of(record.text)):
            is_first = segments[-1].asked_at is None and not segments[-1].steps
            if is_first or STARTS.judge(Message(record.text, goal, segments[-1], was_asked)).verdict:
                segments.append(Segment(goal, position, repository_of(record.text)))
        was_asked = record.role == "assistant" and _asks(record.text)
    return [segment for segment in segments if segment.steps]


def _asks(said: str) -> bool:
    return said.rstrip().endswith("?") and "else" not in said[-80:] and "next" not in said[-80:]
