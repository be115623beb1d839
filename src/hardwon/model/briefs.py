"""What to know before a task."""

from pydantic import Field

from hardwon.model.fields import Name, Request, Shape, Text


class BriefRequest(Request):
    task: Text | None = None
    """Without it, the brief is the project's standing advice."""
    project: Name | None = None
    max_tokens: int = Field(default=2000, ge=100, le=100_000)
    """For the whole reply, at three bytes a token."""


class BriefEntry(Shape):
    id: str
    title: str
    content: str
    confidence: float


class Brief(Shape):
    """Memory only, best first. All is empty when nothing is relevant."""

    corrections: list[BriefEntry] = []
    patterns: list[BriefEntry] = []
    learnings: list[BriefEntry] = []
    procedures: list[BriefEntry] = []
    fixes: list[BriefEntry] = []
    decisions: list[BriefEntry] = []
    text: str = ""
    """The same, ready for a prompt."""
    left_out: int = 0
    """How many relevant memories did not fit."""
