"""What everything that is stored has in common, and what each type adds."""

from datetime import datetime
from typing import Literal

from hardwon.model.fields import Shape, if_any
from hardwon.model.guards import Guard

NoteKind = Literal["correction", "pattern", "learning"]
EntityType = Literal["record", "message", "doc", "fix", "procedure", NoteKind, "agent_decision", "work"]
Status = Literal["active", "proposed", "retired"]

NOTE_KINDS: tuple[NoteKind, ...] = ("correction", "pattern", "learning")
EVIDENCE_TYPES: tuple[EntityType, ...] = ("record", "message", "doc")
"""What is searchable, but no memory."""
TYPES_HEADER = "x-entity-types"
"""In it, a client names the types that it knows beyond those of release 0.1.0."""


class Details(Shape):
    """A field that a type does not have is left out of its JSON."""

    name: str | None = if_any()
    """Of a procedure."""
    is_learned: bool | None = if_any()
    """Of a procedure: no person has written its text. Of a correction: it is a lesson."""
    context: str | None = if_any()
    """Of a note or a decision. Of a doc: its aliases and tags."""
    category: str | None = if_any()
    """Of a note, as is the next."""
    guard: Guard | None = if_any()
    """It is enforced while the note is active."""
    proposed_guard: Guard | None = if_any()
    """It does nothing until a person makes it the `guard`."""
    quote: str | None = if_any()
    """Of a lesson, as are the next two: the person's very words."""
    times_said: int | None = if_any()
    already_in: str | None = if_any()
    """The instruction file that says the same, so that no brief does."""
    task: str | None = if_any()
    """Of a decision, as are the next five."""
    action: str | None = if_any()
    reasoning: str | None = if_any()
    success: bool | None = if_any()
    quality: float | None = if_any()
    outcome: str | None = if_any()
    path: str | None = if_any()
    """Of a doc, as are the next two."""
    heading: str | None = if_any()
    commit: str | None = if_any()
    message_id: str | None = if_any()
    """Of a message, as are the rest."""
    channel: str | None = if_any()
    username: str | None = if_any()
    thread_id: str | None = if_any()
    url: str | None = if_any()
    edited_at: datetime | None = if_any()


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
    needs_review: str | None = if_any()
    """Why a person should look at this memory again. Any edit clears it."""
