"""What people told agents, and what a repository's instruction files say already."""

from datetime import datetime
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from hardwon.model import limits
from hardwon.model.fields import Label, Line, Name, Prose, Request, Shape
from hardwon.model.guards import Guard

Finder = Literal["rule", "habit", "agent", "distiller"]


class Saying(Shape):
    """One time that a person taught something."""

    finder: Finder
    quote: str
    statement: str
    """The lesson, as this finder worded it."""
    guard: Guard | None = None


class StoredSaying(Shape):
    pk: int
    record_pk: int
    run_pk: int
    note_pk: int | None
    saying: Saying
    is_trusted: bool
    """Both its turn and its wording came with the right to approve."""
    digest: str
    """Of the turn. A fork's copy has the same."""
    lineage: tuple[str, ...]
    at: datetime


class WrittenRule(NamedTuple):
    path: str
    rule: str


class NewLesson(Request):
    """An agent's word that a person taught it something. It counts once the quote is found in a person's turn."""

    lesson: Annotated[Line, Field(max_length=limits.MAX_LESSON_LENGTH)]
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

    files: list[InstructionFile] = Field(max_length=limits.MAX_INSTRUCTION_FILES, fail_fast=True)
    project: Name | None = None


class InstructionsReceipt(Shape):
    rules: int
    covered: int
    """How many lessons these files say already."""
