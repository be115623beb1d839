"""What is known of one file."""

from datetime import datetime

from hardwon.model.briefs import BriefEntry
from hardwon.model.fields import Label, Listing, Shape
from hardwon.model.places import Companion
from hardwon.model.work import EarlierWork


class FileFilter(Listing):
    path: Label = ""
    """A part of it."""


class ChangedFile(Shape):
    project: str
    path: str
    changes: int
    """The tasks that changed it."""
    last_changed: datetime


class FileMemory(Shape):
    path: str
    """Relative to the repository."""
    notes: list[BriefEntry] = []
    """The active notes and lessons that guard it or name it."""
    earlier_work: list[EarlierWork] = []
    """The latest tasks that changed it, and then those that only read it."""
    changes_with: list[Companion] = []
    changes: int = 0
    """How many of its changes those were counted in."""
    text: str = ""
    """The same, ready for a prompt. Empty when nothing is known."""
