"""What agents say that they were told, while the turn has yet to arrive."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.lessons import NewLesson
from hardwon.store.columns import among, within
from hardwon.store.tables import claims


@dataclass(frozen=True)
class StoredClaim:
    pk: int
    is_trusted: bool
    claim: NewLesson


def add(
    connection: sa.Connection, tenant: str, project: str, claim: NewLesson, at: datetime, *, is_trusted: bool
) -> None:
    connection.execute(
        claims.insert(), {"tenant": tenant, "project": project, "at": at, "is_trusted": is_trusted, "claim": claim}
    )


def waiting(connection: sa.Connection, scope: Scope) -> list[StoredClaim]:
    found = sa.select(*claims.c["pk", "is_trusted", "claim"]).where(within(claims, scope)).order_by(claims.c.pk)
    return [StoredClaim(*row) for row in connection.execute(found)]


def take(connection: sa.Connection, pks: Collection[int]) -> set[int]:
    """Returns those that nobody has taken meanwhile."""
    return set(connection.scalars(claims.delete().where(among(claims.c.pk, pks)).returning(claims.c.pk)))


def drop_older(connection: sa.Connection, scope: Scope, moment: datetime) -> None:
    connection.execute(claims.delete().where(within(claims, scope), claims.c.at < moment))
