"""What a memory rests on, what it is related to, and what it replaces."""

from collections.abc import Collection
from typing import Literal, get_args

import sqlalchemy as sa

from hardwon.store.columns import among_pks
from hardwon.store.tables import entities, links

Kind = Literal["evidence", "related", "supersedes", "disputed"]
"""A lesson has `disputed` a record in which, a person says, it was not said again."""

_ENDS = sa.select(entities.c.pk, entities.c.id).where(links.c.kind == sa.bindparam("kind")).order_by(entities.c.pk)
_TARGETS = _ENDS.where(entities.c.pk == links.c.target_pk, links.c.entity_pk == sa.bindparam("pk"))
_SOURCES = _ENDS.where(entities.c.pk == links.c.entity_pk, among_pks(links.c.target_pk))


def add(connection: sa.Connection, pk: int, kind: Kind, targets: Collection[int]) -> None:
    if new := sorted(set(targets) - targets_of(connection, pk, kind).keys() - {pk}):
        connection.execute(links.insert().values(entity_pk=pk, kind=kind), [{"target_pk": one} for one in new])


def remove(connection: sa.Connection, pk: int, kind: Kind, target: int) -> None:
    connection.execute(links.delete().filter_by(entity_pk=pk, kind=kind, target_pk=target))


def targets_of(connection: sa.Connection, pk: int, kind: Kind) -> dict[int, str]:
    """Their ids, by key."""
    return dict(connection.execute(_TARGETS, {"pk": pk, "kind": kind}).all())


def sources_of(connection: sa.Connection, pks: Collection[int], kind: Kind) -> dict[int, str]:
    return dict(connection.execute(_SOURCES, {"pks": list(pks), "kind": kind}).all())


def related(connection: sa.Connection, pk: int) -> dict[int, str]:
    return targets_of(connection, pk, "related") | sources_of(connection, [pk], "related")


def any_of(connection: sa.Connection, pk: int) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where((links.c.entity_pk == pk) | (links.c.target_pk == pk)))))


def copy(connection: sa.Connection, pk: int, heir: int) -> None:
    for kind in get_args(Kind):
        add(connection, heir, kind, targets_of(connection, pk, kind))
        for source in sources_of(connection, [pk], kind):
            add(connection, source, kind, [heir])
