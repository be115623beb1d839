"""Split a run into segments: each a request, and the steps taken for it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from hardwon.learn.rules import Table
from hardwon.learn.skills.goals import goal_of, is_request, without_courtesy
from hardwon.learn.skills.purposes import Purpose, as_meant, purpose_of
from hardwon.learn.steps import Step, position_of
from hardwon.model.evidence import Record

_AGREES = re.compile(r"(?i)\W{0,4}(?:yes|yep|yeah|sure|ok|okay|go ahead|please do|no)\b")
_NUDGE = re.compile(
    r"(?i)(?:|y|yep|sure|go|proceed|continue|carry on|keep going|do it|try|retry|approved|lgtm|looks good"
    r"|(?:check|verify|confirm|make sure) (?:that|it|if|whether) .*)(?: (?:ahead|on|it|again))*\W*"
)


@dataclass
class Segment:
    message: str
    goal: str
    asked_at: int | None
    steps: list[Step] = field(default_factory=list)
    _deed: Step | None = None
    _searched: int = 0

    @property
    def last_deed(self) -> Step | None:
        """The last step that was more than looking."""
        new, self._searched = self.steps[self._searched :], len(self.steps)
        self._deed = next(filter(self._is_deed, reversed(new)), self._deed)
        return self._deed

    def _is_deed(self, step: Step) -> bool:
        return any(purpose_of(as_meant(call, self.goal)) is not Purpose.LOOK for call in step.calls)


@dataclass(frozen=True)
class Message:
    text: str
    goal: str
    during: Segment
    is_answer: bool


STARTS = Table[Message, bool]("starts_task", True, "Anything else turns to other work.")


@STARTS.rule(
    False, fires="user: Deploy → make plan → user: go ahead", spares="user: Deploy → make → user: Ok, it worked"
)
def consents(message: Message) -> bool:
    """A nudge asks for nothing new, and a yes or a no belongs to the task that raised the question."""
    is_reply = message.is_answer and _AGREES.match(message.text)
    return bool(is_reply or _NUDGE.fullmatch(without_courtesy(message.goal)))


@STARTS.rule(False, fires="user: Deploy → ls → user: The cart one", spares="user: Deploy → ls → user: Back up first")
def clarifies(message: Message) -> bool:
    """Before any work is done, it says more of what was asked."""
    is_open = not message.during.last_deed and is_request(message.during.goal)
    return is_open and (message.is_answer or not is_request(message.goal))


@STARTS.rule(False, fires="make ✗ error: no VPN → user: It is on now", spares="make ✗ error: no VPN → user: Back up")
def helps(message: Message) -> bool:
    """What is said to an agent that asked, or is stuck, is help with its task."""
    last = message.during.last_deed
    return not is_request(message.goal) and (message.is_answer or bool(last and last.failure))


def read_segments(records: Sequence[Record], all_steps: Sequence[Step]) -> list[Segment]:
    """Those in which more than looking was done."""
    steps = {step.position: step for step in all_steps}
    segments, was_asked = [Segment("", "", None)], False
    for index, record in enumerate(records if steps else ()):
        position, current = position_of(record, index), segments[-1]
        if record.role == "tool_result" and (step := steps.pop(position, None)):
            current.steps.append(step)
        elif record.role == "user" and (goal := goal_of(record.text)):
            is_first = current.asked_at is None and not current.steps
            if is_first or STARTS.judge(Message(record.text, goal, current, was_asked)).verdict:
                segments.append(Segment(record.text, goal, position))
        ending = record.text.rstrip()[-80:] if record.role == "assistant" else ""
        was_asked = ending.endswith("?") and "else" not in ending and "next" not in ending
    return [segment for segment in segments if segment.last_deed]
