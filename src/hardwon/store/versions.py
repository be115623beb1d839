"""How people left a memory, each time that they changed it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from hardwon.model.entities import Status
from hardwon.model.fixes import Authored
from hardwon.model.notes import NoteText
from hardwon.model.procedures import ProcedureText
from hardwon.store.tables import records, versions

_STATED_IN = (
    sa.select(versions.c.entity_pk)
    .join(records, records.c.entity_pk == versions.c.record_pk)
    .where(records.c.run_pk == sa.bindparam("run_pk"))
)


@dataclass(frozen=True)
class StoredVersion:
    """It has the text of its memory's type, or none while that is as it was learned."""

    at: datetime
    status: Status
    authored: Authored | None = None
    note: NoteText | None = None
    procedure: ProcedureText | None = None
    record_pk: int | None = None
    """The record that stated it. Erasing that erases the version."""
    name: str | None = None
    """The one that a person gave a procedure in this version."""


def add(connection: sa.Connection, entity_pk: int, version: StoredVersion) -> None:
    connection.execute(versions.insert().values(entity_pk=entity_pk, **vars(version)))


def of(connection: sa.Connection, entity_pk: int) -> list[StoredVersion]:
    return [StoredVersion(*row) for row in connection.execute(_of(entity_pk).order_by(versions.c.pk))]


def changes_in(history: Sequence[StoredVersion]) -> list[StoredVersion]:
    """Without the records that only stated again what stood."""
    changes: list[StoredVersion] = []
    text = None
    for one in history:
        if not (one.record_pk and changes and (one.status, one.procedure) == (changes[-1].status, text)):
            changes.append(one)
        text = one.procedure or text
    return changes


def stated_in(connection: sa.Connection, run_pk: int) -> set[int]:
    """The memories that a run's records wrote."""
    return set(connection.scalars(_STATED_IN, {"run_pk": run_pk}))


def _of(entity_pk: int) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(*(versions.c[field.name] for field in fields(StoredVersion))).filter_by(entity_pk=entity_pk)
