"""What is known of one file."""

from hardwon.model.briefs import BriefEntry
from hardwon.model.fields import Shape
from hardwon.model.places import Companion
from hardwon.model.work import EarlierWork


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
