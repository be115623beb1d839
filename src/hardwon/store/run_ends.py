"""How far each growing run has come. It outlives the run's erasure, so it holds a digest and no name."""

import hashlib

import sqlalchemy as sa

from hardwon.store.tables import run_ends


def get(connection: sa.Connection, tenant: str, project: str, run_id: str) -> int:
    found = sa.select(run_ends.c.next_position).filter_by(tenant=tenant, digest=_digest(project, run_id))
    return connection.scalar(found) or 0


def advance(connection: sa.Connection, tenant: str, project: str, run_id: str, next_position: int) -> None:
    run = {"tenant": tenant, "digest": _digest(project, run_id)}
    reached = get(connection, tenant, project, run_id)
    if not reached:
        connection.execute(run_ends.insert().values(**run, next_position=next_position))
    elif next_position > reached:
        connection.execute(run_ends.update().filter_by(**run).values(next_position=next_position))


def _digest(project: str, run_id: str) -> str:
    return hashlib.sha256(f"{project}\n{run_id}".encode()).hexdigest()
