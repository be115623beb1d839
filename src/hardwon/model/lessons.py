"""What people told agents, and what a repository's instruction files say already."""

from typing import Literal

from pydantic import Field

from hardwon.model import limits
from hardwon.model.fields import Label, Line, Name, Prose, Request, Shape
from hardwon.model.guards import Guard


class NewLesson(Request):
    """An agent's word that a person taught it something. It counts once the quote is found in a person's turn."""

    lesson: Line
    """One sentence that can be followed without the conversation."""
    quote: Line
    """The person's very words."""
    project: Name | None = None
    guard: Guard | None = None
    """It is only proposed."""
    supersedes: Name | None = None
    """The id of a note that the person reversed."""


class LessonReceipt(Shape):
    state: Literal["learned", "waiting"]
    """It waits until a turn with the quote is ingested."""
    id: str | None = None


class InstructionFile(Request):
    path: Label
    text: Prose


class Instructions(Request):
    """All of a repository's instruction files, in place of those sent before."""

    files: list[InstructionFile] = Field(max_length=limits.MAX_INSTRUCTION_FILES)
    project: Name | None = None


class InstructionsReceipt(Shape):
    rules: int
    covered: int
    """How many lessons these files say already."""
