"""A guard: the part of a note that is enforced at a call."""

from typing import Literal

from hardwon.model.fields import Label, Name, Page, Request, Shape, Text


class Guard(Request):
    never: Label | None = None
    instead: Label | None = None
    before: Label | None = None
    require: Label | None = None
    editing: Label | None = None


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
