"""Counts over the errors that runs met, the fixes that answered them, and the queue."""

from datetime import datetime

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.overview import Day, ErrorNamed, MetError, UsedFix
from hardwon.store.columns import within
from hardwon.store.tables import entities, fixes, ingests, jobs, occurrences, sightings, versions

_IDENTITY = sightings.c["signature", "tenant", "project", "tool"]


def by_day(connection: sa.Connection, scope: Scope, since: datetime) -> list[Day]:
    """Only the days on which an error was met."""
    learned = sa.exists().where(
        occurrences.c.fix_pk == fixes.c.entity_pk,
        occurrences.c.at < sightings.c.at,
        occurrences.c.run_pk != sightings.c.run_pk,
    )
    written = sa.exists().where(versions.c.entity_pk == fixes.c.entity_pk, versions.c.at < sightings.c.at)
    was_known = _has_fix(sightings, learned.correlate(fixes, sightings) | written.correlate(fixes, sightings))
    day = sa.func.date(sightings.c.at).label("day")
    counted = sa.select(day, sa.func.count().label("met"), sa.func.count(sa.case((was_known, 1))).label("answered"))
    rows = connection.execute(counted.where(within(sightings, scope), sightings.c.at >= since).group_by(day))
    return [Day.model_validate(row) for row in rows.mappings()]


def most_used(connection: sa.Connection, scope: Scope, limit: int) -> list[UsedFix]:
    found = sa.select(*entities.c["id", "title"], *fixes.c["project", "tool", "successes"]).join_from(fixes, entities)
    found = found.where(within(fixes, scope), fixes.c.successes > 0, entities.c.status == "active")
    rows = connection.execute(found.order_by(fixes.c.successes.desc(), fixes.c.entity_pk).limit(limit))
    return [UsedFix.model_validate(row) for row in rows.mappings()]


def commonest(connection: sa.Connection, scope: Scope, solved: bool | None, offset: int, limit: int) -> list[MetError]:
    return _errors(connection, within(sightings, scope), solved, offset, limit)


def error(connection: sa.Connection, tenant: str, named: ErrorNamed) -> MetError | None:
    return next(iter(_errors(connection, _is(tenant, named), None, 0, 1)), None)


def runs_that_met(connection: sa.Connection, tenant: str, named: ErrorNamed, offset: int, limit: int) -> list[int]:
    found = sa.select(sightings.c.run_pk).where(_is(tenant, named)).order_by(sightings.c.run_pk.desc())
    return list(connection.scalars(found.offset(offset).limit(limit)))


def jobs_unfinished(connection: sa.Connection, scope: Scope) -> tuple[int, int]:
    """How many are waiting or under way, and how many have failed."""
    of_scope = sa.exists().where(ingests.c.pk == jobs.c.ingest_pk, within(ingests, scope))
    counted = sa.select(jobs.c.status, sa.func.count()).where(jobs.c.status != "done", of_scope)
    found = dict(connection.execute(counted.group_by(jobs.c.status)).all())
    return found.get("pending", 0) + found.get("processing", 0), found.get("failed", 0)


def _errors(
    connection: sa.Connection, condition: sa.ColumnElement[bool], solved: bool | None, offset: int, limit: int
) -> list[MetError]:
    """A run has one sighting of an error, so rows count runs. Only the errors on the page have their text read."""
    counts = (
        sa.func.count().label("runs"),
        sa.func.count(sa.case((sightings.c.passed_on_retry, 1))).label("passed_on_retry"),
        sa.func.max(sightings.c.at).label("last_seen"),
        sa.func.max(sightings.c.pk).label("latest"),
    )
    errors = sa.select(*_IDENTITY, *counts).where(condition).group_by(*_IDENTITY).subquery()
    page = sa.select(errors)
    if solved is not None:
        page = page.where(_has_fix(errors) if solved else ~_has_fix(errors))
    order = "runs", "last_seen", "latest"
    shown = page.order_by(*(errors.c[name].desc() for name in order)).offset(offset).limit(limit).subquery()
    found = sa.select(shown, sightings.c.error, _has_fix(shown).label("is_solved"))
    found = found.join_from(shown, sightings, sightings.c.pk == shown.c.latest)
    rows = connection.execute(found.order_by(*(shown.c[name].desc() for name in order)))
    return [MetError.model_validate(row) for row in rows.mappings()]


def _is(tenant: str, named: ErrorNamed) -> sa.ColumnElement[bool]:
    values = named.signature, tenant, named.project, named.tool
    return sa.and_(*(column == value for column, value in zip(_IDENTITY, values, strict=True)))


def _has_fix(error: sa.FromClause, *conditions: sa.ColumnElement[bool]) -> sa.Exists:
    """An active one. A fix that names no tool is one for any."""
    return (
        sa.exists()
        .where(*(fixes.c[name] == error.c[name] for name in ("tenant", "signature", "project")))
        .where((fixes.c.tool == error.c.tool) | (fixes.c.tool == ""))
        .where(entities.c.pk == fixes.c.entity_pk, entities.c.status == "active", *conditions)
        .correlate(error)
    )
