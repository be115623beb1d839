"""The errors that runs met, solved or not."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache
from typing import Any

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.context import Seen
from hardwon.model.fixes import KnownError
from hardwon.model.occurrences import Sighting
from hardwon.model.overview import ErrorNamed
from hardwon.store.columns import within
from hardwon.store.fixes import BEST_FIRST
from hardwon.store.runs import Run
from hardwon.store.tables import entities, fixes, occurrences, sightings

IDENTITY = sightings.c["signature", "tenant", "project", "tool"]
_RUNS = sa.func.count(sightings.c.run_pk.distinct())
_PASSED = sa.func.count(sa.case((sightings.c.passed_on_retry, sightings.c.run_pk)).distinct())
_AT_ONCE = 500
_REMOVE = sightings.delete().filter_by(run_pk=sa.bindparam("run_pk"))


def replace(connection: sa.Connection, run: Run, found: Sequence[Sighting], since: int = 0) -> None:
    """Those that were last seen before `since` are stored already."""
    found = [one for one in found if one.position >= since]
    if not since:
        connection.execute(_REMOVE, {"run_pk": run.pk})
    elif found:
        errors = [(one.symptom.tool, one.symptom.signature) for one in found]
        is_met = sa.tuple_(sightings.c.tool, sightings.c.signature).in_
        for start in range(0, len(errors), _AT_ONCE):
            connection.execute(_REMOVE.where(is_met(errors[start : start + _AT_ONCE])), {"run_pk": run.pk})
    rows = [
        {"run_pk": run.pk, "tenant": run.tenant, "project": run.project}
        | one.symptom.model_dump(include={"tool", "signature"})
        | {"error": one.symptom.error or one.symptom.command, "passed_on_retry": one.passed_on_retry, "at": one.at}
        for one in found
    ]
    if rows:
        connection.execute(sightings.insert(), rows)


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
    return _errors(connection, within(sightings, scope), solved, offset, limit)


def count(connection: sa.Connection, scope: Scope, solved: bool | None) -> int:
    errors = sa.select(*IDENTITY).where(within(sightings, scope)).distinct().subquery()
    counted = sa.select(sa.func.count()).select_from(errors)
    if solved is not None:
        counted = counted.where(fixes_for(errors).exists() if solved else ~fixes_for(errors).exists())
    return connection.execute(counted).scalar_one()


def unsolved_since(connection: sa.Connection, scope: Scope, since: datetime, limit: int) -> list[KnownError]:
    return _errors(connection, within(sightings, scope) & (sightings.c.at >= since), False, 0, limit)


def error(connection: sa.Connection, tenant: str, named: ErrorNamed) -> KnownError | None:
    return next(iter(_errors(connection, _is(tenant, named), None, 0, 1)), None)


def runs_that_met(connection: sa.Connection, tenant: str, named: ErrorNamed, offset: int, limit: int) -> list[int]:
    found = sa.select(sightings.c.run_pk).where(_is(tenant, named)).order_by(sightings.c.run_pk.desc())
    return list(connection.scalars(found.offset(offset).limit(limit)))


def fixes_for(error: sa.FromClause) -> sa.Select[str]:
    """The ids of its fixes that are active and not in doubt, as a subquery. A fix that names no tool is one for any."""
    is_own = (fixes.c.signature == error.c.signature) & ((fixes.c.tool == error.c.tool) | (fixes.c.tool == ""))
    own = sa.select(fixes.c.entity_pk).where(fixes.c.tenant == error.c.tenant, is_own).correlate(error)
    overcame = sa.select(occurrences.c.fix_pk).where(occurrences.c.signature == error.c.signature).correlate(error)
    return (
        sa.select(entities.c.id)
        .join_from(fixes, entities)
        .where(fixes.c.entity_pk.in_(sa.union_all(own, overcame)), entities.c.status == "active", ~fixes.c.is_in_doubt)
        # As expressions, or the planner would walk through all of the project's entities for each error.
        .where(*(entities.c[name].concat("") == error.c[name] for name in ("tenant", "project")))
        .correlate(error)
    )


def _errors(
    connection: sa.Connection, condition: sa.ColumnElement[bool], solved: bool | None, offset: int, limit: int
) -> list[KnownError]:
    """Only the errors on the page have their text read and their fix chosen."""
    counts = _RUNS.label("runs"), _PASSED.label("passed_on_retry"), sa.func.max(sightings.c.at).label("last_seen")
    errors = sa.select(*IDENTITY, *counts).where(condition).group_by(*IDENTITY).subquery()
    page = sa.select(errors)
    if solved is not None:
        page = page.where(fixes_for(errors).exists() if solved else ~fixes_for(errors).exists())
    shown = page.order_by(*_commonest_first(errors)).offset(offset).limit(limit).subquery()
    text = sa.select(sa.func.min(sightings.c.error)).where(*(column == shown.c[column.name] for column in IDENTITY))
    best_fix = fixes_for(shown).order_by(*BEST_FIRST).limit(1)
    found = sa.select(shown, text.label("error"), best_fix.label("fix_id")).order_by(*_commonest_first(shown))
    return [KnownError.model_validate(row) for row in connection.execute(found).mappings()]


def _commonest_first(errors: sa.FromClause) -> tuple[sa.ColumnElement[Any], ...]:
    return errors.c.runs.desc(), errors.c.last_seen.desc(), errors.c.project, errors.c.tool, errors.c.signature


def _is(tenant: str, named: ErrorNamed) -> sa.ColumnElement[bool]:
    values = named.signature, tenant, named.project, named.tool
    return sa.and_(*(column == value for column, value in zip(IDENTITY, values, strict=True)))
