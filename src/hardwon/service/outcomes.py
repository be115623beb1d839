"""Record whether a memory worked."""

from datetime import UTC, datetime

from hardwon.model.access import Caller
from hardwon.model.items import NewOutcome, Outcome, OutcomeReceipt
from hardwon.model.problems import ConflictError, InvalidInputError, NotFoundError
from hardwon.service.access import must_contribute, reach_entity, read_scope
from hardwon.service.gate import admit, digest_of
from hardwon.service.settling import Settler
from hardwon.store import entities, fixes, outcomes
from hardwon.store.database import Database


class Outcomes:
    def __init__(self, database: Database, settler: Settler) -> None:
        self._database = database
        self._settler = settler

    def record(self, caller: Caller, sent: NewOutcome) -> OutcomeReceipt:
        """Say whether a memory worked."""
        must_contribute(caller)
        read_scope(caller, sent.project)
        new = admit(sent)
        digest = digest_of(new, without={"outcome_id", "project"})
        with self._database.write(caller.tenant) as connection:
            found = reach_entity(connection, caller, new.memory_id)
            memory = found.entity
            if memory.entity_type != "fix":
                raise InvalidInputError(f"memory_id: {new.memory_id!r} is evidence; give the id of a memory")
            if new.project not in (None, memory.project):
                raise NotFoundError(f"memory_id: {new.memory_id!r} is in project {memory.project!r}; name that or none")
            outcome = Outcome(
                outcome_id=new.outcome_id or entities.new_id("out"),
                memory_id=memory.id,
                timestamp=datetime.now(UTC),
                **new.model_dump(include={"success", "quality", "note"}),
            )
            if earlier := outcomes.find(connection, caller.tenant, memory.project, outcome.outcome_id):
                outcome, earlier_digest = earlier
                if earlier_digest != digest:
                    raise ConflictError(f"outcome_id: {new.outcome_id!r} is stored with other content. Give a new id")
            else:
                outcomes.add(connection, caller.tenant, memory.project, found.pk, outcome, digest)
                self._settler.settle(connection, found.pk)
            standing = fixes.known(connection, [found.pk])[found.pk].standing
        return OutcomeReceipt(**outcome.model_dump(), confidence=standing.confidence, status=standing.status)
