"""The tasks that runs carried out, and the skills that are computed from them."""

from datetime import datetime
from typing import Literal

from hardwon.model.fields import Shape

Part = Literal["main", "work", "setup", "remedy", "lookup", "check"]


class TaskStep(Shape):
    """A step that mattered."""

    text: str
    form: Literal["shell", "code", "edit", "api"]
    tool: str
    key: str
    """What it does, without what it does it to: `kubectl apply`."""
    part: Part
    """One step of a task is its main one. A remedy overcame an error, and a lookup gave a later step its argument."""
    reason: str = ""
    """The error that a remedy overcame, the arguments that a lookup gave, or the lines that an edit added."""
    failed_at: int | None = None
    """Of a remedy, as in the occurrence that it is taken from."""


class Pitfall(Shape):
    """An error on the way, and what overcame it."""

    key: str
    """What failed: `kubectl apply`."""
    error: str
    remedy: tuple[str, ...]
    failed_at: int | None = None
    """As in the occurrence that it is taken from."""


class Task(Shape):
    """One task of one run. Positions are `source_position`s."""

    goal: str
    """The request in a line."""
    anchor: str
    """A digest that all runs of one task share."""
    succeeded: bool
    started_at: int
    ended_at: int
    positions: tuple[int, ...]
    """The request and the steps that mattered."""
    at: datetime
    steps: tuple[TaskStep, ...]
    pitfalls: tuple[Pitfall, ...] = ()
    repository: str = ""
    """Only in what release 0.1.0 stored."""
    edited: tuple[str, ...] = ()
    """The source files that it changed. Such edits are no steps."""
    tested_code: str | None = None
    """Set when the task changed code, so that only its way of testing can be reused: the code's folder, or empty."""

    @property
    def main(self) -> TaskStep:
        return next(step for step in self.steps if step.part == "main")


class LearnedStep(Shape):
    action: str
    """The command, with `{slots}`."""
    description: str
    required: bool


class LearnedSkill(Shape):
    name: str
    description: str
    when_to_use: str
    steps: tuple[LearnedStep, ...]
    examples: tuple[str, ...]
    prerequisites: tuple[str, ...]
    """The tools that it needs."""
    precautions: tuple[str, ...]
    rests_on_bypass: bool
    is_volunteered: bool
    """Its runs vouch for it, and it says more than any agent would do unprompted."""
