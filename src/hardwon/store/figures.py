"""Counts over the errors that runs met, the fixes that answered them, and the queue."""

from datetime import datetime

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.overview import Day, UsedFix
from hardwon.store.columns import within
from hardwon.store.sightings import fixes_for
from hardwon.store.tables import entities, fixes, ingests, jobs, occurrences, outcomes, sightings, versions


def by_day(connection: sa.Connection, scope: Scope, since: datetime) -> list[Day]:
    """Only the days on which an error was met."""
    learned = sa.exists().where(
        occurrences.c.fix_pk == fixes.c.entity_pk,
        occurrences.c.at < sightings.c.at,
        occurrences.c.run_pk != sightings.c.run_pk,
    )
    written = sa.exists().where(versions.c.entity_pk == fixes.c.entity_pk, versions.c.at < sightings.c.at)
    was_there = learned.correlate(fixes, sightings) | written.correlate(fixes, sightings)
    was_known = fixes_for(sightings).where(was_there).exists()
    day = sa.func.date(sightings.c.at).label("day")
    counted = sa.select(day, sa.func.count().label("met"), sa.func.count(sa.case((was_known, 1))).label("answered"))
    rows = connection.execute(counted.where(within(sightings, scope), sightings.c.at >= since).group_by(day))
    return [Day.model_validate(row) for row in rows.mappings()]


def most_used(connection: sa.Connection, scope: Scope, since: datetime, limit: int) -> list[UsedFix]:
    own = fixes.c.entity_pk
    in_runs = sa.select(sa.func.count(occurrences.c.run_pk.distinct()))
    in_runs = in_runs.where(occurrences.c.fix_pk == own, occurrences.c.at >= since)
    reported = sa.select(sa.func.count()).where(outcomes.c.entity_pk == own, outcomes.c.success, outcomes.c.at >= since)
    uses = (in_runs.scalar_subquery() + reported.scalar_subquery()).label("successes")
    found = sa.select(*entities.c["id", "title"], *fixes.c["project", "tool"], uses).join_from(fixes, entities)
    found = found.where(within(fixes, scope), fixes.c.successes > 0, entities.c.status == "active")
    rows = connection.execute(found.order_by(uses.desc(), own).limit(limit))
    return [UsedFix.model_validate(row) for row in rows.mappings() if row["successes"]]


def jobs_unfinished(connection: sa.Connection, scope: Scope) -> tuple[int, int]:
    """How many are waiting or under way, and how many have failed."""
    of_scope = sa.exists().where(ingests.c.pk == jobs.c.ingest_pk, within(ingests, scope))
    counted = sa.select(jobs.c.status, sa.func.count()).where(jobs.c.status != "done", of_scope)
    found = dict(connection.execute(counted.group_by(jobs.c.status)).all())
    return found.get("pending", 0) + found.get("processing", 0), found.get("failed", 0)
