"""The project's ways to set up, test, lint, format and build."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

from pydantic import Field

from hardwon.model.fields import Name, Request, Shape

Purpose = Literal["setup", "test", "lint", "format", "build"]


@dataclass(frozen=True)
class CommandUse:
    """How one form of a command fared in one run."""

    purpose: Purpose
    folder: str
    part: str
    """The package of a monorepo that a flag names."""
    tool: str
    """The launcher, the program and its verb: `uv run pytest`."""
    script: str
    """The name of the project's script that it runs, if it does."""
    command: str
    is_narrowed: bool
    """It only ever ran on some tests or files."""
    passed_at: datetime | None = None
    broke_at: datetime | None = None
    """When the form itself last failed. Code that is wrong does not count."""
    is_gone: bool = False
    """That failure was of the tool, whatever its flags."""

    @property
    def at(self) -> datetime:
        return self.broke_at or self.passed_at or datetime.fromtimestamp(0, UTC)


@dataclass(frozen=True)
class StoredUse:
    use: CommandUse
    project: str
    run: int
    lineage: tuple[str, ...]


class ProjectCommand(Shape):
    purpose: Purpose
    command: str
    """It holds `<paths>` where it needs files or folders, and each run gave its own."""
    folder: str = "."
    """Where to run it, relative to the repository."""
    successes: int
    """The independent conversations in which it passed, among the latest."""
    failures: int
    """Those in which the form itself failed: a missing script, a missing program or an unknown flag."""
    is_agreed: bool = False
    """Independent conversations agree on it, and it is still in use. Only then is it volunteered."""
    is_told: bool = Field(default=False, exclude_if=lambda is_told: not is_told)
    """The brief's `text` names it."""
    last_passed: datetime
    project: str


class CommandFilter(Request):
    project: Name | None = None
    purpose: Purpose | None = None


class CommandList(Shape):
    commands: list[ProjectCommand]
    """By project and purpose, the best first."""
