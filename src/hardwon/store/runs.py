"""Runs. A run's revision rises whenever its records change, and tells whether it must be learned again."""

from dataclasses import dataclass

import sqlalchemy as sa

from hardwon import learn
from hardwon.model.access import Scope
from hardwon.store.columns import within
from hardwon.store.tables import ingests, runs

_IS_MEANT = runs.c.pk == sa.bindparam("run")
_ADD = runs.insert().returning(runs)
_GET = runs.select().where(_IS_MEANT)
_REVISE = runs.update().where(_IS_MEANT).values(revision=runs.c.revision + 1).returning(runs)
_CHANGE = runs.update().where(_IS_MEANT)


@dataclass(frozen=True)
class Run:
    pk: int
    tenant: str
    project: str
    run_id: str | None
    revision: int
    learned_revision: int
    learner_version: int
    versioned_revision: int

    @property
    def is_outdated(self) -> bool:
        """An older learner was the last to have it."""
        read_by = self.learner_version, self.versioned_revision
        return self.learned_revision > 0 and read_by < (learn.VERSION, self.learned_revision)

    def needs_reading(self, revision: int) -> bool:
        return revision > self.learned_revision or (revision == self.learned_revision and self.is_outdated)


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


def mark_learned(connection: sa.Connection, run: Run) -> None:
    read_by = {"learner_version": learn.VERSION, "versioned_revision": run.revision}
    connection.execute(_CHANGE, {"run": run.pk, "learned_revision": run.revision, **read_by})


def leave_to_newer_learner(connection: sa.Connection, run: Run) -> None:
    connection.execute(_CHANGE, {"run": run.pk, "learned_revision": run.revision})


def delete_if_empty(connection: sa.Connection, pk: int) -> None:
    connection.execute(runs.delete().where(runs.c.pk == pk, ~sa.exists().where(ingests.c.run_pk == pk)))


def count(connection: sa.Connection, scope: Scope) -> int:
    return connection.execute(sa.select(sa.func.count()).where(within(runs, scope))).scalar_one()
