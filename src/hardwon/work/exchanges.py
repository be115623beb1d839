"""Split a run into exchanges: each what a person said, and all that the agent did and said about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from hardwon.learn.recalled import without_recalled
from hardwon.learn.skills.purposes import minds_its_own_affairs
from hardwon.learn.steps import Step, position_of
from hardwon.lessons.turns import NO_PERSONS
from hardwon.model.evidence import Record

_READ_AT_MOST = 20_000
_ANNOUNCEMENT_LENGTH = 300


@dataclass
class Exchange:
    position: int
    said: str
    at: datetime
    """When it ended."""
    opened_at: int
    """The position of the first of the person's messages that it joins."""
    steps: list[Step] = field(default_factory=list)
    reply: str = ""
    """What the agent said after its last step. Empty if it was cut off."""
    replied_at: int = 0
    """The position of that."""


def exchanges_in(records: Sequence[Record], steps: Sequence[Step]) -> list[Exchange]:
    """Those in which the agent did or said anything. Words that it had no time to answer open the next one."""
    placed = {step.position: step for step in steps}
    found: list[Exchange] = []
    for index, record in enumerate(records):
        position = position_of(record, index)
        at = record.timestamp or datetime.now(UTC)
        if record.role == "user" and not record.text.lstrip().startswith(NO_PERSONS) and (said := _text_of(record)):
            idle = found.pop() if found and _is_idle(found[-1]) else None
            unanswered, opened_at = (idle.said, idle.opened_at) if idle else ("/", position)
            is_said_again = unanswered.startswith("/") or said.startswith(unanswered[:40])
            said = said if is_said_again else f"{unanswered}\n{said}"[:_READ_AT_MOST]
            found.append(Exchange(position, said, at, opened_at))
        elif found and record.role == "assistant" and (reply := _text_of(record)):
            is_announcement = reply.endswith(":") and len(reply) < _ANNOUNCEMENT_LENGTH
            found[-1].reply, found[-1].replied_at, found[-1].at = "" if is_announcement else reply, position, at
        elif found and (step := placed.get(position)):
            found[-1].steps.append(step)
            found[-1].at = at
            if not all(map(minds_its_own_affairs, step.calls)):
                found[-1].reply = ""
    return [one for one in found if not _is_idle(one)]


def _text_of(record: Record) -> str:
    return without_recalled(record.text[:_READ_AT_MOST].replace("\r\n", "\n")).strip()


def _is_idle(exchange: Exchange) -> bool:
    return not exchange.steps and exchange.reply in ("", "No response requested.")
