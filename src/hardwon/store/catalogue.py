"""What there is to browse: tenants, projects and memories. No query here reads the records, however many they are."""

from collections.abc import Collection
from typing import get_args

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.entities import EVIDENCE_TYPES, EntityType, Status
from hardwon.model.overview import Waiting
from hardwon.store.columns import within
from hardwon.store.tables import entities, fixes, is_inactive, outcomes, runs, threads

_MEMORY_TYPES = [name for name in get_args(EntityType) if name not in EVIDENCE_TYPES]
_HOLDERS = entities, outcomes
"""A project that has only prompt statistics has no entity."""


def tenants(connection: sa.Connection) -> list[str]:
    return sorted({name for table in _HOLDERS for name in connection.scalars(_distinct(table.c.tenant))})


def projects(connection: sa.Connection, tenant: str) -> list[str]:
    found = (_distinct(table.c.project, table.c.tenant == tenant) for table in _HOLDERS)
    return sorted({name for names in found for name in connection.scalars(names)})


def newest(
    connection: sa.Connection, scope: Scope, types: Collection[EntityType], status: Status, offset: int, limit: int
) -> list[int]:
    found = sa.select(entities.c.pk).where(of_types(connection, scope, types))
    # Sorting by an expression keeps the planner from the index of all entities by time.
    order = sa.func.coalesce(entities.c.timestamp, entities.c.timestamp).desc(), entities.c.pk.desc()
    return list(connection.scalars(found.filter_by(status=status).order_by(*order).offset(offset).limit(limit)))


def count(connection: sa.Connection, scope: Scope, types: Collection[EntityType], status: Status) -> int:
    counted = sa.select(sa.func.count()).where(of_types(connection, scope, types), entities.c.status == status)
    return connection.execute(counted).scalar_one()


def memories(connection: sa.Connection, scope: Scope) -> set[int]:
    return set(connection.scalars(sa.select(entities.c.pk).where(of_types(connection, scope, _MEMORY_TYPES))))


def titled(connection: sa.Connection, scope: Scope, words: str, limit: int) -> list[int]:
    """The advice whose title holds these words, the shortest title first."""
    found = sa.select(entities.c.pk).where(of_types(connection, scope, _MEMORY_TYPES))
    found = found.where(entities.c.entity_type != "work", entities.c.title.icontains(words, autoescape=True))
    return list(connection.scalars(found.order_by(sa.func.length(entities.c.title), entities.c.pk).limit(limit)))


def learning_stamp(connection: sa.Connection, scope: Scope) -> tuple[object, ...]:
    """It changes whenever a run is added to, learned or erased."""
    revisions = sa.func.sum(runs.c.revision + runs.c.learned_revision + runs.c.learner_version)
    stamp = sa.select(sa.func.count(), sa.func.max(runs.c.pk), revisions).where(within(runs, scope))
    return tuple(connection.execute(stamp).one())


def fixes_stamp(connection: sa.Connection, tenant: str) -> tuple[object, ...]:
    """It changes whenever a fix does."""
    count = sa.select(sa.func.count()).where(fixes.c.tenant == tenant).scalar_subquery()
    return tuple(
        connection.execute(sa.select(count, sa.select(sa.func.max(fixes.c.settled_at)).scalar_subquery())).one()
    )


def of_types(connection: sa.Connection, scope: Scope, types: Collection[EntityType]) -> sa.ColumnElement[bool]:
    """Naming the projects leads the planner to the index of types."""
    named = Scope(scope.tenant, scope.projects or tuple(projects(connection, scope.tenant)))
    return within(entities, named) & entities.c.entity_type.in_(types)


def waiting(connection: sa.Connection, scope: Scope) -> Waiting:
    def count(rare: sa.ColumnElement[bool], status: Status) -> sa.ScalarSelect[int]:
        # With the project kept out of WHERE, the small partial index is the best that the planner has.
        is_wanted = within(entities, scope) & (entities.c.status == status)
        counted = sa.select(sa.func.count(sa.case((is_wanted, 1))))
        return counted.where(entities.c.tenant == scope.tenant, rare).scalar_subquery()

    counts = sa.select(
        count(sa.and_(is_inactive), "proposed").label("proposed"),
        count(entities.c.needs_review.is_not(None), "active").label("flagged"),
        sa.select(sa.func.count()).where(within(threads, scope), threads.c.state == "open").label("candidates"),
    )
    return Waiting.model_validate(connection.execute(counts).mappings().one())


def _distinct(column: sa.ColumnElement[str], *conditions: sa.ColumnElement[bool]) -> sa.Select[str]:
    """Hops from one value to the next in an index, where DISTINCT would read all of it."""
    least = sa.select(sa.func.min(column).label("name")).where(*conditions)
    hops = least.cte("hops", recursive=True)
    following = least.where(column > hops.c.name).correlate(hops).scalar_subquery()
    hops = hops.union_all(sa.select(following).where(hops.c.name.is_not(None)))
    return sa.select(hops.c.name).where(hops.c.name.is_not(None))
