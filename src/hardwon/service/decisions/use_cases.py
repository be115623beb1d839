"""Record how a decision turned out. The decision itself comes as an ingest."""

from datetime import UTC, datetime

from hardwon.model.access import Caller
from hardwon.model.decisions import DecisionOutcome
from hardwon.model.entities import Entity
from hardwon.model.items import Outcome
from hardwon.model.problems import NotFoundError
from hardwon.service.access import must_contribute, reach_entity
from hardwon.service.decisions.kind import DecisionKind
from hardwon.service.gate import admit
from hardwon.service.turns import writing_item
from hardwon.store import outcomes
from hardwon.store.database import Database

_NOTE_LENGTH = 4000


class Decisions:
    def __init__(self, database: Database, kind: DecisionKind) -> None:
        self._database = database
        self._kind = kind

    def conclude(self, caller: Caller, sent: DecisionOutcome) -> Entity:
        """Say how a decision turned out."""
        must_contribute(caller)
        result = admit(sent)
        with writing_item(self._database, caller, result.id) as connection:
            found = reach_entity(connection, caller, result.id)
            if found.entity.entity_type != "agent_decision":
                raise NotFoundError(f"{result.id!r} is no decision: take the `entity_id` from its ingest's reply")
            outcome = Outcome(
                outcome_id=found.entity.id,
                memory_id=found.entity.id,
                note=result.outcome and result.outcome[:_NOTE_LENGTH],
                timestamp=datetime.now(UTC),
                **result.model_dump(include={"success", "quality"}),
            )
            outcomes.remove_of(connection, found.pk)
            outcomes.add(connection, outcomes.Subject(caller.tenant, found.entity.project, found.pk), outcome, "")
            return self._kind.settle(connection, found.pk, result.outcome)
