"""What all entities have in common: an id, a place, a status and a text."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.fixes import Status
from hardwon.model.search import Entity
from hardwon.store.columns import among, within
from hardwon.store.tables import aliases, entities, records


@dataclass(frozen=True)
class StoredEntity:
    pk: int
    status: Status
    entity: Entity


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(8)}"


def find(connection: sa.Connection, tenant: str, id: str) -> StoredEntity | None:
    """By its own id, or by an alias."""
    aliased = sa.select(aliases.c.entity_pk).where(aliases.c.tenant == tenant, aliases.c.id == id)
    named = sa.select(entities.c.pk).where(entities.c.tenant == tenant, entities.c.id == id)
    found = sa.select(entities, records.c.ingest_id, records.c.position.label("source_position")).outerjoin(records)
    is_meant = entities.c.pk == sa.func.coalesce(named.correlate(None).scalar_subquery(), aliased.scalar_subquery())
    row = connection.execute(found.where(is_meant)).mappings().first()
    return StoredEntity(row["pk"], row["status"], Entity.model_validate(row)) if row else None


def add_alias(connection: sa.Connection, tenant: str, id: str, pk: int, digest: str | None = None) -> None:
    connection.execute(aliases.insert().values(tenant=tenant, id=id, entity_pk=pk, digest=digest))


def digest_written_as(connection: sa.Connection, tenant: str, id: str) -> str | None:
    """Of the write to which a caller gave this id."""
    digest: str | None = connection.scalar(
        sa.select(aliases.c.digest).where(aliases.c.tenant == tenant, aliases.c.id == id)
    )
    return digest


def existing(connection: sa.Connection, pks: Collection[int]) -> set[int]:
    return set(connection.scalars(sa.select(entities.c.pk).where(among(entities.c.pk, pks))))


def types(connection: sa.Connection, pks: Collection[int]) -> dict[int, str]:
    found = sa.select(entities.c.pk, entities.c.entity_type).where(among(entities.c.pk, pks)).order_by(entities.c.pk)
    return dict(connection.execute(found).all())


def by_tenant(connection: sa.Connection, pks: Collection[int]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for tenant, pk in connection.execute(sa.select(entities.c.tenant, entities.c.pk).where(among(entities.c.pk, pks))):
        found.setdefault(tenant, []).append(pk)
    return found


def delete(connection: sa.Connection, pks: Collection[int]) -> None:
    connection.execute(entities.delete().where(among(entities.c.pk, pks)))


def census(connection: sa.Connection, scope: Scope) -> list[tuple[str, str, int]]:
    """How many entities each project has of each type."""
    groups = entities.c.project, entities.c.entity_type
    counted = sa.select(*groups, sa.func.count()).where(within(entities, scope)).group_by(*groups)
    return [(project, entity_type, count) for project, entity_type, count in connection.execute(counted)]
