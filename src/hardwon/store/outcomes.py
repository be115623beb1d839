"""Reports of whether a memory worked."""

from typing import Any

import sqlalchemy as sa

from hardwon.model.fixes import Trial
from hardwon.model.items import Outcome
from hardwon.store.tables import entities, outcomes


def add(connection: sa.Connection, tenant: str, project: str, entity_pk: int, outcome: Outcome, digest: str) -> None:
    added = outcomes.insert().values(tenant=tenant, project=project, entity_pk=entity_pk, digest=digest)
    said = outcome.model_dump(include={"success", "quality", "note"})
    connection.execute(added.values(id=outcome.outcome_id, at=outcome.timestamp, **said))


def find(connection: sa.Connection, tenant: str, project: str, id: str) -> tuple[Outcome, str] | None:
    """The outcome, and the digest of the write that made it."""
    is_meant = outcomes.c.tenant == tenant, outcomes.c.project == project, outcomes.c.id == id
    row = connection.execute(_whole().where(*is_meant)).mappings().first()
    return (Outcome.model_validate(row), row["digest"]) if row else None


def latest(connection: sa.Connection, entity_pk: int, limit: int) -> list[Outcome]:
    found = _whole().where(outcomes.c.entity_pk == entity_pk).order_by(outcomes.c.pk.desc()).limit(limit)
    return [Outcome.model_validate(row) for row in connection.execute(found).mappings()]


def trials(connection: sa.Connection, entity_pk: int) -> list[Trial]:
    found = sa.select(outcomes.c.success, outcomes.c.at).filter_by(entity_pk=entity_pk)
    return [Trial(success=success, at=at) for success, at in connection.execute(found)]


def _whole() -> sa.Select[*tuple[Any, ...]]:
    return sa.select(
        outcomes.c.id.label("outcome_id"),
        entities.c.id.label("memory_id"),
        outcomes.c.at.label("timestamp"),
        *outcomes.c["success", "quality", "note", "digest"],
    ).join_from(outcomes, entities)
