"""Find the memories that people wrote, and those that runs keep needing."""

from collections.abc import Collection

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import within
from hardwon.store.tables import entities, fixes, procedures, versions

_IS_ACTIVE = entities.c.status == "active"


def procedures_with_versions(connection: sa.Connection, scope: Scope) -> set[int]:
    """All written ones are among them. One that is as it was learned has no version."""
    found = sa.select(procedures.c.entity_pk).join(versions, versions.c.entity_pk == procedures.c.entity_pk)
    return set(connection.scalars(found.where(within(procedures, scope))))


def most_trusted(connection: sa.Connection, scope: Scope, entity_types: Collection[str], limit: int) -> list[int]:
    found = sa.select(entities.c.pk).where(
        within(entities, scope), _IS_ACTIVE, entities.c.entity_type.in_(entity_types)
    )
    best_first = entities.c.confidence.desc(), entities.c.timestamp.desc(), entities.c.pk
    return list(connection.scalars(found.order_by(*best_first).limit(limit)))


def most_needed_fixes(connection: sa.Connection, scope: Scope, least: int, limit: int) -> list[int]:
    """Those that worked at least this often."""
    found = sa.select(fixes.c.entity_pk).join(entities).where(within(fixes, scope), _IS_ACTIVE)
    best_first = fixes.c.successes.desc(), entities.c.confidence.desc(), fixes.c.signature, fixes.c.remedy
    return list(connection.scalars(found.where(fixes.c.successes >= least).order_by(*best_first).limit(limit)))
