"""How far each growing run has come. It outlives the run's erasure, so it holds a digest and no name."""

import hashlib
from datetime import datetime

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store import former_names
from hardwon.store.columns import within
from hardwon.store.tables import entities, records, run_ends, runs


def get(connection: sa.Connection, tenant: str, project: str, run_id: str) -> int:
    names = former_names.all_of(connection, tenant, project)
    return max(_reached(connection, tenant, _digest(name, run_id)) for name in names)


def last_held(connection: sa.Connection, tenant: str, project: str, run_id: str) -> tuple[int | None, datetime | None]:
    """The position and the time of the run's last record."""
    run = sa.select(runs.c.pk).filter_by(tenant=tenant, project=project, run_id=run_id).scalar_subquery()
    held = sa.select(records.c.position, entities.c.timestamp).join_from(records, entities)
    last = connection.execute(held.where(records.c.run_pk == run).order_by(records.c.position.desc()).limit(1)).first()
    return (last.position, last.timestamp) if last else (None, None)


def advance(connection: sa.Connection, tenant: str, project: str, run_id: str, next_position: int) -> None:
    merge(connection, tenant, _digest(project, run_id), next_position)


def advance_to_records(connection: sa.Connection, after_run_pk: int, scope: Scope | None = None) -> None:
    """For imported or moved runs. A digest names no project, so a project's export comes without its ends."""
    named = runs.c.tenant, runs.c.project, runs.c.run_id
    ends = sa.select(*named, sa.func.max(records.c.position)).join_from(runs, records).group_by(*named)
    ends = ends.where(within(runs, scope)) if scope else ends
    found = connection.execute(ends.where(runs.c.pk > after_run_pk, runs.c.run_id.is_not(None))).all()
    for tenant, project, run_id, last in found:
        advance(connection, tenant, project, run_id, last + 1)


def merge(connection: sa.Connection, tenant: str, digest: str, next_position: int) -> None:
    run = {"tenant": tenant, "digest": digest}
    reached = _reached(connection, tenant, digest)
    if not reached:
        connection.execute(run_ends.insert().values(**run, next_position=next_position))
    elif next_position > reached:
        connection.execute(run_ends.update().filter_by(**run).values(next_position=next_position))


def _reached(connection: sa.Connection, tenant: str, digest: str) -> int:
    return connection.scalar(sa.select(run_ends.c.next_position).filter_by(tenant=tenant, digest=digest)) or 0


def _digest(project: str, run_id: str) -> str:
    return hashlib.sha256(f"{project}\n{run_id}".encode()).hexdigest()
