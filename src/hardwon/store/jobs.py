"""The queue. A job is written with its ingest, and leased to one worker at a time."""

from dataclasses import dataclass
from datetime import datetime
from typing import get_args

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.evidence import JobStatus
from hardwon.store.columns import within
from hardwon.store.entities import new_id
from hardwon.store.tables import ingests, jobs

_FIRST_DUE = (
    sa.select(jobs.c.pk).where(jobs.c.due_at <= sa.bindparam("now")).order_by(jobs.c.due_at, jobs.c.pk).limit(1)
)
_CLAIM = (
    jobs.update()
    .where(jobs.c.pk == _FIRST_DUE.with_for_update(skip_locked=True).correlate(None).scalar_subquery())
    .values(status="processing", claims=jobs.c.claims + 1, due_at=sa.bindparam("until"))
    .returning(*jobs.c["pk", "id", "ingest_pk", "claims", "failures"])
)
_INGEST = sa.select(ingests.c.run_pk, ingests.c.ingest_id).filter_by(pk=sa.bindparam("pk"))
_CHANGE_HELD = jobs.update().filter_by(pk=sa.bindparam("job"), claims=sa.bindparam("claim"), status="processing")


@dataclass(frozen=True)
class Job:
    pk: int
    id: str
    ingest_pk: int
    claims: int
    """Only the latest claim may change the job."""
    failures: int
    run_pk: int
    ingest_id: str


def add(connection: sa.Connection, ingest_pk: int, now: datetime) -> None:
    untried = {"status": "pending", "claims": 0, "failures": 0, "due_at": now}
    connection.execute(jobs.insert(), {"id": new_id("job"), "ingest_pk": ingest_pk, **untried})


def any_due(connection: sa.Connection, now: datetime) -> bool:
    return connection.scalar(_FIRST_DUE, {"now": now}) is not None


def claim(connection: sa.Connection, now: datetime, until: datetime) -> Job | None:
    """The job that has waited longest, or whose worker's lease has run out."""
    if not (row := connection.execute(_CLAIM, {"now": now, "until": until}).first()):
        return None
    ingest = connection.execute(_INGEST, {"pk": row.ingest_pk}).one()
    return Job(**row._asdict(), **ingest._asdict())


def renew(connection: sa.Connection, job: Job, until: datetime) -> None:
    _change_held(connection, job, due_at=until)


def finish(connection: sa.Connection, job: Job) -> None:
    _change_held(connection, job, status="done", due_at=None, error=None)


def fail(connection: sa.Connection, job: Job, error: str, retry_at: datetime | None) -> None:
    status = "pending" if retry_at else "failed"
    _change_held(connection, job, status=status, due_at=retry_at, error=error, failures=job.failures + 1)


def retry(connection: sa.Connection, ingest_pk: int, now: datetime) -> None:
    failed = jobs.update().filter_by(ingest_pk=ingest_pk, status="failed")
    connection.execute(failed.values(status="pending", claims=0, failures=0, due_at=now, error=None))


def count(connection: sa.Connection, scope: Scope) -> dict[JobStatus, int]:
    counted = sa.select(jobs.c.status, sa.func.count()).join(ingests).where(within(ingests, scope))
    found = dict(connection.execute(counted.group_by(jobs.c.status)).all())
    return {status: found.get(status, 0) for status in get_args(JobStatus)}


def failed_ingests(connection: sa.Connection, scope: Scope, limit: int) -> list[str]:
    found = sa.select(ingests.c.ingest_id).join(jobs).where(within(ingests, scope), jobs.c.status == "failed")
    return list(connection.scalars(found.order_by(jobs.c.pk.desc()).limit(limit)))


def backlog(connection: sa.Connection) -> tuple[int, datetime | None]:
    """How many jobs of any tenant have not ended, and when the oldest of them came."""
    waiting = sa.select(sa.func.count(), sa.func.min(ingests.c.received_at)).join_from(jobs, ingests)
    depth, oldest = connection.execute(waiting.where(jobs.c.due_at.is_not(None))).one()
    return depth, oldest


def _change_held(connection: sa.Connection, job: Job, **changes: object) -> None:
    connection.execute(_CHANGE_HELD, {"job": job.pk, "claim": job.claims, **changes})
