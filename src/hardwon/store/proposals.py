"""Find what waits for a person. No query here reads the records, however many they are."""

from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.entities import NOTE_KINDS, Details
from hardwon.store.catalogue import of_types
from hardwon.store.columns import among_pks, within
from hardwon.store.tables import entities, is_inactive

_HAS_PROPOSED_GUARD = sa.type_coerce(entities.c.details, sa.Text).contains('"proposed_guard":{', autoescape=True)
"""No stored text can pose as this, since JSON escapes its quotation marks."""
_TIMES = sa.select(entities.c.timestamp).where(among_pks(entities.c.pk))


class Waiter(NamedTuple):
    """In the order of what matters."""

    is_lesson: bool
    times_said: int
    timestamp: datetime
    pk: int


def waiting(connection: sa.Connection, scope: Scope) -> list[Waiter]:
    """Lessons first, the most often said first. Then the newest first."""
    columns = entities.c["pk", "timestamp"]
    of_lessons = sa.case((entities.c.entity_type == "correction", entities.c.details)).label("details")
    # With the project kept out of WHERE, the small partial index is the best that the planner has.
    proposed = sa.select(*columns, of_lessons, within(entities, scope).label("is_wanted")).where(
        entities.c.tenant == scope.tenant, is_inactive, entities.c.status == "proposed"
    )
    rows = [row for row in connection.execute(proposed) if row.is_wanted]
    rows += connection.execute(sa.select(*columns, of_lessons).where(_waits_for_its_guard(connection, scope)))
    return sorted((Waiter(*_weight(row.details), row.timestamp, row.pk) for row in rows), reverse=True)


def count_guards(connection: sa.Connection, scope: Scope) -> int:
    """Those that are proposed for active notes."""
    return connection.execute(sa.select(sa.func.count()).where(_waits_for_its_guard(connection, scope))).scalar_one()


def times_of(connection: sa.Connection, pks: Collection[int]) -> list[datetime]:
    return list(connection.scalars(_TIMES, {"pks": list(pks)}))


def _waits_for_its_guard(connection: sa.Connection, scope: Scope) -> sa.ColumnElement[bool]:
    return of_types(connection, scope, NOTE_KINDS) & (entities.c.status == "active") & _HAS_PROPOSED_GUARD


def _weight(details: Details | None) -> tuple[bool, int]:
    return (bool(details.is_learned), details.times_said or 0) if details else (False, 0)
