"""Each time that a run did the task of a procedure, well or not."""

from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.model.fixes import Origin, Trial
from hardwon.model.tasks import Task
from hardwon.store.outdated import IS_OUTDATED
from hardwon.store.runs import Run
from hardwon.store.tables import erased_tasks, occurrences, runs, tasks

_IS_OF_RUN = tasks.c.run_pk == sa.bindparam("run_pk")
_IS_SINCE = tasks.c.started_at >= sa.bindparam("since")
_OF_RUN = tasks.select().where(_IS_OF_RUN, _IS_SINCE).order_by(tasks.c.started_at)
_REMOVE = tasks.delete().where(_IS_OF_RUN, _IS_SINCE).returning(tasks)
_TAUGHT = sa.select(tasks.c.procedure_pk).where(_IS_OF_RUN, tasks.c.succeeded)
_ERASED = sa.select(erased_tasks.c.started_at).filter_by(run_pk=sa.bindparam("run_pk"))


@dataclass(frozen=True)
class StoredTask:
    procedure_pk: int
    origin: Origin
    task: Task


def add(connection: sa.Connection, run: Run, stored: StoredTask) -> None:
    told = stored.task.model_dump(include={"anchor", "succeeded", "started_at", "at"})
    connection.execute(
        tasks.insert(), {"run_pk": run.pk, "tenant": run.tenant, "project": run.project, **told, **vars(stored)}
    )


def remove_of_run(connection: sa.Connection, run_pk: int, since: int) -> list[StoredTask]:
    return _read(connection, _REMOVE, run_pk=run_pk, since=since)


def of_run(connection: sa.Connection, run_pk: int, since: int = 0) -> list[StoredTask]:
    return _read(connection, _OF_RUN, run_pk=run_pk, since=since)


def procedures_at(connection: sa.Connection, run: Run, anchor: str, limit: int) -> list[int]:
    """Those that a task with this anchor may belong to, the most used first."""
    found = sa.select(tasks.c.procedure_pk).filter_by(tenant=run.tenant, project=run.project, anchor=anchor)
    order = sa.func.count().desc(), tasks.c.procedure_pk.desc()
    return list(connection.scalars(found.group_by(tasks.c.procedure_pk).order_by(*order).limit(limit)))


def latest_successes(connection: sa.Connection, procedure_pk: int, limit: int) -> list[StoredTask]:
    found = tasks.select().filter_by(procedure_pk=procedure_pk, succeeded=True)
    return _read(connection, found.order_by(tasks.c.at.desc(), tasks.c.run_pk.desc()).limit(limit))


def successes_read_anew(connection: sa.Connection, procedure_pk: int, limit: int) -> list[StoredTask]:
    """The latest, without those that an older learner read."""
    found = tasks.select().filter_by(procedure_pk=procedure_pk, succeeded=True).join(runs).where(~IS_OUTDATED)
    return _read(connection, found.order_by(tasks.c.at.desc(), tasks.c.run_pk.desc()).limit(limit))


def trials(connection: sa.Connection, procedure_pk: int) -> dict[int, Trial]:
    """By run: a success if it ever worked there."""
    worked = sa.func.max(sa.case((tasks.c.succeeded, 1), else_=0))
    found = sa.select(tasks.c.run_pk, worked, sa.func.max(tasks.c.at)).where(tasks.c.procedure_pk == procedure_pk)
    rows = connection.execute(found.group_by(tasks.c.run_pk))
    return {run_pk: Trial(success=success, at=at) for run_pk, success, at in rows}


def origins(connection: sa.Connection, procedure_pk: int) -> list[Origin]:
    found = sa.select(tasks.c.run_pk, tasks.c.origin).filter_by(procedure_pk=procedure_pk)
    return [origin.of_run(run_pk) for run_pk, origin in connection.execute(found)]


def latest(connection: sa.Connection, procedure_pk: int, limit: int) -> list[StoredTask]:
    found = tasks.select().filter_by(procedure_pk=procedure_pk)
    return _read(connection, found.order_by(tasks.c.at.desc(), tasks.c.pk.desc()).limit(limit))


def any_may_grow(connection: sa.Connection, procedure_pk: int) -> bool:
    found = sa.select(runs.c.pk).join(tasks).where(tasks.c.procedure_pk == procedure_pk, runs.c.run_id.is_not(None))
    return connection.scalar(found.limit(1)) is not None


def taught(connection: sa.Connection, run_pk: int) -> set[int]:
    return set(connection.scalars(_TAUGHT, {"run_pk": run_pk}))


def taught_beside(connection: sa.Connection, fix_pk: int) -> list[int]:
    """The procedures that the runs of a fix taught."""
    of_fix = sa.select(occurrences.c.run_pk).filter_by(fix_pk=fix_pk)
    found = sa.select(tasks.c.procedure_pk).where(tasks.c.run_pk.in_(of_fix), tasks.c.succeeded)
    return sorted(connection.scalars(found.distinct()))


def mark_erased(connection: sa.Connection, procedure_pk: int) -> None:
    places = sa.select(tasks.c.run_pk, tasks.c.started_at).filter_by(procedure_pk=procedure_pk).distinct()
    connection.execute(erased_tasks.insert().from_select(["run_pk", "started_at"], places))


def erased_positions(connection: sa.Connection, run_pk: int) -> set[int]:
    return set(connection.scalars(_ERASED, {"run_pk": run_pk}))


def _read(connection: sa.Connection, found: sa.Executable, **values: int) -> list[StoredTask]:
    rows = connection.execute(found, values)
    return [StoredTask(row.procedure_pk, row.origin.of_run(row.run_pk), row.task) for row in rows]
