"""Projects as wholes: their list, and moving one into another name."""

from datetime import datetime

from hardwon.model.fields import Name, Request, Shape


class Project(Shape):
    name: str
    runs: int
    items: dict[str, int]
    """How many there are of each entity type."""
    last_at: datetime | None
    """Of its newest item."""
    former_names: list[str]
    """A call that names one of these reaches this project."""


class ProjectList(Shape):
    projects: list[Project]
    count: int


class ProjectMove(Request):
    old: Name
    new: Name


class MovedProject(Shape):
    project: Project
    merged: int
    """The items that both projects held, and that are now one."""
    keys: list[str]
    """The names of the keys that were for the old project, and are now for this one."""
