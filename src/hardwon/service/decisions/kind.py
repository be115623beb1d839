"""Keep what agents decided, and how it turned out."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from hardwon.learn import tool_name
from hardwon.learn.confidence import confidence
from hardwon.learn.words import digest, shorten
from hardwon.model.access import Scope
from hardwon.model.briefs import Recalled
from hardwon.model.decisions import Decision
from hardwon.model.entities import Entity, EntityType
from hardwon.model.items import ItemEdit
from hardwon.recall import brief_entries
from hardwon.service.index.documents import text_document
from hardwon.store import entities, outcomes
from hardwon.store.entities import StoredEntity
from hardwon.store.runs import Run
from hardwon.store.search import Document, SearchIndex

_TITLE_LENGTH = 200


class DecisionKind:
    types: tuple[EntityType, ...] = ("agent_decision",)
    editable: tuple[str, ...] = ("status",)

    def __init__(self, index: SearchIndex) -> None:
        self._index = index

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

    def settle(self, connection: sa.Connection, pk: int, account: str | None = None) -> Entity:
        """It shows its latest outcome. `account` is that one's note in full."""
        [latest], old = outcomes.latest(connection, pk, 1), entities.get(connection, [pk])[pk].entity
        shown = {"success": latest.success, "quality": latest.quality, "outcome": account or latest.note}
        if latest.success == old.success:  # a bare word that agrees takes nothing away
            shown = {name: value for name, value in shown.items() if value is not None}
        trust = confidence(outcomes.trials(connection, pk), datetime.now(UTC))
        return self._save(connection, pk, old.model_copy(update={**shown, "confidence": trust}))

    def edit(self, connection: sa.Connection, found: StoredEntity, edit: ItemEdit) -> None:
        entities.save(connection, found.pk, found.entity.model_copy(update={"status": edit.status}))

    def details(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        return {}

    def documents(self, connection: sa.Connection, pks: Collection[int]) -> list[Document]:
        return [_document(pk, one.entity) for pk, one in entities.get(connection, pks).items()]

    def recalled(self, connection: sa.Connection, found: Mapping[int, Entity]) -> dict[int, Recalled]:
        return {pk: brief_entries.of_note(entity) for pk, entity in found.items()}

    def standing_advice(self, connection: sa.Connection, scope: Scope, limit: int) -> list[int]:
        return []

    def _save(self, connection: sa.Connection, pk: int, entity: Entity) -> Entity:
        verdict = None if entity.success is None else "It worked" if entity.success else "It failed"
        facts = {"Task": entity.task, "Context": entity.context, "Action": entity.action, "Why": entity.reasoning}
        lines = [f"{label}: {fact}" for label, fact in facts.items() if fact]
        lines += [": ".join(filter(None, [verdict, entity.outcome]))] if verdict else []
        entity = entity.model_copy(update={"content": "\n".join(lines)})
        entities.save(connection, pk, entity)
        self._index.add(connection, [_document(pk, entity)])
        return entity


def decision_of(connection: sa.Connection, tenant: str, project: str, ingest_id: str) -> StoredEntity | None:
    return entities.with_key(connection, tenant, project, _key(ingest_id))


def follow_ingest(connection: sa.Connection, tenant: str, project: str, old_id: str, new_id: str) -> None:
    if decision := decision_of(connection, tenant, project, old_id):
        entities.save(connection, decision.pk, decision.entity, key=_key(new_id))


def _document(pk: int, decision: Entity) -> Document:
    return text_document(pk, decision, [], f"{decision.title}\n{decision.context or ''}")


def _key(ingest_id: str) -> str:
    return digest("decision", ingest_id)
