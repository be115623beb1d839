"""The conclusions that a distiller reads for pitfalls, and its way through them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.pitfalls import Diagnosis
from hardwon.store.columns import among, within
from hardwon.store.runs import Run
from hardwon.store.tables import accounts, diagnoses, entities

_WHOLE = sa.select(*diagnoses.c["pk", "run_pk", "project", "length", "batch", "note_pk", "diagnosis"])
_UNREAD = _WHOLE.where(~diagnoses.c.is_read).order_by(diagnoses.c.pk)


@dataclass(frozen=True)
class NewDiagnosis:
    key: str
    """Of its task's account."""
    digest: str
    length: int
    diagnosis: Diagnosis


@dataclass(frozen=True)
class StoredDiagnosis:
    pk: int
    run_pk: int
    project: str
    length: int
    batch: str | None
    note_pk: int | None
    diagnosis: Diagnosis


def add(connection: sa.Connection, run: Run, new: Sequence[NewDiagnosis]) -> None:
    """Not a fork's copy of one, nor one whose work was erased."""
    place = {"tenant": run.tenant, "project": run.project}
    for one in new:
        is_held = sa.select(diagnoses.c.pk).filter_by(**place, digest=one.digest).exists()
        is_erased = sa.select(accounts.c.pk).filter_by(**place, key=one.key, work_pk=None).exists()
        if not connection.scalar(sa.select(is_held | is_erased)):
            connection.execute(diagnoses.insert(), {**vars(one), **place, "run_pk": run.pk, "is_read": False})


def of_run(connection: sa.Connection, run_pk: int) -> list[StoredDiagnosis]:
    return _read(connection, _WHOLE.where(diagnoses.c.run_pk == run_pk))


def unread(connection: sa.Connection, scope: Scope) -> list[StoredDiagnosis]:
    return _read(connection, _UNREAD.where(within(diagnoses, scope)))


def free(
    connection: sa.Connection, scope: Scope, reader: str, passed_over: Collection[str], now: datetime, limit: int
) -> list[StoredDiagnosis]:
    """The oldest unread ones that no other reader holds."""
    is_free = (diagnoses.c.reader == reader) | (diagnoses.c.leased_until < now)
    is_open = diagnoses.c.batch.is_(None) | (is_free & diagnoses.c.batch.not_in(passed_over))
    return _read(connection, _UNREAD.where(within(diagnoses, scope), is_open).limit(limit))


def of_batch(connection: sa.Connection, scope: Scope, batch: str) -> list[StoredDiagnosis]:
    return _read(connection, _UNREAD.where(within(diagnoses, scope), diagnoses.c.batch == batch))


def lease(connection: sa.Connection, pks: Collection[int], batch: str, reader: str, until: datetime) -> None:
    held = diagnoses.update().where(among(diagnoses.c.pk, pks))
    connection.execute(held.values(batch=batch, reader=reader, leased_until=until))


def mark_read(connection: sa.Connection, one: StoredDiagnosis, note_pk: int | None) -> None:
    places = Diagnosis(at=one.diagnosis.at, position=one.diagnosis.position, evidence=one.diagnosis.evidence)
    done = {"is_read": True, "batch": None, "reader": None, "leased_until": None}
    connection.execute(diagnoses.update().filter_by(pk=one.pk).values(**done, note_pk=note_pk, diagnosis=places))


def pitfalls(connection: sa.Connection, scope: Scope, limit: int) -> list[str]:
    """The titles of the latest, also of those that were dismissed."""
    found = sa.select(entities.c.title).join_from(diagnoses, entities, entities.c.pk == diagnoses.c.note_pk)
    return list(connection.scalars(found.where(within(diagnoses, scope)).order_by(diagnoses.c.pk.desc()).limit(limit)))


def delete(connection: sa.Connection, pks: Collection[int]) -> None:
    connection.execute(diagnoses.delete().where(among(diagnoses.c.pk, pks)))


def drop_unread_of(connection: sa.Connection, work_pk: int) -> None:
    told = sa.select(accounts.c.run_pk, accounts.c.key).filter_by(work_pk=work_pk)
    for run_pk, key in connection.execute(told).all():
        connection.execute(diagnoses.delete().filter_by(run_pk=run_pk, key=key, is_read=False))


def _read(connection: sa.Connection, found: sa.Executable) -> list[StoredDiagnosis]:
    return [StoredDiagnosis(*row) for row in connection.execute(found)]
