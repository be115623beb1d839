"""What came of a form that a person sent, and how to take it back."""

from typing import Literal

from hardwon.model.entities import Status
from hardwon.model.fields import Shape
from hardwon.model.guards import Guard


class Undo(Shape):
    """How things stood before a decision."""

    id: str
    """Of a memory, or of a thread."""
    shown: str
    """The digest of how the decision left it. Once that has changed, the decision stands."""
    status: Status | None = None
    guard: Guard | None = None
    proposed_guard: Guard | None = None
    needs_review: str | None = None
    restores: str | None = None
    """The note that the decision retired."""
    restores_as: Status | None = None
    erases: bool = False
    """The decision made this memory."""
    reopens: str | None = None
    """The thread that it closed."""


class Receipt(Shape):
    notice: str
    """It quotes nothing that is stored, so that an erasure leaves nothing here."""
    tone: Literal["good", "warn"] = "good"
    """`warn` when nothing was stored."""
    path: str = "/items"
    id: str | None = None
    """With `path`, the page to go to. Without a path, the form's own page."""
    row: str | None = None
    """The id of the row to go on from."""
    undo: Undo | None = None
    earlier: str | None = None
    """The key of the receipt before it, whose decision is the next to be undone."""
