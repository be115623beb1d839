"""Earlier work: what was asked, what came of it, and where."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from hardwon.model.fields import Shape, if_any

WorkState = Literal["done", "answered", "unfinished", "reverted"]
"""`answered` changed no file. `unfinished` was left without a conclusion."""
STATES: dict[WorkState, str] = {
    "done": "done",
    "answered": "looked into, and no file changed",
    "unfinished": "left unfinished",
    "reverted": "done, and then reverted",
}


class Work(Shape):
    """A dated account of one task, to be read. It holds no steps to repeat."""

    request: str
    """What the person asked for, or a commit's subject."""
    conclusion: str = ""
    """What the agent said at the end, or the rest of a commit's message."""
    state: WorkState = "done"
    timestamp: datetime
    files: list[str] = []
    """Those that changed, relative to the repository."""
    files_read: list[str] = []
    """Those that were only read."""
    check: str | None = None
    """The command that passed after the last change."""
    commits: list[str] = []
    """Their hashes, as long as the source gave them."""
    pull_request: str | None = None


class Account(Work):
    """The work as one source tells it: a run, or a commit."""

    follow_ups: str = ""
    """What else the person said during the task."""
    positions: list[int] = []
    """Of the records that hold the request, the conclusion and the check."""


class EarlierWork(Shape):
    """Work as a brief gives it. The rest is read by its id."""

    id: str
    request: str
    conclusion: str
    files: list[str]
    timestamp: datetime
    project: str | None = if_any()
    state: WorkState = "done"
    warning: str = Field(default="", exclude_if=lambda warning: not warning)
    """What a checkout says has changed since."""
    is_close: bool = True
    """It is on the task's very subject. Only these are in the brief's `text`."""
