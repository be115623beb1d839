"""What a person or an agent learned, in words."""

from pydantic import Field

from hardwon.model import limits
from hardwon.model.entities import NoteKind
from hardwon.model.fields import Label, Line, Name, Prose, Request, Shape
from hardwon.model.guards import Guard


class NoteText(Shape):
    title: str
    content: str
    context: str | None = None
    category: str | None = None
    guard: Guard | None = None
    proposed_guard: Guard | None = None


class NewNote(Request):
    kind: NoteKind
    title: Line
    content: Prose
    verified: bool = False
    """Otherwise it is proposed, and recall leaves it out until it is approved."""
    project: Name | None = None
    id: Name | None = None
    """Makes a retry safe."""
    context: Label | None = None
    category: Label | None = None
    evidence: list[Name] = Field(default=[], max_length=limits.MAX_LINKS, fail_fast=True)
    """The ids of what shows it."""
    supersedes: Name | None = None
    """The id of a note that is retired once this one is active."""
    guard: Guard | None = None
    """It is enforced while the note is active."""
