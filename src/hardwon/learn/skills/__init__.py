"""Read the tasks out of a run, and merge the runs of one task into a skill."""

from hardwon.learn.skills.likeness import likeness
from hardwon.learn.skills.merging import merge
from hardwon.learn.skills.precautions import without_fixes
from hardwon.learn.skills.tasks import read_tasks

__all__ = ["likeness", "merge", "read_tasks", "without_fixes"]
