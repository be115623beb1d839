"""Search over everything that is stored."""

from typing import ClassVar

from hardwon.model.entities import Entity, EntityType, Status
from hardwon.model.fields import Instant, Label, Name, Page, PageSize, Request, Text


class Query(Request):
    _mistaken_names: ClassVar = {"q": "query", "top_k": "limit", "user_id": "project", "agent_id": "project"}

    query: Text | None = None
    """Without it, the newest come first."""
    project: Name | None = None
    entity_type: EntityType | None = None
    tool: Label | None = None
    source: Label | None = None
    since: Instant | None = None
    until: Instant | None = None
    status: Status = "active"
    needs_review: bool = False
    """Only memories whose evidence has changed or gone."""
    limit: PageSize = 10
    cursor: Label | None = None


class Result(Entity):
    score: float


class ResultPage(Page):
    results: list[Result]
