"""The entities that a search may return."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import within
from hardwon.store.tables import entities, is_inactive


@dataclass(frozen=True)
class Selection:
    scope: Scope
    entity_type: str | None = None
    tool: str | None = None
    source: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    status: str = "active"
    needs_review: bool = False
    of_types: tuple[str, ...] | None = None
    """Any of these, in place of one `entity_type`."""

    @property
    def types(self) -> tuple[str, ...] | None:
        return (self.entity_type,) if self.entity_type else self.of_types

    @property
    def is_narrowed(self) -> bool:
        """It asks for more than a scope and a type."""
        filters = self.tool, self.source, self.since, self.until
        return self.status != "active" or self.needs_review or any(value is not None for value in filters)

    def covers(self, tenant: str, project: str, entity_type: str) -> bool:
        return (
            tenant == self.scope.tenant
            and (self.scope.projects is None or project in self.scope.projects)
            and (self.types is None or entity_type in self.types)
        )

    def broad_conditions(self) -> list[sa.ColumnElement[bool]]:
        """The scope and the type."""
        conditions = [within(entities, self.scope)]
        if self.types is not None:
            conditions.append(entities.c.entity_type.in_(self.types))
        return conditions

    def conditions(self) -> list[sa.ColumnElement[bool]]:
        conditions = [*self.broad_conditions(), entities.c.status == self.status]
        if self.status != "active":
            conditions.append(sa.and_(is_inactive))  # in the words of its index
        if self.needs_review:
            conditions.append(entities.c.needs_review.is_not(None))
        if self.tool is not None:
            conditions.append(entities.c.tool == self.tool)
        if self.source is not None:
            conditions.append(entities.c.source == self.source)
        if self.since is not None:
            conditions.append(entities.c.timestamp >= self.since)
        if self.until is not None:
            conditions.append(entities.c.timestamp <= self.until)
        return conditions
