"""The entities that must be indexed again and the runs that must be learned again. Any process may work on them."""

from collections.abc import Collection
from typing import Literal

import sqlalchemy as sa

from hardwon.store.columns import among
from hardwon.store.tables import entities, runs, stale

Kind = Literal["entity", "run", "rewritten"]


def add_all(connection: sa.Connection, kind: Kind, after_pk: int = 0) -> None:
    table = entities if kind == "entity" else runs
    connection.execute(stale.delete().where(stale.c.kind == kind, stale.c.target_pk > after_pk))
    targets = sa.select(sa.literal(kind), table.c.pk, table.c.tenant).where(table.c.pk > after_pk)
    connection.execute(stale.insert().from_select(["kind", "target_pk", "tenant"], targets))


def add(connection: sa.Connection, kind: Kind, tenant: str, pks: Collection[int]) -> None:
    remove(connection, kind, pks)
    if pks:
        connection.execute(stale.insert(), [{"kind": kind, "target_pk": pk, "tenant": tenant} for pk in pks])


def take(connection: sa.Connection, kind: Kind, tenant: str) -> list[int]:
    return list(connection.scalars(stale.delete().filter_by(kind=kind, tenant=tenant).returning(stale.c.target_pk)))


def first(connection: sa.Connection, kind: Kind, limit: int) -> tuple[str, list[int]]:
    """Some of one tenant's."""
    found = sa.select(stale.c.tenant, stale.c.target_pk).filter_by(kind=kind).order_by(stale.c.target_pk).limit(limit)
    rows = connection.execute(found).all()
    return rows[0].tenant if rows else "", [pk for tenant, pk in rows if tenant == rows[0].tenant]


def remove(connection: sa.Connection, kind: Kind, pks: Collection[int]) -> None:
    connection.execute(stale.delete().where(stale.c.kind == kind, among(stale.c.target_pk, pks)))


def count(connection: sa.Connection) -> int:
    return connection.execute(sa.select(sa.func.count()).where(stale.c.kind != "rewritten")).scalar_one()
