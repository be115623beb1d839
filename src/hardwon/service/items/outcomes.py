"""Record whether a memory or a prompt worked."""

from datetime import UTC, datetime
from functools import partial

import sqlalchemy as sa

from hardwon.model.access import Caller
from hardwon.model.decisions import PromptPage
from hardwon.model.entities import EVIDENCE_TYPES
from hardwon.model.fields import Listing
from hardwon.model.items import NewExecution, NewOutcome, Outcome, OutcomeReceipt
from hardwon.model.problems import ConflictError, InvalidInputError, NotFoundError
from hardwon.service.access import must_contribute, reach_entity, reach_skill, read_scope, write_project
from hardwon.service.cursors import paged
from hardwon.service.gate import admit, digest_of
from hardwon.service.kinds import Kinds
from hardwon.service.procedures.use_cases import reach_procedure
from hardwon.service.turns import in_turn_of
from hardwon.store import entities, outcomes
from hardwon.store.database import Database


class Outcomes:
    def __init__(self, database: Database, kinds: Kinds) -> None:
        self._database = database
        self._kinds = kinds

    def record(self, caller: Caller, sent: NewOutcome) -> OutcomeReceipt:
        """Say whether a memory, a skill or a prompt worked."""
        must_contribute(caller)
        read_scope(caller, sent.project)
        new = admit(sent)
        with in_turn_of(self._database, caller.tenant, partial(_project_of, caller, new)) as connection:
            if new.prompt:
                subject = outcomes.Subject(caller.tenant, write_project(caller, new.project), prompt=new.prompt)
                return OutcomeReceipt(**dict(_add_once(connection, subject, None, new)[0]))
            found = _memory_of(connection, caller, new)
            subject = outcomes.Subject(caller.tenant, found.entity.project, found.pk)
            outcome, is_new = _add_once(connection, subject, found.entity.id, new)
            if is_new and (kind := self._kinds.of(found)):
                kind.settle(connection, found.pk)
            memory = entities.get(connection, [found.pk])[found.pk].entity
        return OutcomeReceipt(**dict(outcome), confidence=memory.confidence, status=memory.status)

    def record_execution(self, caller: Caller, sent: NewExecution) -> OutcomeReceipt:
        """Say that a procedure was followed, and whether it worked."""
        with self._database.read() as connection:
            reach_procedure(connection, caller, sent.id)
        return self.record(caller, NewOutcome(memory_id=sent.id, **sent.model_dump(exclude_unset=True, exclude={"id"})))

    def prompts(self, caller: Caller, wanted: Listing) -> PromptPage:
        """How often each prompt was used, and how well it did."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            found, marks = paged(wanted, lambda offset, limit: outcomes.prompts(connection, scope, offset, limit))
        return PromptPage(prompts=found, **marks)


def _project_of(caller: Caller, new: NewOutcome, connection: sa.Connection) -> str:
    return write_project(caller, new.project) if new.prompt else _memory_of(connection, caller, new).entity.project


def _memory_of(connection: sa.Connection, caller: Caller, new: NewOutcome) -> entities.StoredEntity:
    if new.skill:
        pk = reach_skill(connection, caller, new.skill, new.project).pk
        return entities.get(connection, [pk])[pk]
    found = reach_entity(connection, caller, new.memory_id or "")
    if found.entity.entity_type in EVIDENCE_TYPES:
        raise InvalidInputError(f"memory_id: {new.memory_id!r} is evidence or reference; give the id of a memory")
    if new.project not in (None, found.entity.project):
        raise NotFoundError(f"memory_id: {new.memory_id!r} is in project {found.entity.project!r}; name that or none")
    return found


def _add_once(
    connection: sa.Connection, subject: outcomes.Subject, memory_id: str | None, new: NewOutcome
) -> tuple[Outcome, bool]:
    """The outcome, and whether it is new."""
    id, digest = new.outcome_id or entities.new_id("out"), digest_of(new, without={"outcome_id", "project"})
    if earlier := outcomes.find(connection, subject.tenant, subject.project, id):
        if earlier[1] != digest:
            raise ConflictError(f"outcome_id: {id!r} is stored with other content. Give a new id")
        return earlier[0], False
    said = new.model_dump(include={"success", "quality", "note"})
    outcome = Outcome(outcome_id=id, memory_id=memory_id, timestamp=datetime.now(UTC), **said)
    outcomes.add(connection, subject, outcome, digest)
    return outcome, True
