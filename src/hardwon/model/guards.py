"""A guard: the part of a note that is enforced at a call."""

from typing import Literal, Self

from pydantic import model_validator

from hardwon.guards import Terms, fault_in
from hardwon.model.fields import Line, Name, Page, Request, Shape, Text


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
    project: Name | None = None


class GuardMatch(Shape):
    id: str
    title: str
    content: str
    guard: Guard


class Check(Shape):
    decision: Literal["allow", "deny"]
    text: str = ""
    matches: list[GuardMatch] = []


class GuardFilter(Request):
    project: Name | None = None


class GuardPage(Page):
    guards: list[GuardMatch]
