"""How people left a memory, each time that they changed it."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from hardwon.model.fixes import Authored, Status
from hardwon.store.tables import versions


@dataclass(frozen=True)
class StoredVersion:
    at: datetime
    status: Status
    authored: Authored


def add(connection: sa.Connection, entity_pk: int, version: StoredVersion) -> None:
    connection.execute(versions.insert().values(entity_pk=entity_pk, **vars(version)))


def of(connection: sa.Connection, entity_pk: int) -> list[StoredVersion]:
    found = sa.select(*versions.c["at", "status", "authored"]).filter_by(entity_pk=entity_pk).order_by(versions.c.pk)
    return [StoredVersion(*row) for row in connection.execute(found)]
