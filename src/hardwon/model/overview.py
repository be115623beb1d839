"""How well the memory is serving its runs, and what is waiting for a person."""

from datetime import date

from pydantic import Field

from hardwon.model.entities import EntityType, Status
from hardwon.model.fields import Label, Listing, Name, Request, Shape
from hardwon.model.status import ModelStatus


class Period(Request):
    project: Name | None = None
    days: int = Field(default=30, ge=1, le=366)
    """Up to today, in UTC."""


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


class Figures(Shape):
    days: list[Day]
    most_used: list[UsedFix]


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
