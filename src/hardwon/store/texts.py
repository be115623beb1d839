"""Every text that a tenant has stored, in whatever table, to be read and rewritten in place."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import sqlalchemy as sa

from hardwon.store import stale
from hardwon.store.columns import Packed, among
from hardwon.store.tables import deliveries, fixes, ingests, metadata, procedures, records, runs

# Other rows and callers find a row by these.
_IDENTIFIERS = {"id", "tenant", "project", "run_id", "ingest_id", "digest", "key", "part_of", "prompt", "workflow"}
_OF_NAMES = {"keys", "former_names", "redactions", "span_counts", "stale"}
_ROWS_AT_ONCE = 200


class Row(NamedTuple):
    key: tuple[Any, ...]
    texts: dict[str, str]
    """By column. A packed value is its JSON."""
    entity_pk: int | None


def tables() -> list[sa.Table]:
    """What is derived comes before what it is derived from."""
    return [table for table in reversed(metadata.sorted_tables) if table.name not in _OF_NAMES and _text_columns(table)]


def names_in(table: sa.Table) -> list[str]:
    """Its columns of texts, which are no identifiers."""
    return [] if table.name in _OF_NAMES else [column.name for column in _text_columns(table)]


def unique_sets(table: sa.Table) -> list[list[str]]:
    """The sets of columns in which no two rows may agree."""
    unique = (one for one in table.constraints if isinstance(one, sa.UniqueConstraint | sa.PrimaryKeyConstraint))
    return [constraint.columns.keys() for constraint in unique]


def page(connection: sa.Connection, table: sa.Table, tenant: str, after: Row | None) -> list[Row]:
    found = _select(table).where(_is_of(table, tenant)).order_by(*table.primary_key).limit(_ROWS_AT_ONCE)
    return _rows(connection, table, found.where(sa.tuple_(*table.primary_key) > after.key) if after else found)


def again(connection: sa.Connection, table: sa.Table, some: Collection[Row]) -> list[Row]:
    """The same rows as they are now."""
    return _rows(connection, table, _select(table).where(sa.tuple_(*table.primary_key).in_([row.key for row in some])))


def rewrite(connection: sa.Connection, table: sa.Table, tenant: str, row: Row, texts: Mapping[str, str]) -> None:
    """Its entity is noted for `release`, so an interruption loses no work."""
    is_meant = sa.tuple_(*table.primary_key) == row.key
    plain = {name: sa.type_coerce(text, sa.Text) for name, text in texts.items()}
    try:
        with connection.begin_nested():
            connection.execute(table.update().where(is_meant).values(plain))
    except sa.exc.IntegrityError:  # two rows differed only in their secrets
        apart = {
            name: sa.type_coerce(f"{text} {row.key[0]}", sa.Text)
            for name, text in texts.items()
            if _is_unique(table, name)
        }
        connection.execute(table.update().where(is_meant).values(plain | apart))
    if row.entity_pk is not None:
        stale.add(connection, "rewritten", tenant, [row.entity_pk])


def release(connection: sa.Connection, tenant: str) -> None:
    """Have what rests on the rewritten rows indexed and learned again. Any sooner, a worker would read old texts."""
    pks = stale.take(connection, "rewritten", tenant)
    stale.add(connection, "entity", tenant, pks)
    for memories in (fixes, procedures):
        connection.execute(memories.update().where(among(memories.c.entity_pk, pks)).values(learner_version=0))
    changed = sa.select(records.c.run_pk).where(among(records.c.entity_pk, pks))
    # The new revision tells every process that what it has read of the run is out of date.
    revised = {
        "revision": runs.c.revision + 1,
        "learned_revision": runs.c.learned_revision + 1,
        "versioned_revision": 0,
    }
    connection.execute(runs.update().where(runs.c.pk.in_(changed), runs.c.learned_revision > 0).values(revised))


def set_digests(connection: sa.Connection, digests: Mapping[int, str]) -> None:
    """Of records. That of a whole ingest cannot be taken again, so it is emptied."""
    for pk, digest in digests.items():
        connection.execute(records.update().filter_by(entity_pk=pk).values(digest=digest))
    senders = sa.select(deliveries.c.ingest_pk).where(among(deliveries.c.record_pk, digests))
    connection.execute(ingests.update().where(ingests.c.pk.in_(senders)).values(digest=""))


def digests(connection: sa.Connection, pks: Collection[int]) -> dict[int, str]:
    found = sa.select(records.c.entity_pk, records.c.digest).where(among(records.c.entity_pk, pks))
    return dict(connection.execute(found).all())


def _text_columns(table: sa.Table) -> list[sa.Column[Any]]:
    return [one for one in table.c if isinstance(one.type, sa.Text | Packed) and one.name not in _IDENTIFIERS]


def _is_unique(table: sa.Table, name: str) -> bool:
    return any(name in names for names in unique_sets(table))


def _is_of(table: sa.Table, tenant: str) -> sa.ColumnElement[bool]:
    if "tenant" in table.c:
        return table.c.tenant == tenant
    owner = min((one for one in table.foreign_keys if not one.parent.nullable), key=lambda one: one.parent.name)
    return sa.exists().where(owner.column == owner.parent, _is_of(owner.column.table, tenant))


def _select(table: sa.Table) -> sa.Select[Any]:
    entity = table.c.pk if table.name == "entities" else table.c.get("entity_pk", sa.null())
    texts = (sa.type_coerce(column, sa.Text).label(f"text_{column.name}") for column in _text_columns(table))
    return sa.select(entity.label("entity"), *table.primary_key, *texts)


def _rows(connection: sa.Connection, table: sa.Table, found: sa.Select[Any]) -> list[Row]:
    names, split = [column.name for column in _text_columns(table)], 1 + len(table.primary_key)
    return [
        Row(tuple(row[1:split]), {name: text for name, text in zip(names, row[split:], strict=True) if text}, row[0])
        for row in connection.execute(found)
    ]
