"""The files of reference docs. Their sections are entities, each a part of its file's `id`."""

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.docs import StoredDoc
from hardwon.store.columns import within
from hardwon.store.tables import docs


def digest_of(connection: sa.Connection, tenant: str, id: str) -> str | None:
    digest: str | None = connection.scalar(sa.select(docs.c.digest).filter_by(tenant=tenant, id=id))
    return digest


def add(connection: sa.Connection, tenant: str, id: str, doc: StoredDoc, digest: str) -> None:
    connection.execute(docs.insert(), {"tenant": tenant, "id": id, "digest": digest, **dict(doc)})


def remove(connection: sa.Connection, tenant: str, id: str) -> None:
    connection.execute(docs.delete().filter_by(tenant=tenant, id=id))


def listed(connection: sa.Connection, scope: Scope, source: str | None, offset: int, limit: int) -> list[StoredDoc]:
    found = docs.select().where(within(docs, scope))
    if source is not None:
        found = found.filter_by(source=source)
    rows = connection.execute(found.order_by(docs.c.id).offset(offset).limit(limit)).mappings()
    return [StoredDoc.model_validate(row) for row in rows]


def places(connection: sa.Connection, scope: Scope) -> list[tuple[str, str, str]]:
    """Each one's id, source and path."""
    return [
        tuple(row) for row in connection.execute(sa.select(*docs.c["id", "source", "path"]).where(within(docs, scope)))
    ]
