"""The entities that a search may return."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import within
from hardwon.store.tables import entities


@dataclass(frozen=True)
class Selection:
    scope: Scope
    entity_type: str | None = None
    tool: str | None = None
    source: str | None = None
    since: datetime | None = None
    until: datetime | None = None

    @property
    def is_narrowed(self) -> bool:
        """It asks for more than a scope and a type."""
        return any(value is not None for value in (self.tool, self.source, self.since, self.until))

    def covers(self, tenant: str, project: str, entity_type: str) -> bool:
        return (
            tenant == self.scope.tenant
            and (self.scope.projects is None or project in self.scope.projects)
            and self.entity_type in (None, entity_type)
        )

    def broad_conditions(self) -> list[sa.ColumnElement[bool]]:
        """The scope and the type."""
        conditions = [within(entities, self.scope)]
        if self.entity_type is not None:
            conditions.append(entities.c.entity_type == self.entity_type)
        return conditions

    def conditions(self) -> list[sa.ColumnElement[bool]]:
        conditions = [*self.broad_conditions(), entities.c.status == "active"]
        if self.tool is not None:
            conditions.append(entities.c.tool == self.tool)
        if self.source is not None:
            conditions.append(entities.c.source == self.source)
        if self.since is not None:
            conditions.append(entities.c.timestamp >= self.since)
        if self.until is not None:
            conditions.append(entities.c.timestamp <= self.until)
        return conditions
