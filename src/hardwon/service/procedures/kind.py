"""Keep each procedure equal to what people wrote of it and what runs showed."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

import sqlalchemy as sa

from hardwon.learn.confidence import confidence, keeps_failing, vouched
from hardwon.learn.naming import is_named_from, name_for
from hardwon.learn.words import shorten
from hardwon.model.access import Scope
from hardwon.model.briefs import Recalled
from hardwon.model.entities import Entity, EntityType, Status
from hardwon.model.fixes import Trial
from hardwon.model.items import ItemEdit
from hardwon.model.procedures import Procedure, ProcedureStep, ProcedureText, procedure_content, step_line
from hardwon.model.tasks import Task
from hardwon.recall import brief_entries
from hardwon.service.curation import status_by_reports
from hardwon.service.kinds import Reading
from hardwon.service.procedures.names import free_name
from hardwon.service.procedures.tasks import file_tasks, read_open_tasks
from hardwon.service.procedures.texts import Taught, edit_of, taught, texts_of, trials_in_runs
from hardwon.service.procedures.views import awaiting_upgrade, procedure_at, procedure_details, procedure_document
from hardwon.store import entities, links, outcomes, procedures, tasks, versions
from hardwon.store.entities import StoredEntity
from hardwon.store.search import Document, SearchIndex
from hardwon.store.versions import StoredVersion

_TITLE_LENGTH = 200
_EVIDENCE_GONE = "evidence that it rests on was erased"
_RUNS_OF_A_WORKFLOW = 2
"""A workflow type is only proposed until it has succeeded this often."""


class ProcedureKind:
    types: tuple[EntityType, ...] = ("procedure",)
    editable: tuple[str, ...] = ("status", "title", "steps")

    def __init__(self, index: SearchIndex, bypasses: Sequence[str]) -> None:
        self._index = index
        self._bypasses = bypasses

    def revise(self, connection: sa.Connection, pk: int, version: StoredVersion) -> None:
        """The first change of a learned procedure also records it as it was."""
        before = procedures.get(connection, [pk])[pk].procedure
        if before and not versions.of(connection, pk):
            versions.add(connection, pk, StoredVersion(before.updated_at, before.status))
        versions.add(connection, pk, version)
        self.settle(connection, pk)

    def settle(self, connection: sa.Connection, pk: int) -> None:
        """One that nothing supports any more is deleted."""
        stored, name = entities.get(connection, [pk])[pk], procedures.get(connection, [pk])[pk].name
        history, runs = versions.changes_in(versions.of(connection, pk)), trials_in_runs(connection, pk)
        reported, now = outcomes.trials(connection, pk), datetime.now(UTC)
        trials, changes = [*runs, *reported], [one.at for one in history]
        written = [one.procedure for one in history if one.procedure]
        is_all_written = any(not one.inherited for one in written)
        learned = None if is_all_written else taught(connection, pk, self._bypasses)
        if (text := texts_of(history, learned.text if learned else None)[-1]) is None:
            entities.flag(connection, links.sources_of(connection, [pk], "evidence"), _EVIDENCE_GONE)
            self._index.remove(connection, [pk])
            entities.delete(connection, [pk])
            return
        is_named = is_all_written or any(one.name for one in history)
        if not is_named and not (written and _name_holds(name, text, learned)):
            scope = Scope(stored.tenant, (stored.entity.project,))
            name = free_name(connection, scope, learned.name if learned else name_for(text.goal), pk)
        status = _status_as_learned(learned, trials, history) if learned and not written else history[-1].status
        changes += [run.at for run in runs if learned]
        if learned and learned.is_kept:
            status = status if history else status_by_reports(reported)
            changes += [task.at for task in learned.runs]
        procedure = Procedure(
            **dict(text.text_alone()),
            id=stored.entity.id,
            name=name,
            project=stored.entity.project,
            status=status,
            is_learned=not written,
            runs=sum(run.success for run in runs),
            confidence=confidence([*trials, *([vouched(now)] if written and status == "active" else [])], now),
            execution_count=len(trials),
            success_rate=round(sum(trial.success for trial in trials) / max(len(trials), 1), 4),
            version=max(len(history), 1),
            updated_at=max(changes),
            is_volunteered=status == "active" and bool(history or (learned and learned.is_volunteered)),
        )
        self._save(connection, stored, procedure, invocations=len(reported))

    def follow_fix(self, connection: sa.Connection, fix_pk: int) -> None:
        """The fix was rewritten, retired or brought back, and skills may tell of it."""
        for pk in tasks.taught_beside(connection, fix_pk):
            self.settle(connection, pk)

    def edit(self, connection: sa.Connection, found: StoredEntity, edit: ItemEdit) -> None:
        """A step that is sent as it was shown keeps its description and conditions."""
        old = procedure_at(connection, found.pk).text_alone()
        known = {line: step for step in old.steps for line in (step.action, step_line(step))}
        steps = [known.get(line) or ProcedureStep(action=line) for line in edit.steps or ()]
        given = {"goal": edit.title, "steps": steps}
        changes = {part: new for part, new in given.items() if new and new != getattr(old, part)}
        status = edit.status or found.entity.status
        is_first_approval = edit.status == "active" and not versions.of(connection, found.pk)
        if changes or status != found.entity.status or is_first_approval:
            version = StoredVersion(datetime.now(UTC), status, procedure=edit_of(changes) if changes else None)
            self.revise(connection, found.pk, version)

    def details(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        return procedure_details(connection, found.pk, self._history(connection, found.pk))

    def documents(self, connection: sa.Connection, pks: Collection[int]) -> list[Document]:
        stored = procedures.get(connection, pks)
        return [procedure_document(pk, one.procedure) for pk, one in stored.items() if one.procedure]

    def recalled(self, connection: sa.Connection, found: Mapping[int, Entity]) -> dict[int, Recalled]:
        stored = procedures.get(connection, found.keys() - awaiting_upgrade(connection, found))
        offered = {pk: one.procedure for pk, one in stored.items() if one.procedure and one.procedure.is_volunteered}
        return {pk: brief_entries.of_procedure(procedure) for pk, procedure in offered.items()}

    def standing_advice(self, connection: sa.Connection, scope: Scope, limit: int) -> list[int]:
        return [one.pk for one in procedures.listed(connection, scope, ["preference", "habit"], ["active"], 0, limit)]

    def learn(self, reading: Reading) -> Callable[[sa.Connection], set[int]]:
        return partial(self._keep, reading, *read_open_tasks(reading))

    def taught_by(self, connection: sa.Connection, run_pk: int, position: int) -> set[int]:
        return {one.procedure_pk for one in tasks.of_run(connection, run_pk) if position in one.task.positions}

    def renew(self, connection: sa.Connection, pk: int) -> None:
        if not tasks.latest(connection, pk, 1):
            self.settle(connection, pk)

    def mark_erased(self, connection: sa.Connection, pk: int) -> None:
        tasks.mark_erased(connection, pk)

    def _keep(self, reading: Reading, since: int, found: Sequence[Task], connection: sa.Connection) -> set[int]:
        changed = file_tasks(connection, reading, since, found)
        for pk in sorted(changed):
            self.settle(connection, pk)
        return changed

    def _history(self, connection: sa.Connection, pk: int) -> list[tuple[StoredVersion, ProcedureText | None]]:
        """Each version with its whole text. One that nobody has changed has the single version that was learned."""
        if not (history := versions.changes_in(versions.of(connection, pk))):
            procedure = procedure_at(connection, pk)
            return [(StoredVersion(procedure.updated_at, procedure.status), procedure.text_alone())]
        learned = taught(connection, pk, self._bypasses)
        return list(zip(history, texts_of(history, learned.text if learned else None)[1:], strict=True))

    def _save(self, connection: sa.Connection, stored: entities.StoredEntity, new: Procedure, invocations: int) -> None:
        shown = {
            "title": shorten(new.goal, _TITLE_LENGTH),
            "content": procedure_content(new),
            "timestamp": new.updated_at,
        }
        entity = stored.entity.model_copy(
            update=shown | new.model_dump(include={"name", "is_learned", "status", "confidence"})
        )
        procedures.save(connection, stored.pk, new, invocations)
        entities.save(connection, stored.pk, entity)
        if (entity.content, entity.name) != (stored.entity.content, stored.entity.name):
            self._index.add(connection, [procedure_document(stored.pk, new)])


def _name_holds(name: str, text: ProcedureText, learned: Taught | None) -> bool:
    """An edited procedure keeps its name, unless a word of it came from a run that has been erased."""
    of_runs = [learned.name, *(task.goal for task in learned.runs)] if learned else []
    return is_named_from(name, [procedure_content(text), *of_runs])


def _status_as_learned(learned: Taught, trials: Sequence[Trial], history: Sequence[StoredVersion]) -> Status:
    """A person's approval holds until the procedure keeps failing after it."""
    of_workflow = learned.text.type == "workflow"
    if history and history[-1].status != "active":
        return history[-1].status
    if not (of_workflow or learned.runs[0].succeeded):
        return "retired"
    if keeps_failing([trial for trial in trials if trial.success or not history or trial.at > history[-1].at]):
        return "retired"
    is_unproved = of_workflow and sum(trial.success for trial in trials) < _RUNS_OF_A_WORKFLOW
    return "proposed" if not history and (learned.rests_on_bypass or is_unproved) else "active"
