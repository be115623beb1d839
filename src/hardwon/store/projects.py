"""A project is a name that rows carry. It exists while any does."""

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import within
from hardwon.store.tables import entities, metadata

_HOLDERS = [table for table in reversed(metadata.sorted_tables) if "project" in table.c]


def exists(connection: sa.Connection, scope: Scope) -> bool:
    return any(connection.scalar(sa.select(sa.exists().where(within(table, scope)))) for table in _HOLDERS)


def entity_pks(connection: sa.Connection, scope: Scope) -> list[int]:
    return list(connection.scalars(sa.select(entities.c.pk).where(within(entities, scope))))


def delete(connection: sa.Connection, scope: Scope) -> None:
    """The other tables' rows belong to these, and go with them."""
    for table in _HOLDERS:
        connection.execute(table.delete().where(within(table, scope)))
