"""Search over everything that is stored."""

from datetime import datetime
from typing import Literal

from hardwon.model.fields import Instant, Label, Name, Page, PageSize, Request, Shape, Text

EntityType = Literal[
    "record", "message", "doc", "fix", "procedure", "correction", "pattern", "learning", "agent_decision"
]


class Query(Request):
    query: Text | None = None
    """Without it, the newest come first."""
    project: Name | None = None
    entity_type: EntityType | None = None
    tool: Label | None = None
    source: Label | None = None
    since: Instant | None = None
    until: Instant | None = None
    limit: PageSize = 10
    cursor: Label | None = None


class Entity(Shape):
    id: str
    entity_type: EntityType
    title: str
    content: str
    project: str
    source: str | None
    tool: str | None
    timestamp: datetime
    ingest_id: str | None = None
    """Of a record."""
    source_position: int | None = None
    """Of a record."""
    confidence: float | None = None
    """Of a memory."""


class Result(Entity):
    score: float


class ResultPage(Page):
    results: list[Result]
