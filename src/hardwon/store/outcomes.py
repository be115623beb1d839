"""Reports of whether a memory or a prompt worked."""

from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.decisions import Prompt
from hardwon.model.fixes import Trial
from hardwon.model.items import Outcome
from hardwon.store.columns import within
from hardwon.store.tables import entities, outcomes

_TRIALS = sa.select(outcomes.c.success, outcomes.c.at).filter_by(entity_pk=sa.bindparam("pk"))


@dataclass(frozen=True)
class Subject:
    """A memory, or a prompt."""

    tenant: str
    project: str
    entity_pk: int | None = None
    prompt: str | None = None


def add(connection: sa.Connection, subject: Subject, outcome: Outcome, digest: str) -> None:
    said = outcome.model_dump(include={"success", "quality", "note"})
    added = outcomes.insert().values(
        **vars(subject), **said, id=outcome.outcome_id, at=outcome.timestamp, digest=digest
    )
    connection.execute(added)


def remove_of(connection: sa.Connection, entity_pk: int) -> None:
    connection.execute(outcomes.delete().filter_by(entity_pk=entity_pk))


def remove(connection: sa.Connection, entity_pk: int, id: str) -> None:
    connection.execute(outcomes.delete().filter_by(entity_pk=entity_pk, id=id))


def find(connection: sa.Connection, tenant: str, project: str, id: str) -> tuple[Outcome, str] | None:
    """The outcome, and the digest of the write that made it."""
    is_meant = outcomes.c.tenant == tenant, outcomes.c.project == project, outcomes.c.id == id
    row = connection.execute(_whole().where(*is_meant)).mappings().first()
    return (Outcome.model_validate(row), row["digest"]) if row else None


def latest(connection: sa.Connection, entity_pk: int, limit: int) -> list[Outcome]:
    found = _whole().where(outcomes.c.entity_pk == entity_pk).order_by(outcomes.c.pk.desc()).limit(limit)
    return [Outcome.model_validate(row) for row in connection.execute(found).mappings()]


def trials(connection: sa.Connection, entity_pk: int) -> list[Trial]:
    return [Trial(success=success, at=at) for success, at in connection.execute(_TRIALS, {"pk": entity_pk})]


def prompts(connection: sa.Connection, scope: Scope, offset: int, limit: int) -> list[Prompt]:
    """The most used first."""
    uses = sa.func.count().label("usage_count")
    found = sa.select(
        outcomes.c.prompt.label("name"),
        outcomes.c.project,
        uses,
        sa.func.avg(sa.case((outcomes.c.success, 1), else_=0)).label("success_rate"),
        sa.func.avg(outcomes.c.quality).label("avg_quality"),
    ).where(within(outcomes, scope), outcomes.c.prompt.is_not(None))
    identity = outcomes.c.project, outcomes.c.prompt
    rows = connection.execute(found.group_by(*identity).order_by(uses.desc(), *identity).offset(offset).limit(limit))
    return [Prompt.model_validate(row) for row in rows.mappings()]


def _whole() -> sa.Select[*tuple[Any, ...]]:
    return sa.select(
        outcomes.c.id.label("outcome_id"),
        entities.c.id.label("memory_id"),
        outcomes.c.at.label("timestamp"),
        *outcomes.c["success", "quality", "note", "digest"],
    ).outerjoin_from(outcomes, entities)
