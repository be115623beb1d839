"""Where work is done: the files of each task, and those that change together."""

from dataclasses import dataclass
from datetime import datetime

from pydantic import Field

from hardwon.model.fields import Name, Request, Shape

MAX_PATH_LENGTH = 4096


@dataclass(frozen=True)
class Footprint:
    """The files of one task or commit."""

    project: str
    at: datetime
    is_commit: bool
    """No conversation tells of it."""
    edited: list[str]
    touched: list[str]
    """Those that were edited or read."""


class CompanionFilter(Request):
    path: str = Field(min_length=1, max_length=MAX_PATH_LENGTH, pattern=r"^[^\x00]+$")
    """Relative to the repository. It is only compared with the stored paths."""
    project: Name | None = None


class Companion(Shape):
    path: str
    together: int
    """How many of those changes touched this file too."""
    is_likely: bool
    """It nearly always changes too. Only then is it volunteered."""


class Companions(Shape):
    path: str
    changes: int = 0
    """How many of the file's latest changes were looked at."""
    files: list[Companion] = []
    """Those that were part of at least half of them, the most frequent first."""
