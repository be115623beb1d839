"""The errors that runs met, solved or not."""

from collections.abc import Sequence
from functools import lru_cache

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.context import Seen
from hardwon.model.fixes import KnownError
from hardwon.model.lessons import Sighting
from hardwon.store.columns import within
from hardwon.store.fixes import BEST_FIRST
from hardwon.store.runs import Run
from hardwon.store.tables import entities, fixes, sightings

_RUNS = sa.func.count(sightings.c.run_pk.distinct())
_PASSED = sa.func.count(sa.case((sightings.c.passed_on_retry, sightings.c.run_pk)).distinct())


def replace(connection: sa.Connection, run: Run, found: Sequence[Sighting]) -> None:
    connection.execute(sightings.delete().filter_by(run_pk=run.pk))
    rows = [
        one.symptom.model_dump(include={"tool", "signature"})
        | {"error": one.symptom.error or one.symptom.command, "passed_on_retry": one.passed_on_retry, "at": one.at}
        for one in found
    ]
    if rows:
        connection.execute(sightings.insert().values(run_pk=run.pk, tenant=run.tenant, project=run.project), rows)


def seen(connection: sa.Connection, scope: Scope, tool: str, signature: str) -> Seen:
    """An empty tool stands for any."""
    runs, passed = connection.execute(_seen(scope, tool), {"signature": signature}).one()
    return Seen(runs=runs, passed_on_retry=passed)


@lru_cache(maxsize=256)
def _seen(scope: Scope, tool: str) -> sa.Executable:
    counted = sa.select(_RUNS, _PASSED).where(
        within(sightings, scope), sightings.c.signature == sa.bindparam("signature")
    )
    return counted.where(sightings.c.tool == tool) if tool else counted


def commonest(
    connection: sa.Connection, scope: Scope, solved: bool | None, offset: int, limit: int
) -> list[KnownError]:
    identity = sightings.c["tenant", "project", "tool", "signature"]
    errors = (
        sa.select(
            *identity,
            sa.func.min(sightings.c.error).label("error"),
            _RUNS.label("runs"),
            _PASSED.label("passed_on_retry"),
            sa.func.max(sightings.c.at).label("last_seen"),
        )
        .where(within(sightings, scope))
        .group_by(*identity)
        .subquery()
    )
    best_fix = (
        sa.select(entities.c.id)
        .join_from(fixes, entities)
        .where(*(fixes.c[name] == errors.c[name] for name in ("tenant", "project", "signature")))
        .where(fixes.c.tool.in_([errors.c.tool, ""]), entities.c.status == "active")
        .order_by(*BEST_FIRST)
        .limit(1)
        .scalar_subquery()
    )
    found = sa.select(errors, best_fix.label("fix_id"))
    if solved is not None:
        found = found.where(best_fix.is_not(None) if solved else best_fix.is_(None))
    order = errors.c.runs.desc(), errors.c.last_seen.desc(), *errors.c["project", "tool", "signature"]
    rows = connection.execute(found.order_by(*order).offset(offset).limit(limit)).mappings()
    return [KnownError.model_validate(row) for row in rows]
