"""File a run's tasks under procedures, so that ids, edits and outcomes outlive learning the run again."""

from collections.abc import Sequence

import sqlalchemy as sa

from hardwon.learn.skills import likeness
from hardwon.learn.workflows import is_workflow
from hardwon.model.access import Scope
from hardwon.model.fixes import Origin
from hardwon.model.tasks import Task
from hardwon.service.procedures.names import add_procedure
from hardwon.store import entities, links, outcomes, procedures, tasks, versions
from hardwon.store.runs import Run

_RIVALS = 30
_MEMBERS = 20


def file_tasks(connection: sa.Connection, run: Run, found: Sequence[tuple[Origin, Task]]) -> set[int]:
    """Returns the procedures that must be settled."""
    before, erased = tasks.remove_of_run(connection, run.pk), tasks.erased_positions(connection, run.pk)
    changed = set(before.values())
    for origin, task in found:
        if task.started_at in erased:
            continue
        pk = _procedure_for(connection, run, task, before.get(task.started_at))
        if pk is None and (task.succeeded or is_workflow(task)):
            pk = add_procedure(connection, Scope(run.tenant, (run.project,)), entities.new_id("unsettled"))
        if pk is not None:
            tasks.add(connection, run, tasks.StoredTask(pk, origin, task))
            changed.add(pk)
            _hand_over(connection, before.get(task.started_at), pk)
    return changed


def _procedure_for(connection: sa.Connection, run: Run, task: Task, predecessor: int | None) -> int | None:
    """It stays where it was while it fits there, or while nothing else is there."""
    rivals = tasks.procedures_at(connection, run, task.anchor, _RIVALS)
    if is_workflow(task):
        return next(iter(rivals), predecessor)
    members = {
        pk: [one.task for one in tasks.latest_successes(connection, pk, _MEMBERS)]
        for pk in [*([predecessor] if predecessor else []), *rivals]
    }
    fits = {pk: fit for pk, others in members.items() if (fit := likeness(task, others))}
    if predecessor in fits:
        return predecessor
    is_vacant = predecessor is not None and not members[predecessor]
    if is_vacant and (not fits or _is_curated(connection, predecessor)):
        return predecessor
    return max(fits, key=fits.__getitem__, default=None)


def _hand_over(connection: sa.Connection, predecessor: int | None, pk: int) -> None:
    """When a procedure's only run turns out to do another's task, its id goes on to name that one."""
    if predecessor and predecessor != pk and not tasks.latest_successes(connection, predecessor, 1):
        procedures.hand_over_ids(connection, predecessor, pk)


def _is_curated(connection: sa.Connection, pk: int | None) -> bool:
    if pk is None:
        return False
    return bool(versions.of(connection, pk) or outcomes.latest(connection, pk, 1) or links.related(connection, pk))
