"""Find what waits for a person. No query here reads the records, however many they are."""

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.entities import NOTE_KINDS, Details
from hardwon.store.catalogue import projects
from hardwon.store.columns import within
from hardwon.store.tables import entities, is_inactive

_HAS_PROPOSED_GUARD = sa.type_coerce(entities.c.details, sa.Text).contains('"proposed_guard":{', autoescape=True)
"""No stored text can pose as this, since JSON escapes its quotation marks."""


def waiting(connection: sa.Connection, scope: Scope) -> list[int]:
    """Lessons first, the most often said first. Then the newest first."""
    columns = entities.c["pk", "timestamp"]
    of_lessons = sa.case((entities.c.entity_type == "correction", entities.c.details)).label("details")
    # With the project kept out of WHERE, the small partial index is the best that the planner has.
    proposed = sa.select(*columns, of_lessons, within(entities, scope).label("is_wanted")).where(
        entities.c.tenant == scope.tenant, is_inactive, entities.c.status == "proposed"
    )
    named = Scope(scope.tenant, scope.projects or tuple(projects(connection, scope.tenant)))
    guarded = sa.select(*columns, of_lessons).where(
        within(entities, named), entities.c.entity_type.in_(NOTE_KINDS), entities.c.status == "active"
    )
    rows = [row for row in connection.execute(proposed) if row.is_wanted]
    rows += connection.execute(guarded.where(_HAS_PROPOSED_GUARD))
    rows.sort(key=lambda row: (_weight(row.details), row.timestamp, row.pk), reverse=True)
    return [row.pk for row in rows]


def _weight(details: Details | None) -> tuple[bool, int]:
    return (bool(details.is_learned), details.times_said or 0) if details else (False, 0)
