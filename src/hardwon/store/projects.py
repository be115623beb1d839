"""A project is a name that rows carry. It exists while any does."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Self

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import within
from hardwon.store.tables import account_commits, accounts, docs, entities, metadata, runs, threads

_HOLDERS = [table for table in reversed(metadata.sorted_tables) if "project" in table.c]


@dataclass(frozen=True)
class Move:
    tenant: str
    old: str
    new: str

    @property
    def old_scope(self) -> Scope:
        return Scope(self.tenant, (self.old,))

    @property
    def new_scope(self) -> Scope:
        return Scope(self.tenant, (self.new,))

    @property
    def reversed(self) -> Self:
        return type(self)(self.tenant, self.new, self.old)


def exists(connection: sa.Connection, scope: Scope) -> bool:
    return any(connection.scalar(sa.select(sa.exists().where(within(table, scope)))) for table in _HOLDERS)


def entity_pks(connection: sa.Connection, scope: Scope, types: Collection[str] = ()) -> list[int]:
    of_types = [entities.c.entity_type.in_(types)] if types else []
    return list(connection.scalars(sa.select(entities.c.pk).where(within(entities, scope), *of_types)))


def count_runs(connection: sa.Connection, scope: Scope) -> dict[str, int]:
    counted = sa.select(runs.c.project, sa.func.count()).where(within(runs, scope)).group_by(runs.c.project)
    return dict(connection.execute(counted).all())


def newest(connection: sa.Connection, scope: Scope) -> dict[str, datetime]:
    found = sa.select(entities.c.project, sa.func.max(entities.c.timestamp)).where(within(entities, scope))
    return dict(connection.execute(found.group_by(entities.c.project)).all())


def threads_of(connection: sa.Connection, scope: Scope) -> list[str]:
    found = sa.select(entities.c.part_of).where(within(entities, scope), entities.c.entity_type == "message")
    return list(connection.scalars(found.distinct()))


def commits_of_runs(connection: sa.Connection, scope: Scope) -> list[str]:
    found = sa.select(account_commits.c.commit).join_from(account_commits, accounts).distinct()
    return list(connection.scalars(found.where(within(account_commits, scope), accounts.c.run_pk.is_not(None))))


def move(connection: sa.Connection, move: Move) -> None:
    """No row may have a twin in the new project."""
    for table in _HOLDERS:
        connection.execute(table.update().where(within(table, move.old_scope)).values(project=move.new))


def move_whole(connection: sa.Connection, tenant: str, old: str, new: str) -> None:
    """Give a doc or a thread another id."""
    for column in (docs.c.id, threads.c.id, entities.c.part_of):
        connection.execute(column.table.update().filter_by(tenant=tenant).where(column == old).values({column: new}))


def delete(connection: sa.Connection, scope: Scope) -> None:
    """The other tables' rows belong to these, and go with them."""
    for table in _HOLDERS:
        connection.execute(table.delete().where(within(table, scope)))
