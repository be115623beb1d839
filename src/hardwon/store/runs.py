"""Runs. A run's revision rises whenever its records change, and tells whether it must be learned again."""

from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import within
from hardwon.store.tables import ingests, runs

_IS_MEANT = runs.c.pk == sa.bindparam("run")
_ADD = runs.insert().returning(runs)
_GET = runs.select().where(_IS_MEANT)
_REVISE = runs.update().where(_IS_MEANT).values(revision=runs.c.revision + 1).returning(runs)
_MARK_LEARNED = runs.update().where(_IS_MEANT, runs.c.learned_revision < sa.bindparam("read"))


@dataclass(frozen=True)
class Run:
    pk: int
    tenant: str
    project: str
    run_id: str | None
    revision: int
    learned_revision: int


def find_or_add(connection: sa.Connection, tenant: str, project: str, run_id: str | None) -> Run:
    name = {"tenant": tenant, "project": project, "run_id": run_id}
    row = connection.execute(runs.select().filter_by(**name)).first() if run_id else None
    row = row or connection.execute(_ADD, {**name, "revision": 0, "learned_revision": 0}).one()
    return Run(*row)


def get(connection: sa.Connection, pk: int) -> Run | None:
    row = connection.execute(_GET, {"run": pk}).first()
    return Run(*row) if row else None


def revise(connection: sa.Connection, pk: int) -> Run:
    return Run(**connection.execute(_REVISE, {"run": pk}).one()._asdict())


def revise_all(connection: sa.Connection) -> None:
    connection.execute(runs.update().values(revision=runs.c.revision + 1))


def mark_learned(connection: sa.Connection, run: Run) -> bool:
    """False if the run is gone, or this revision or a later one has been learned meanwhile."""
    learned = {"run": run.pk, "read": run.revision, "learned_revision": run.revision}
    return bool(connection.execute(_MARK_LEARNED, learned).rowcount)


def delete_if_empty(connection: sa.Connection, pk: int) -> None:
    connection.execute(runs.delete().where(runs.c.pk == pk, ~sa.exists().where(ingests.c.run_pk == pk)))


def count(connection: sa.Connection, scope: Scope) -> int:
    return connection.execute(sa.select(sa.func.count()).where(within(runs, scope))).scalar_one()
