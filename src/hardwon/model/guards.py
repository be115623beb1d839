"""A guard: the part of a note that is enforced at a call."""

from datetime import datetime
from typing import Literal, Self

from pydantic import Field, model_validator

from hardwon.guards import Terms, fault_in
from hardwon.model import limits
from hardwon.model.fields import Line, Name, Page, PageSize, Request, Shape, StepText, Text


class Guard(Request):
    """In an edit, one with no field takes the note's guard off, or declines the proposed one."""

    never: Line | None = None
    """A command that is stopped."""
    instead: Line | None = None
    """What to run in its place. This guard never stops it."""
    before: Line | None = None
    """A command that is stopped until `require` has passed since the last edit."""
    require: Line | None = None
    editing: Line | None = None
    """A glob. The note is shown when such a file is edited."""

    @model_validator(mode="after")
    def _can_be_enforced(self) -> Self:
        if self.instead and not self.never:
            raise ValueError("`instead` needs `never`, the command that it replaces")
        if bool(self.before) != bool(self.require):
            raise ValueError("`before` and `require` need each other")
        for name, other in (("never", "instead"), ("before", "require")):
            if (pattern := getattr(self, name)) and (fault := fault_in(pattern)):
                raise ValueError(f"{name}: {fault}")
            if pattern and pattern.split() == (getattr(self, other) or "").split():
                raise ValueError(f"`{name}` and `{other}` are the same command")
        if self.require and (fault := fault_in(self.require, may_chain=True)):
            raise ValueError(f"require: {fault}")
        return self

    @property
    def terms(self) -> Terms:
        return Terms(self.never, self.instead, self.before, self.require, self.editing)


class CheckRequest(Request):
    command: Text
    """A shell's line or script."""
    project: Name | None = None
    passed: list[StepText] = Field(default=[], max_length=limits.MAX_STEPS)
    """The lines that exited with 0 since the last edit. The service knows of none by itself."""


class GuardMatch(Shape):
    """A note with a guard."""

    id: str
    project: str
    title: str
    content: str
    guard: Guard


class Check(Shape):
    decision: Literal["allow", "deny"]
    text: str = ""
    """What to tell the agent that is stopped."""
    matches: list[GuardMatch] = []


class GuardFilter(Request):
    project: Name | None = None
    proposed: bool = True
    """Whether to work out the proposals too."""


class GuardProposal(GuardMatch):
    origin: Literal["lesson", "fixes"]
    """Of a lesson, the id is the note's. From fixes, it becomes a note's once a person decides."""
    fixes: list[str] = []
    conversations: int = 0
    """The independent ones in which the command was corrected so."""


class GuardPage(Page):
    guards: list[GuardMatch]
    proposals: list[GuardProposal] = []


class GuardDecision(Request):
    id: Name
    """A proposal's."""
    accept: bool


class GuardTrial(Request):
    guard: Guard
    project: Name | None = None
    limit: PageSize = 20


class PastCommand(Shape):
    id: str
    """The record's."""
    command: str
    timestamp: datetime
    failed: bool


class PastStops(Shape):
    commands: int
    """How many of the latest were looked at."""
    count: int
    stopped: list[PastCommand]
    """The latest of them."""
