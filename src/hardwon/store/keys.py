"""API keys. Only a key's digest is kept, and a revoked key keeps its row."""

from datetime import datetime

import sqlalchemy as sa

from hardwon.model.access import Key
from hardwon.store.tables import keys

_IS_VALID = keys.c.revoked_at.is_(None)
_ANY = sa.select(keys.c.pk).limit(1)
_VALID_WITH_DIGEST = keys.select().where(keys.c.digest == sa.bindparam("digest"), _IS_VALID)


def add(connection: sa.Connection, key: Key, digest: str) -> None:
    connection.execute(keys.insert().values(digest=digest, **key.model_dump()))


def any_created(connection: sa.Connection) -> bool:
    return connection.scalar(_ANY) is not None


def valid_with_digest(connection: sa.Connection, digest: str) -> Key | None:
    row = connection.execute(_VALID_WITH_DIGEST, {"digest": digest}).mappings().first()
    return Key.model_validate(row) if row else None


def listed(connection: sa.Connection) -> list[Key]:
    return [Key.model_validate(row) for row in connection.execute(keys.select().order_by(keys.c.pk)).mappings()]


def revoke(connection: sa.Connection, key: Key, now: datetime) -> None:
    connection.execute(
        keys.update().filter_by(tenant=key.tenant, name=key.name).where(_IS_VALID).values(revoked_at=now)
    )


def move(connection: sa.Connection, tenant: str, old: str, new: str) -> list[str]:
    """Those for the old project are for the new one. Returns their names."""
    held = connection.execute(keys.select().filter_by(tenant=tenant).where(_IS_VALID).order_by(keys.c.pk)).all()
    moved = [key for key in held if old in (key.projects or ())]
    for key in moved:
        projects = list(dict.fromkeys(new if name == old else name for name in key.projects))
        connection.execute(keys.update().filter_by(pk=key.pk).values(projects=projects))
    return [key.name for key in moved]
