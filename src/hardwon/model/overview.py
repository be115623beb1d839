"""How well the memory is serving its runs, and what is waiting for a person."""

from datetime import UTC, date, datetime, time, timedelta

from pydantic import Field

from hardwon.model.entities import EntityType, Status
from hardwon.model.fields import Label, Listing, Name, Request, Shape
from hardwon.model.fixes import KnownError
from hardwon.model.status import ModelStatus


class Period(Request):
    project: Name | None = None
    days: int = Field(default=30, ge=1, le=366)
    """Up to today, in UTC."""

    @property
    def start(self) -> datetime:
        return datetime.combine(datetime.now(UTC).date() - timedelta(days=self.days - 1), time(), UTC)


class Day(Shape):
    day: date
    met: int = 0
    """An error counts once in each run that met it."""
    answered: int = 0
    """Those for which a fix that is active now was known beforehand."""


class UsedFix(Shape):
    id: str
    project: str
    tool: str
    title: str
    successes: int
    """In the period: the runs in which it worked, and the reports that it did."""


class Figures(Shape):
    days: list[Day]
    most_used: list[UsedFix]
    unsolved: list[KnownError]


class Vitals(Shape):
    waiting: int
    failed: int
    model: ModelStatus


class Waiting(Shape):
    """For review."""

    proposed: int
    candidates: int
    flagged: int

    @property
    def total(self) -> int:
        return self.proposed + self.candidates + self.flagged


class Shelf(Listing):
    """Memories of some types, newest first."""

    types: list[EntityType]
    status: Status = "active"


class ErrorNamed(Listing):
    """With a page of the runs that met it."""

    project: Name
    signature: Name
    tool: Label = ""
