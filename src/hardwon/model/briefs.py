"""What to know before a task."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from hardwon.model.commands import ProjectCommand
from hardwon.model.fields import Name, Request, Shape, Text, if_any
from hardwon.model.work import EarlierWork

BYTES_PER_TOKEN = 3
BriefPart = Literal["corrections", "patterns", "learnings", "procedures", "fixes", "decisions"]


class BriefRequest(Request):
    task: Text | None = None
    """Without it, the brief is the project's standing advice."""
    project: Name | None = None
    max_tokens: int = Field(default=2000, ge=1, le=10_000_000)
    """For the whole reply, at three bytes a token."""
    run_id: Name | None = None
    """The run that asks. The work of its own conversation is not told back to it."""
    counted: bool = True
    """A running service counts its answer as shown to an agent. A hook says no, and reports what it showed."""


class BriefEntry(Shape):
    id: str
    title: str
    content: str
    confidence: float
    recurs: bool = Field(default=False, exclude_if=lambda recurs: not recurs)
    """It is a fix for an error that keeps coming back, and is said first."""
    as_of: datetime | None = if_any()
    """When it last held, if it names files or scripts that a checkout may have lost since."""
    project: str | None = if_any()
    """Whose checkout that is."""
    warning: str = Field(default="", exclude_if=lambda warning: not warning)
    """What a checkout says has gone or changed since."""


class Recalled(Shape):
    """A memory of any kind, as a brief weighs it."""

    part: BriefPart
    entry: BriefEntry
    names: list[str]
    """What it is for."""
    about: str
    """The rest of what a task is compared with."""
    is_written: bool
    is_proven: bool
    """Someone vouches for it, or it has worked more than once."""
    is_lesson: bool = False
    """It was learned from what a person said."""
    purposes: list[str] = []
    """Of a learned skill: the requests that it answers, with slots."""
    is_for_tasks: bool = True
    """Otherwise it is only standing advice."""
    error: str = ""
    """Of a fix. One remedy for an error is enough before it is met."""


class LikelyFile(Shape):
    path: str
    """Relative to the repository."""
    confidence: float
    """The estimated chance that the task changes it."""
    is_likely: bool
    """Only then does `text` name it."""
    last_seen: datetime
    """When a task last read or changed it."""
    project: str


class Brief(Shape):
    """Memory only, best first. All is empty when nothing is relevant."""

    corrections: list[BriefEntry] = []
    patterns: list[BriefEntry] = []
    learnings: list[BriefEntry] = []
    procedures: list[BriefEntry] = []
    fixes: list[BriefEntry] = []
    decisions: list[BriefEntry] = []
    earlier_work: list[EarlierWork] = []
    """Similar finished tasks: dated accounts to read, not steps to repeat."""
    files: list[LikelyFile] = []
    """Where the work probably is, best first. These are the best guesses, and `text` names only the likely ones."""
    commands: list[ProjectCommand] = []
    """The project's ways to set up, test, lint, format and build."""
    text: str = ""
    """The same, ready for a prompt."""
    left_out: int = 0
    """How many relevant memories did not fit."""
