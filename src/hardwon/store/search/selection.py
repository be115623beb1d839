"""The entities that a search may return."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from hardwon.model.access import Scope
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
        conditions = [entities.c.tenant == self.scope.tenant]
        if self.scope.projects is not None:
            conditions.append(entities.c.project.in_(self.scope.projects))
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


def among(column: sa.ColumnElement[Any], pks: Iterable[int]) -> sa.ColumnElement[bool]:
    """`IN` for any number of keys: SQLite limits how many parameters a statement has."""
    listed = sa.func.json_each(json.dumps(list(pks))).table_valued("value")
    return column.in_(sa.select(listed.c.value))
