"""Reference docs. They answer tier 3, and are never evidence."""

from pydantic import Field

from hardwon.model import limits
from hardwon.model.fields import Label, Line, Name, Page, PageSize, Request, Shape, Text


class Doc(Request):
    path: Line
    """Relative to its repository or folder. It is the doc's id, and its ending tells Markdown from plain text."""
    text: Text = ""
    revision: Name | None = None
    """The sender's mark of this content, such as its hash. It is listed back, so that a sender knows what changed."""
    deleted: bool = False


class DocBatch(Request):
    """All or nothing. Docs that it does not name stay as they are."""

    source: Line
    docs: list[Doc] = Field(max_length=limits.MAX_ITEMS_PER_PUT)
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


class Section(Shape):
    """The part of a doc under one heading."""

    title: str
    """The doc's."""
    heading: str
    content: str
