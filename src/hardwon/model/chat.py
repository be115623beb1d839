"""Chat messages, which are evidence, and the threads that may be worth promoting to memory."""

from datetime import datetime
from typing import Literal, Self

from pydantic import Field, model_validator

from hardwon.model import limits
from hardwon.model.entities import Entity, NoteKind
from hardwon.model.fields import Instant, Label, Line, Name, Page, PageSize, Prose, Request, Shape, StepText, Text

CandidateState = Literal["open", "dismissed", "promoted"]

BOT_MARK = " (bot)"
"""Ends the `username` of a program. What it says suggests and confirms nothing."""


class Message(Request):
    """The standard evidence shape, with an id. A deletion needs only `source`, `id` and `deleted`."""

    source: Line
    id: Line
    """Unique within its source."""
    channel: Label = ""
    timestamp: Instant | None = None
    username: Label = ""
    message: Text = ""
    thread_id: Label | None = None
    """The `id` of its thread's first message."""
    url: Label | None = None
    edited_at: Instant | None = None
    """A revision that is older than the stored one is ignored, as is the original after an edit."""
    deleted: bool = False

    @model_validator(mode="after")
    def _needs_a_time(self) -> Self:
        if not self.deleted and self.timestamp is None:
            raise ValueError("timestamp: a message needs one, unless it is deleted")
        return self


class MessageBatch(Request):
    """All or nothing."""

    messages: list[Message] = Field(max_length=limits.MAX_ITEMS_PER_PUT, fail_fast=True)
    project: Name | None = None


class Draft(Shape):
    """What a thread seems to teach. With `error` and `steps`, that is a fix."""

    kind: Literal["resolution", "decision", "how_to"]
    reason: str
    """Why the thread was picked."""
    title: str
    content: str
    error: str | None = None
    command: str | None = None
    steps: tuple[str, ...] = ()
    by: Literal["rules", "model"] = "rules"
    is_outdated: bool = False
    """The thread has changed since a model drafted it, and this stands in until a model reads it again."""


class CandidateThread(Shape):
    id: str
    project: str
    source: str
    channel: str
    last_at: datetime
    state: CandidateState
    draft: Draft | None
    """None when the thread no longer seems to teach anything."""


class CandidatePage(Page):
    candidates: list[CandidateThread]


class Thread(CandidateThread):
    messages: list[Entity]


class CandidateFilter(Request):
    project: Name | None = None
    state: CandidateState = "open"
    undrafted: bool = False
    """In its place: the open threads that no model has read as they are now, even those that no rule picked."""
    limit: PageSize = 20
    cursor: Label | None = None


class Promotion(Request):
    """What is left out is taken from the draft."""

    id: Name
    """Of a candidate, or of any message in the thread."""
    kind: Literal["fix", "procedure", NoteKind] | None = None
    title: Line | None = None
    content: Prose | None = None
    error: Prose | None = None
    command: Prose | None = None
    steps: list[StepText] | None = Field(default=None, max_length=limits.MAX_STEPS)
    verified: bool = True
    """Otherwise the memory is only proposed."""
