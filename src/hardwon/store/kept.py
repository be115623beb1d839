"""Evidence that the learner no longer finds, kept for the memories that people have had a hand in."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.model.fixes import Origin
from hardwon.model.occurrences import Occurrence
from hardwon.model.procedures import ProcedureText
from hardwon.model.tasks import Task
from hardwon.store.columns import among, among_pks
from hardwon.store.tables import kept

_OF = kept.select().filter_by(entity_pk=sa.bindparam("entity_pk")).order_by(kept.c.pk)
_REMOVE = kept.delete().where(among_pks(kept.c.entity_pk))


@dataclass(frozen=True)
class Kept:
    """An occurrence of a fix, or a task of a procedure."""

    origin: Origin
    occurrence: Occurrence | None = None
    task: Task | None = None
    text: ProcedureText | None = None
    """The procedure as people saw it, which was made from all of its tasks."""


def replace(connection: sa.Connection, entity_pk: int, found: Sequence[Kept]) -> None:
    remove(connection, [entity_pk])
    connection.execute(
        kept.insert(), [{"entity_pk": entity_pk, "run_pk": one.origin.run, **vars(one)} for one in found]
    )


def of(connection: sa.Connection, entity_pk: int) -> list[Kept]:
    rows = connection.execute(_OF, {"entity_pk": entity_pk})
    return [Kept(row.origin.of_run(row.run_pk), row.occurrence, row.task, row.text) for row in rows]


def remove(connection: sa.Connection, entity_pks: Collection[int]) -> None:
    if entity_pks:
        connection.execute(_REMOVE, {"pks": list(entity_pks)})


def erase_run(connection: sa.Connection, run_pk: int) -> set[int]:
    """With every text that the run had a part in. Returns the memories that must be settled."""
    pks = set(connection.scalars(kept.delete().filter_by(run_pk=run_pk).returning(kept.c.entity_pk)))
    connection.execute(kept.update().where(among(kept.c.entity_pk, pks)).values(text=None))
    return pks
