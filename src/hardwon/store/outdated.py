"""The runs that an older learner read, and the memories that it keyed."""

from collections.abc import Collection
from functools import cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from hardwon import learn
from hardwon.model.access import Scope
from hardwon.store.columns import among, among_pks, within
from hardwon.store.tables import fixes, is_overtaken, occurrences, procedures, records, runs, tasks

_MEMORIES = fixes, procedures
_TAUGHT = occurrences.c.fix_pk, tasks.c.procedure_pk
_VERSION = sa.bindparam("version", callable_=lambda: learn.VERSION, type_=sa.Integer)
# A run that has yet to be learned at all is left to its job.
_IS_OLDER = (runs.c.learner_version < _VERSION) & (runs.c.learned_revision > 0)
_IS_OVERTAKEN = sa.and_(is_overtaken, runs.c.learner_version + 0 == _VERSION)  # the sum keeps it to its own index
IS_OUTDATED = _IS_OLDER | _IS_OVERTAKEN
"""Of a run."""


class OutdatedRun(NamedTuple):
    pk: int
    records: int


def any_left(connection: sa.Connection) -> bool:
    return bool(connection.scalar(_any_left()))


def first_run(connection: sa.Connection, most_records: int | None) -> OutdatedRun | None:
    size = sa.select(sa.func.count()).where(records.c.run_pk == runs.c.pk).scalar_subquery()
    found = sa.select(runs.c.pk, size).order_by(runs.c.learner_version, runs.c.pk).limit(1)
    found = found if most_records is None else found.where(size <= most_records)
    row = connection.execute(found.where(_IS_OLDER)).first() or connection.execute(found.where(_IS_OVERTAKEN)).first()
    return OutdatedRun(*row) if row else None


def count_runs(connection: sa.Connection, scope: Scope | None) -> int:
    counted = sa.select(sa.func.count()).where(IS_OUTDATED)
    return connection.execute(counted.where(within(runs, scope)) if scope else counted).scalar_one()


def memories(connection: sa.Connection, limit: int) -> list[int]:
    found = sa.union_all(
        *(sa.select(table.c.entity_pk).where(table.c.learner_version < _VERSION) for table in _MEMORIES)
    )
    return list(connection.scalars(found.limit(limit)))


def mark_renewed(connection: sa.Connection, pks: Collection[int]) -> set[int]:
    """Returns those that no other process has renewed meanwhile."""
    renewed: set[int] = set()
    for table in _MEMORIES:
        due = table.update().where(among(table.c.entity_pk, pks), table.c.learner_version < learn.VERSION)
        renewed.update(connection.scalars(due.values(learner_version=learn.VERSION).returning(table.c.entity_pk)))
    return renewed


def taught_of_old(connection: sa.Connection, pks: Collection[int]) -> set[int]:
    """Those of these memories that rest on a run which has yet to be learned again."""
    return set(connection.scalars(_taught(is_outdated=True), {"pks": list(pks)})) if pks else set()


def is_taught_anew(connection: sa.Connection, pk: int) -> bool:
    """This learner has found the memory in some run."""
    return connection.scalar(_taught(is_outdated=False), {"pks": [pk]}) is not None


@cache
def _any_left() -> sa.Executable:
    conditions = _IS_OLDER, _IS_OVERTAKEN, *(table.c.learner_version < _VERSION for table in _MEMORIES)
    return sa.select(sa.or_(*(sa.exists().where(condition) for condition in conditions)))


@cache
def _taught(*, is_outdated: bool) -> sa.CompoundSelect[Any]:
    of_run = IS_OUTDATED if is_outdated else ~IS_OUTDATED
    return sa.union(*(sa.select(memory).join(runs).where(among_pks(memory), of_run) for memory in _TAUGHT))
