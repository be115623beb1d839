"""Keep each procedure equal to what people wrote of it and what runs showed."""

from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import count
from typing import Any

import sqlalchemy as sa

from hardwon.learn import skills
from hardwon.learn.confidence import confidence, keeps_failing, vouched
from hardwon.learn.words import shorten
from hardwon.learn.workflows import is_workflow, merge_workflow
from hardwon.model import limits
from hardwon.model.access import Scope
from hardwon.model.entities import Entity, Status
from hardwon.model.fixes import Trial
from hardwon.model.problems import ConflictError
from hardwon.model.procedures import Procedure, ProcedureStep, ProcedureText, procedure_content
from hardwon.model.tasks import LearnedSkill
from hardwon.service.documents import text_document
from hardwon.store import entities, outcomes, procedures, tasks, versions
from hardwon.store.search import SearchIndex
from hardwon.store.versions import StoredVersion

_MERGED = 50
_TITLE_LENGTH = 200
_RUNS_OF_A_WORKFLOW = 2
"""A workflow type is only proposed until it has succeeded this often."""


class ProcedureKeeper:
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
        history, runs = versions.of(connection, pk), tasks.trials(connection, pk)
        reported, now = outcomes.trials(connection, pk), datetime.now(UTC)
        trials, changes = [*runs, *reported], [one.at for one in history]
        if written := next((one.procedure for one in reversed(history) if one.procedure), None):
            text, status = written, history[-1].status
        elif learned := self._learned(connection, pk):
            text, status = _text_of(*learned), _status_as_learned(*learned, trials, history)
            name = _free_name(connection, Scope(stored.tenant, (stored.entity.project,)), learned[0].name, pk)
            changes += [run.at for run in runs]
        else:
            self._index.remove(connection, [pk])
            entities.delete(connection, [pk])
            return
        procedure = Procedure(
            **dict(text),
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

    def _learned(self, connection: sa.Connection, pk: int) -> tuple[LearnedSkill, bool] | None:
        """What its runs teach, and whether they are a workflow's."""
        done = [one.task for one in tasks.latest_successes(connection, pk, _MERGED)]
        latest = done or [one.task for one in tasks.latest(connection, pk, 1)]
        if latest and is_workflow(latest[0]):
            return merge_workflow(latest), True
        return (skills.merge(done, self._bypasses), False) if done else None

    def learned_text(self, connection: sa.Connection, pk: int) -> ProcedureText | None:
        return _text_of(*learned) if (learned := self._learned(connection, pk)) else None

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
            self._index.add(connection, [text_document(stored.pk, entity)])


def _free_name(connection: sa.Connection, scope: Scope, stem: str, pk: int) -> str:
    """The one that it has, if that is the stem with or without a number."""
    taken = procedures.names_from(connection, scope, stem)
    own = next((name for name in taken if taken[name] == pk), "")
    if own == stem or own.removeprefix(f"{stem}-").isdigit():
        return own
    return next(name for number in count(1) if (name := stem if number == 1 else f"{stem}-{number}") not in taken)


def _text_of(skill: LearnedSkill, of_workflow: bool) -> ProcedureText:
    """Cut to the limits of what a person may write."""
    steps = [
        ProcedureStep(**dict(step) | {"action": step.action[: limits.MAX_STEP_LENGTH]})
        for step in skill.steps[: limits.MAX_STEPS]
    ]
    lists: dict[str, Any] = {
        name: [line[: limits.MAX_STEP_LENGTH] for line in getattr(skill, name)[: limits.MAX_STEPS] if line.strip()]
        for name in ("examples", "prerequisites", "precautions")
    }
    return ProcedureText(
        goal=skill.description[: limits.MAX_LABEL_LENGTH].strip() or skill.name,
        type="workflow" if of_workflow else "skill",
        trigger=skill.when_to_use[: limits.MAX_LABEL_LENGTH],
        steps=steps,
        **lists,
    )


def _status_as_learned(
    skill: LearnedSkill, of_workflow: bool, trials: Sequence[Trial], history: Sequence[StoredVersion]
) -> Status:
    """A person's approval holds until the procedure keeps failing after it."""
    if history and history[-1].status != "active":
        return history[-1].status
    if keeps_failing([trial for trial in trials if trial.success or not history or trial.at > history[-1].at]):
        return "retired"
    is_unproved = of_workflow and sum(trial.success for trial in trials) < _RUNS_OF_A_WORKFLOW
    return "proposed" if not history and (skill.rests_on_bypass or is_unproved) else "active"
