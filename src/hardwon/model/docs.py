"""Reference docs. They answer tier 3, and are never evidence."""

from pydantic import Field, field_validator

from hardwon.model import limits
from hardwon.model.fields import Changes, Label, Line, Name, Page, PageSize, Request, Shape, Text

TRAIL = " > "
"""Joins a title and the headings under it."""


class Doc(Request):
    path: Line
    """Relative to its repository or folder. It is the doc's id, and its ending tells Markdown from plain text."""
    text: Text = ""
    revision: Name | None = None
    """The sender's mark of this content, such as its hash. It is listed back, so that a sender knows what changed."""
    deleted: bool = False

    @field_validator("path")
    @classmethod
    def _stays_inside(cls, path: str) -> str:
        if path.startswith("/") or ".." in path.split("/"):
            raise ValueError("give it relative to its repository or folder, without `..`")
        return path


class DocBatch(Request):
    """All or nothing. Docs that it does not name stay as they are."""

    source: Line
    docs: list[Doc] = Field(max_length=limits.MAX_ITEMS_PER_PUT, fail_fast=True)
    project: Name | None = None
    commit: Name | None = None


class DocFilter(Request):
    project: Name | None = None
    source: Label | None = None
    limit: PageSize = 100
    cursor: Label | None = None


class StoredDoc(Shape):
    project: str
    source: str
    path: str
    revision: str | None
    commit: str | None


class DocPage(Page):
    docs: list[StoredDoc]


class SourceChanges(Changes):
    """What reading a repository or a folder again changed."""

    source: str
    commit: str | None
    skipped: dict[str, int]
    """How many files, for each reason."""


class Section(Shape):
    """The part of a doc under one heading."""

    title: str
    """The doc's, and then the headings above this one."""
    heading: str
    content: str
    context: str | None = None
    """The aliases, tags and description in the doc's front matter."""
