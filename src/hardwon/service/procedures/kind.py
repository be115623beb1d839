"""Keep each procedure equal to what people wrote of it and what runs showed."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count

import sqlalchemy as sa

from hardwon.learn.confidence import confidence, keeps_failing, vouched
from hardwon.learn.naming import is_named_from, name_for
from hardwon.learn.words import shorten
from hardwon.model.access import Scope
from hardwon.model.entities import Entity, Status
from hardwon.model.fixes import Trial
from hardwon.model.problems import ConflictError
from hardwon.model.procedures import Procedure, ProcedureText, procedure_content
from hardwon.service.index.documents import procedure_document
from hardwon.service.procedures.texts import Taught, taught, texts_of
from hardwon.store import entities, links, outcomes, procedures, tasks, versions
from hardwon.store.search import SearchIndex
from hardwon.store.versions import StoredVersion

_TITLE_LENGTH = 200
_EVIDENCE_GONE = "evidence that it rests on was erased"
_RUNS_OF_A_WORKFLOW = 2
"""A workflow type is only proposed until it has succeeded this often."""


class ProcedureKind:
    def __init__(self, index: SearchIndex, bypasses: Sequence[str]) -> None:
        self._index = index
        self._bypasses = bypasses

    def add(self, connection: sa.Connection, scope: Scope, name: str, id: str | None = None) -> int:
        """With a number after its name if that is taken. Write or settle it before the transaction ends."""
        [project] = scope.projects or ()
        id = id or entities.new_id("proc")
        blank = Entity(
            id=id, entity_type="procedure", title="", content="", project=project, timestamp=datetime.now(UTC)
        )
        pk = entities.add(connection, scope.tenant, blank)
        procedures.add(connection, pk, scope.tenant, project, _free_name(connection, scope, name, pk))
        return pk

    def rename(self, connection: sa.Connection, scope: Scope, pk: int, name: str) -> None:
        if any(other.pk != pk for other in procedures.named(connection, scope, name)):
            raise ConflictError(f"name: the project has a procedure named {name!r}. Edit that, or choose another name")
        procedures.rename(connection, pk, name)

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
        history, runs = versions.changes_in(versions.of(connection, pk)), tasks.trials(connection, pk)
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
        if not is_all_written and not (written and _name_holds(name, text, learned)):
            scope = Scope(stored.tenant, (stored.entity.project,))
            name = _free_name(connection, scope, learned.name if learned else name_for(text.goal), pk)
        status = _status_as_learned(learned, trials, history) if learned and not written else history[-1].status
        changes += [run.at for run in runs if learned]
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
        )
        self._save(connection, stored, procedure, invocations=len(reported))

    def history(self, connection: sa.Connection, pk: int) -> list[tuple[StoredVersion, ProcedureText | None]]:
        """Each version with its whole text. One that nobody has changed has the single version that was learned."""
        entity, learned = entities.get(connection, [pk])[pk].entity, taught(connection, pk, self._bypasses)
        history = versions.changes_in(versions.of(connection, pk)) or [StoredVersion(entity.timestamp, entity.status)]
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


def _free_name(connection: sa.Connection, scope: Scope, stem: str, pk: int) -> str:
    """The one that it has, if that is the stem with or without a number."""
    taken = procedures.names_from(connection, scope, stem)
    own = next((name for name in taken if taken[name] == pk), "")
    if own == stem or own.removeprefix(f"{stem}-").isdigit():
        return own
    return next(name for number in count(1) if (name := stem if number == 1 else f"{stem}-{number}") not in taken)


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
