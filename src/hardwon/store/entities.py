"""What all entities have in common: an id, a place, a status and a text."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar, get_args

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.entities import Details, Entity, EntityType
from hardwon.store.columns import among, among_pks, within
from hardwon.store.tables import aliases, entities, records

E = TypeVar("E", bound=Entity)

_TYPES = get_args(EntityType)
_OWN_FIELDS = frozenset(entities.c.keys()) & Entity.model_fields.keys()
_WHOLE = sa.select(entities, records.c.ingest_id, records.c.position.label("source_position")).outerjoin(records)
_ADD = entities.insert().returning(entities.c.pk)
_SAVE = entities.update().where(entities.c.pk == sa.bindparam("meant"))
_GET = _WHOLE.where(among_pks(entities.c.pk))
_WITH_KEY = _WHOLE.where(*(entities.c[name] == sa.bindparam(name) for name in ("tenant", "project", "key")))
_TYPE_OF_EACH = sa.select(*entities.c["pk", "entity_type"]).where(among_pks(entities.c.pk)).order_by(entities.c.pk)


@dataclass(frozen=True)
class StoredEntity:
    pk: int
    tenant: str
    entity: Entity
    key: str | None
    part_of: str | None


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(8)}"


def add(
    connection: sa.Connection, tenant: str, entity: Entity, key: str | None = None, part_of: str | None = None
) -> int:
    """`key` finds it again within its project, and `part_of` together with its siblings."""
    row = {"tenant": tenant, "key": key, "part_of": part_of, **_row(entity)}
    return int(connection.execute(_ADD, row).scalar_one())


def save(connection: sa.Connection, pk: int, entity: Entity, **filing: str) -> None:
    connection.execute(_SAVE, {"meant": pk, **_row(entity), **filing})


def flag(connection: sa.Connection, pks: Collection[int], reason: str | None) -> None:
    connection.execute(entities.update().where(among(entities.c.pk, pks)).values(needs_review=reason))


def find(connection: sa.Connection, tenant: str, id: str) -> StoredEntity | None:
    """By its own id, or by an alias."""
    aliased = sa.select(aliases.c.entity_pk).where(aliases.c.tenant == tenant, aliases.c.id == id)
    named = sa.select(entities.c.pk).where(entities.c.tenant == tenant, entities.c.id == id)
    is_meant = entities.c.pk == sa.func.coalesce(named.correlate(None).scalar_subquery(), aliased.scalar_subquery())
    return next(iter(_read(connection, _WHOLE.where(is_meant))), None)


def get(connection: sa.Connection, pks: Collection[int]) -> dict[int, StoredEntity]:
    return {one.pk: one for one in _read(connection, _GET, pks=list(pks))} if pks else {}


def with_key(connection: sa.Connection, tenant: str, project: str, key: str) -> StoredEntity | None:
    return next(iter(_read(connection, _WITH_KEY, tenant=tenant, project=project, key=key)), None)


def parts_of(connection: sa.Connection, tenant: str, whole: str) -> list[StoredEntity]:
    return _read(connection, _WHOLE.where(entities.c.tenant == tenant, entities.c.part_of == whole))


def types_held(connection: sa.Connection, scope: Scope) -> set[str]:
    """Those of which something is active."""
    return {kind for kind, is_held in connection.execute(_types_held(scope)).one()._mapping.items() if is_held}


@lru_cache(maxsize=256)
def _types_held(scope: Scope) -> sa.Executable:
    active = sa.exists().where(within(entities, scope), entities.c.status == "active")
    is_held = (active.where(entities.c.entity_type == kind) for kind in _TYPES)
    return sa.select(*(held.label(kind) for held, kind in zip(is_held, _TYPES, strict=True)))


def add_alias(connection: sa.Connection, tenant: str, id: str, pk: int, digest: str | None = None) -> None:
    connection.execute(aliases.insert().values(tenant=tenant, id=id, entity_pk=pk, digest=digest))


def digest_written_as(connection: sa.Connection, tenant: str, id: str) -> str | None:
    """Of the write to which a caller gave this id."""
    digest: str | None = connection.scalar(
        sa.select(aliases.c.digest).where(aliases.c.tenant == tenant, aliases.c.id == id)
    )
    return digest


def types(connection: sa.Connection, pks: Collection[int]) -> dict[int, str]:
    """Of those that still exist."""
    return dict(connection.execute(_TYPE_OF_EACH, {"pks": list(pks)}).all())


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


def from_row(shape: type[E], row: sa.RowMapping, **others: Any) -> E:
    return shape.model_validate({**row, **dict(row["details"] or ()), **others})


def _row(entity: Entity) -> dict[str, Any]:
    details = Details.model_construct(**{name: getattr(entity, name) for name in Details.model_fields})
    return {name: getattr(entity, name) for name in _OWN_FIELDS} | {"details": details}


def _read(connection: sa.Connection, found: sa.Executable, **values: object) -> list[StoredEntity]:
    rows = connection.execute(found, values).mappings()
    read = [StoredEntity(row["pk"], row["tenant"], from_row(Entity, row), row["key"], row["part_of"]) for row in rows]
    return sorted(read, key=lambda one: (one.entity.timestamp, one.pk))
