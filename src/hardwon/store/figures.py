"""Counts over the errors that runs met, the fixes that answered them, and the queue."""

from datetime import datetime

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.overview import Day, UsedFix
from hardwon.store.columns import within
from hardwon.store.sightings import IDENTITY, fixes_for
from hardwon.store.tables import entities, fixes, ingests, jobs, occurrences, outcomes, sightings, versions


def by_day(connection: sa.Connection, scope: Scope, since: datetime) -> list[Day]:
    """Only the days on which an error was met."""
    in_period, day = within(sightings, scope) & (sightings.c.at >= since), sa.func.date(sightings.c.at).label("day")
    errors = sa.select(*IDENTITY).where(in_period).distinct().cte("errors").prefix_with("MATERIALIZED")
    # Each error's fixes are looked up once, and not for each time that it was met.
    fix = fixes.alias()
    its_fixes = errors.join(fix, fix.c.entity_pk.in_(fixes_for(errors).with_only_columns(entities.c.pk)))
    learned = sa.exists().where(
        occurrences.c.fix_pk == fix.c.entity_pk,
        occurrences.c.at < sightings.c.at,
        occurrences.c.run_pk != sightings.c.run_pk,
    )
    written = sa.exists().where(versions.c.entity_pk == fix.c.entity_pk, versions.c.at < sightings.c.at)
    known = sa.select(day, sa.func.count(sightings.c.pk.distinct())).where(sightings.c.at >= since, learned | written)
    known = known.select_from(its_fixes.join(sightings, sa.and_(*(one == errors.c[one.name] for one in IDENTITY))))
    answered = dict(connection.execute(known.group_by(day)).all())
    met = connection.execute(sa.select(day, sa.func.count()).where(in_period).group_by(day))
    return [Day(day=day, met=count, answered=answered.get(day, 0)) for day, count in met]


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
