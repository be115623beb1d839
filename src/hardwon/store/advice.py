"""Find the memories that people wrote, and those that runs keep needing."""

from collections.abc import Collection

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import among, within
from hardwon.store.tables import entities, fixes, occurrences, procedures, records, runs, versions

_IS_ACTIVE = entities.c.status == "active"
_RECORDS_LOOKED_AT = 6000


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
    """Those that worked at least this often, or did before a person corrected them."""
    times = sa.select(sa.func.count()).where(occurrences.c.fix_pk == fixes.c.entity_pk).scalar_subquery()
    was_needed = sa.exists().where(versions.c.entity_pk == fixes.c.entity_pk) & (times >= least)
    found = sa.select(fixes.c.entity_pk).join(entities).where(within(fixes, scope), _IS_ACTIVE)
    best_first = fixes.c.successes.desc(), entities.c.confidence.desc(), fixes.c.signature, fixes.c.remedy
    return list(
        connection.scalars(found.where((fixes.c.successes >= least) | was_needed).order_by(*best_first).limit(limit))
    )


def latest_runs(connection: sa.Connection, scope: Scope) -> dict[int, str | None]:
    """The `run_id`s of those that called a tool, the latest first by the time of their records."""
    newest = sa.select(entities.c.pk, entities.c.timestamp).where(
        within(entities, scope), entities.c.entity_type == "record"
    )
    recent = newest.order_by(entities.c.timestamp.desc()).limit(_RECORDS_LOOKED_AT).subquery()
    found = sa.select(runs.c.pk, runs.c.run_id).join(records).join(recent, recent.c.pk == records.c.entity_pk)
    found = found.where(records.c.role == "tool_result").group_by(runs.c.pk, runs.c.run_id)
    latest_first = sa.func.max(recent.c.timestamp).desc(), runs.c.pk.desc()
    return dict(connection.execute(found.order_by(*latest_first)).all())


def fixes_needed_in(connection: sa.Connection, run_pks: Collection[int]) -> list[tuple[int, int]]:
    """Each active fix that worked in one of the runs, with that run."""
    found = sa.select(occurrences.c.fix_pk, occurrences.c.run_pk).join(entities, entities.c.pk == occurrences.c.fix_pk)
    found = found.where(among(occurrences.c.run_pk, run_pks), _IS_ACTIVE)
    return list(connection.execute(found.order_by(occurrences.c.fix_pk)))
