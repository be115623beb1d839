"""File a run's tasks under procedures, so that ids, edits and outcomes outlive learning the run again."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.learn.skills import likeness
from hardwon.learn.skills.segments import read_segments
from hardwon.learn.skills.tasks import first_folder, tasks_of
from hardwon.learn.workflows import is_workflow, read_workflow
from hardwon.model.access import Scope
from hardwon.model.procedures import ProcedureText
from hardwon.model.tasks import Task
from hardwon.service.curation import is_curated
from hardwon.service.kinds import Reading, count_unchanged
from hardwon.service.procedures.names import add_procedure
from hardwon.service.procedures.texts import MERGED
from hardwon.service.procedures.views import procedure_at
from hardwon.store import entities, kept, procedures, tasks, versions
from hardwon.store.runs import Run
from hardwon.store.tasks import StoredTask

_RIVALS = 30
_MEMBERS = 20


@dataclass
class _Bookmark:
    position: int = 0
    """Of the request that opens the first segment which may yet change."""
    root: str = ""


def read_open_tasks(reading: Reading) -> tuple[int, list[Task]]:
    """A position, and the tasks that begin from there on. Those before it are stored already."""
    if reading.workflow:
        return 0, read_workflow(reading.workflow, reading.records, reading.errors, reading.success)
    mark, root = reading.bookmarks.of(_Bookmark), first_folder(reading.records)
    since = mark.position if mark.root == root else 0
    segments = read_segments(*reading.since(since))
    starts = (one.asked_at for one in segments if one.asked_at is not None and one.asked_at <= reading.open_since)
    mark.position, mark.root = max(starts, default=since), root
    return since, tasks_of(segments, reading.errors, root, reading.success)


def file_tasks(connection: sa.Connection, reading: Reading, since: int, found: Sequence[Task]) -> set[int]:
    """Returns the procedures that must be settled."""
    run, erased = reading.run, tasks.erased_positions(connection, reading.run.pk)
    found = [task for task in found if task.started_at not in erased]
    if reading.has_grown:
        held = [(one.origin, one.task) for one in tasks.of_run(connection, run.pk, since)]
        same = count_unchanged(held, [(reading.origins[task.ended_at], task) for task in found])
        since, found = found[same - 1].started_at + 1 if same else since, found[same:]
    before, filed = tasks.remove_of_run(connection, run.pk, since), []
    for task in found:
        predecessor = _predecessor(connection, run, task, before)
        pk = _procedure_for(connection, run, task, predecessor)
        if pk is None and (task.succeeded or is_workflow(task)):
            pk = add_procedure(connection, Scope(run.tenant, (run.project,)), entities.new_id("unsettled"))
            if predecessor and run.is_outdated:
                _share_retirement(connection, predecessor, pk)
        if pk is not None:
            filed.append(StoredTask(pk, reading.origins[task.ended_at], task))
            tasks.add(connection, run, filed[-1])
            _hand_over(connection, predecessor, pk)
    taught = {one.procedure_pk for one in filed if one.task.succeeded}
    kept.remove(connection, taught)
    # A run that has gone on to fail still speaks of its procedure. One that a new learner reads so only ceases to.
    lost = {one.procedure_pk for one in before} - (taught if run.is_outdated else {one.procedure_pk for one in filed})
    for pk in [] if reading.is_erasure or not lost else lost - tasks.taught(connection, run.pk):
        _keep(connection, pk, [one for one in before if one.procedure_pk == pk and one.task.succeeded])
    return {one.procedure_pk for one in (*before, *filed)}


def _predecessor(connection: sa.Connection, run: Run, task: Task, before: Sequence[StoredTask]) -> int | None:
    """A new learner may begin the same task elsewhere, or find another here, of which people have said nothing."""
    in_place = [one for one in before if one.task.started_at == task.started_at]
    if not run.is_outdated:
        return in_place[0].procedure_pk if in_place else None
    overlapping = [
        one for one in before if one.task.started_at <= task.ended_at and task.started_at <= one.task.ended_at
    ]
    same = (one.procedure_pk for one in (*in_place, *overlapping) if _is_same(one.task, task))
    uncurated = (one.procedure_pk for one in in_place if not is_curated(connection, one.procedure_pk))
    return next(same, None) or next(uncurated, None)


def _is_same(old: Task, new: Task) -> bool:
    if is_workflow(old) or is_workflow(new):
        return is_workflow(old) == is_workflow(new)
    return old.main.key == new.main.key or old.main.text == new.main.text


def _procedure_for(connection: sa.Connection, run: Run, task: Task, predecessor: int | None) -> int | None:
    """It stays where it was while it fits there, or while nothing else is there that this learner has read."""
    rivals = tasks.procedures_at(connection, run, task.anchor, _RIVALS)
    if is_workflow(task):
        return next(iter(rivals), predecessor)
    members = {pk: tasks.latest_successes(connection, pk, _MEMBERS) for pk in rivals if pk != predecessor}
    if predecessor:
        members[predecessor] = tasks.successes_read_anew(connection, predecessor, _MEMBERS)
    fits = {pk: fit for pk, others in members.items() if (fit := likeness(task, [one.task for one in others]))}
    if predecessor in fits:
        return predecessor
    if predecessor and not members[predecessor] and (not fits or is_curated(connection, predecessor)):
        return predecessor
    return max(fits, key=fits.__getitem__, default=None)


def _share_retirement(connection: sa.Connection, whole: int, part: int) -> None:
    """What a person retired does not come back by being split."""
    history = versions.of(connection, whole)
    if history and history[-1].status == "retired":
        versions.add(connection, part, versions.StoredVersion(history[-1].at, "retired"))


def _keep(connection: sa.Connection, pk: int, lost: Sequence[StoredTask]) -> None:
    """As it stood before the first of its runs was lost, if people have had a hand in it."""
    if not lost or not is_curated(connection, pk) or kept.of(connection, pk):
        return
    if any(one.procedure and not one.procedure.inherited for one in versions.of(connection, pk)):
        return  # its whole text is written, and goes only with the version that holds it
    first, *others = [*lost, *tasks.latest_successes(connection, pk, MERGED)]
    shown = kept.Kept(
        first.origin, task=first.task, text=ProcedureText(**dict(procedure_at(connection, pk).text_alone()))
    )
    kept.replace(connection, pk, [shown, *(kept.Kept(one.origin, task=one.task) for one in others)])


def _hand_over(connection: sa.Connection, predecessor: int | None, pk: int) -> None:
    """When a procedure's only run turns out to do another's task, its id goes on to name that one."""
    if predecessor and predecessor != pk and not tasks.latest_successes(connection, predecessor, 1):
        procedures.hand_over_ids(connection, predecessor, pk)
