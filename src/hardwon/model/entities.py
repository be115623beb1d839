"""What everything that is stored has in common, and what each type adds."""

from datetime import datetime
from typing import Any, Literal

from pydantic import Field

from hardwon.model.fields import Shape
from hardwon.model.guards import Guard

NoteKind = Literal["correction", "pattern", "learning"]
EntityType = Literal["record", "message", "doc", "fix", "procedure", NoteKind, "agent_decision", "work"]
Status = Literal["active", "proposed", "retired"]

NOTE_KINDS: tuple[NoteKind, ...] = ("correction", "pattern", "learning")
EVIDENCE_TYPES: tuple[EntityType, ...] = ("record", "message", "doc")
"""What is searchable, but no memory."""
TYPES_HEADER = "x-entity-types"
"""In it, a client names the types that it knows beyond those of release 0.1.0."""


def _if_any() -> Any:
    return Field(default=None, exclude_if=lambda value: value is None)


class Details(Shape):
    """A field that a type does not have is left out of its JSON."""

    name: str | None = _if_any()
    """Of a procedure."""
    is_learned: bool | None = _if_any()
    """Of a procedure: no person has written its text. Of a correction: it is a lesson."""
    context: str | None = _if_any()
    """Of a note or a decision. Of a doc: its aliases and tags."""
    category: str | None = _if_any()
    """Of a note, as is the next."""
    guard: Guard | None = _if_any()
    """It is enforced while the note is active."""
    proposed_guard: Guard | None = _if_any()
    """It does nothing until a person makes it the `guard`."""
    quote: str | None = _if_any()
    """Of a lesson, as are the next two: the person's very words."""
    times_said: int | None = _if_any()
    already_in: str | None = _if_any()
    """The instruction file that says the same, so that no brief does."""
    task: str | None = _if_any()
    """Of a decision, as are the next five."""
    action: str | None = _if_any()
    reasoning: str | None = _if_any()
    success: bool | None = _if_any()
    quality: float | None = _if_any()
    outcome: str | None = _if_any()
    path: str | None = _if_any()
    """Of a doc, as are the next two."""
    heading: str | None = _if_any()
    commit: str | None = _if_any()
    message_id: str | None = _if_any()
    """Of a message, as are the rest."""
    channel: str | None = _if_any()
    username: str | None = _if_any()
    thread_id: str | None = _if_any()
    url: str | None = _if_any()
    edited_at: datetime | None = _if_any()


class Entity(Details):
    id: str
    entity_type: EntityType
    title: str
    content: str
    project: str
    source: str | None = None
    tool: str | None = None
    timestamp: datetime
    status: Status = "active"
    ingest_id: str | None = None
    """Of a record."""
    source_position: int | None = None
    """Of a record."""
    confidence: float | None = None
    """Of a memory."""
    needs_review: str | None = _if_any()
    """Why a person should look at this memory again. Any edit clears it."""
