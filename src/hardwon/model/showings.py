"""What agents were shown, and whether it helped."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from hardwon.model import limits
from hardwon.model.briefs import BYTES_PER_TOKEN
from hardwon.model.entities import Entity
from hardwon.model.fields import Instant, Label, Name, PageSize, Request, Shape
from hardwon.model.overview import Period
from hardwon.model.transcripts import ShownRecord

Followed = Literal["pending", "no", "tried", "worked", "failed"]
Figure = Literal["shown", "followed", "stopped", "repeated"]

STOP = "stop"
FOLLOWED: tuple[Followed, ...] = ("tried", "worked", "failed")


class Showing(Request):
    """One piece of advice that an agent was given, or one call that a guard stopped. It holds no text."""

    id: Name
    """Sending it again only brings `followed` up to date."""
    timestamp: Instant
    kind: str = Field(pattern=r"^[a-z_]{1,20}$")
    """`stop`, or the sort of advice, such as `fix` or `brief`."""
    characters: int = Field(ge=0, le=10**8)
    project: Name | None = None
    run_id: Name | None = None
    memory_id: Name | None = None
    followed: Followed | None = None
    """None when there was no command to follow."""


class Showings(Request):
    showings: list[Showing] = Field(max_length=limits.MAX_ITEMS_PER_PUT)
    project: Name | None = None
    """Of those that name none."""


class Sized(Shape):
    characters: int = 0

    @property
    def tokens(self) -> int:
        return round(self.characters / BYTES_PER_TOKEN)


class Tally(Sized):
    count: int = 0
    wrong: int = 0
    """How many of those a person has marked wrong."""


class Effect(Shape):
    """Of one period."""

    shown: Tally
    followed: Tally
    worked: int
    stopped: Tally
    repeated: int
    """The times that a person said a lesson again."""
    repeated_since_approval: int


class CaseFilter(Period):
    figure: Figure = "shown"
    limit: PageSize = 25
    cursor: Label | None = None


class Case(Sized):
    """One of the events that a figure counts."""

    id: str
    """Of a showing, or of the record in which a lesson was said again."""
    project: str
    kind: str
    at: datetime
    memory: Entity | None
    is_wrong: bool
    followed: Followed | None = None
    is_answer: bool = False
    was_active: bool = False
    """Of a lesson: a person had approved it before then."""
    ingest_id: str | None = None
    record: ShownRecord | None = None
    """What was happening in the run, if that is stored."""


class CaseNamed(Request):
    project: Name
    id: Name
    lesson: Name | None = None
    """With it, `id` is a record in which that was said again."""
