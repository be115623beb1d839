"""Keep what agents decided, and how it turned out."""

from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.learn import tool_name
from hardwon.learn.confidence import confidence
from hardwon.learn.words import digest, shorten
from hardwon.model.access import Caller
from hardwon.model.decisions import Decision, DecisionOutcome
from hardwon.model.entities import Entity
from hardwon.model.items import Outcome
from hardwon.model.problems import NotFoundError
from hardwon.service.access import must_contribute, reach_entity
from hardwon.service.gate import admit
from hardwon.service.index.documents import text_document
from hardwon.store import entities, outcomes
from hardwon.store.database import Database
from hardwon.store.entities import StoredEntity
from hardwon.store.runs import Run

_TITLE_LENGTH = 200
_NOTE_LENGTH = 4000


class Decisions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, connection: sa.Connection, run: Run, ingest_id: str, source: str | None, decision: Decision) -> None:
        entity = Entity(
            **dict(decision) | {"tool": tool_name(decision.tool) or decision.tool},
            id=entities.new_id("dec"),
            entity_type="agent_decision",
            title=shorten(f"{decision.tool}: {decision.task}", _TITLE_LENGTH),
            content="",
            project=run.project,
            source=source,
            timestamp=datetime.now(UTC),
            confidence=0,
        )
        self._save(connection, entities.add(connection, run.tenant, entity, key=_key(ingest_id)), entity)

    def conclude(self, caller: Caller, sent: DecisionOutcome) -> Entity:
        """Say how a decision turned out."""
        must_contribute(caller)
        result = admit(sent)
        with self._database.write(caller.tenant) as connection:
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
            return self.settle(connection, found.pk, result.outcome)

    def settle(self, connection: sa.Connection, pk: int, account: str | None = None) -> Entity:
        """It shows its latest outcome. `account` is that one's note in full."""
        [latest] = outcomes.latest(connection, pk, 1)
        shown = {"success": latest.success, "quality": latest.quality, "outcome": account or latest.note}
        trust = confidence(outcomes.trials(connection, pk), datetime.now(UTC))
        entity = entities.get(connection, [pk])[pk].entity.model_copy(update={**shown, "confidence": trust})
        return self._save(connection, pk, entity)

    def _save(self, connection: sa.Connection, pk: int, entity: Entity) -> Entity:
        verdict = None if entity.success is None else "It worked" if entity.success else "It failed"
        facts = {"Task": entity.task, "Context": entity.context, "Action": entity.action, "Why": entity.reasoning}
        lines = [f"{label}: {fact}" for label, fact in facts.items() if fact]
        lines += [": ".join(filter(None, [verdict, entity.outcome]))] if verdict else []
        entity = entity.model_copy(update={"content": "\n".join(lines)})
        entities.save(connection, pk, entity)
        self._database.index.add(connection, [text_document(pk, entity)])
        return entity


def decision_of(connection: sa.Connection, tenant: str, project: str, ingest_id: str) -> StoredEntity | None:
    return entities.with_key(connection, tenant, project, _key(ingest_id))


def _key(ingest_id: str) -> str:
    return digest("decision", ingest_id)
