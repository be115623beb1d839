"""Ingests, and which records each of them delivered."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.evidence import Ingest, JobStatus
from hardwon.store.columns import among, within
from hardwon.store.runs import Run
from hardwon.store.tables import deliveries, entities, ingests, jobs, records

_ADD = ingests.insert().returning(ingests.c.pk)
_STATED = (
    sa.select(*ingests.c["success", "workflow"]).filter_by(run_pk=sa.bindparam("pk")).order_by(ingests.c.pk.desc())
)
_TEACHING = sa.select(*ingests.c["ingest_id", "no_lessons", "workflow", "is_contributed"]).filter_by(
    run_pk=sa.bindparam("pk")
)
_COUNT_OF_RUN = sa.select(sa.func.count()).where(ingests.c.run_pk == sa.bindparam("pk"))
_DELIVERED = sa.select(deliveries.c.record_pk).filter_by(ingest_pk=sa.bindparam("pk"))
_COUNT_DELIVERED = _DELIVERED.with_only_columns(sa.func.count())


@dataclass(frozen=True)
class StoredIngest:
    pk: int
    run_pk: int
    project: str
    ingest_id: str
    digest: str
    job_id: str
    status: JobStatus
    error: str | None


def named(connection: sa.Connection, scope: Scope, ingest_id: str) -> list[StoredIngest]:
    """One for each project that has an ingest of this id."""
    return [StoredIngest(*row) for row in connection.execute(_named(scope), {"ingest_id": ingest_id})]


@lru_cache(maxsize=256)
def _named(scope: Scope) -> sa.Executable:
    own = ingests.c["pk", "run_pk", "project", "ingest_id", "digest"]
    found = sa.select(*own, *jobs.c["id", "status", "error"]).join_from(ingests, jobs)
    return found.where(within(ingests, scope), ingests.c.ingest_id == sa.bindparam("ingest_id"))


def add(
    connection: sa.Connection, run: Run, ingest: Ingest, digest: str, now: datetime, *, is_contributed: bool
) -> int:
    sent = ingest.model_dump(include={"ingest_id", "source", "success", "workflow", "no_lessons"})
    sent["is_contributed"] = is_contributed
    row = {"tenant": run.tenant, "project": run.project, "run_pk": run.pk, "digest": digest, "received_at": now}
    return int(connection.execute(_ADD, row | sent).scalar_one())


def deliver(connection: sa.Connection, pk: int, record_pks: Iterable[int]) -> None:
    if rows := [{"ingest_pk": pk, "record_pk": record} for record in record_pks]:
        connection.execute(deliveries.insert(), rows)


def stated_of_run(connection: sa.Connection, run_pk: int) -> tuple[bool | None, str | None]:
    """How the run ended, if its last ingest says so, and its workflow type."""
    rows = connection.execute(_STATED, {"pk": run_pk}).all()
    workflow = next((row.workflow for row in rows if row.workflow), None)
    # A workflow's end is final, though a part that was recorded earlier may arrive after it.
    return next((row.success for row in (rows if workflow else rows[:1]) if row.success is not None), None), workflow


def teaching(connection: sa.Connection, run_pk: int) -> dict[str, bool]:
    """The ids of the run's ingests that may teach lessons, and whether each came with the right to approve."""
    rows = connection.execute(_TEACHING, {"pk": run_pk})
    return {row.ingest_id: not row.is_contributed for row in rows if not (row.no_lessons or row.workflow)}


def count_of_run(connection: sa.Connection, run_pk: int) -> int:
    return connection.execute(_COUNT_OF_RUN, {"pk": run_pk}).scalar_one()


def count_records(connection: sa.Connection, pk: int) -> int:
    return connection.execute(_COUNT_DELIVERED, {"pk": pk}).scalar_one()


def delivered(connection: sa.Connection, pk: int) -> list[int]:
    return list(connection.scalars(_DELIVERED, {"pk": pk}))


def delete(connection: sa.Connection, pk: int) -> list[int]:
    """Returns the records that no other ingest delivered. The rest pass to the first one that did."""
    own = delivered(connection, pk)
    connection.execute(ingests.delete().filter_by(pk=pk))
    others = sa.select(deliveries.c.record_pk, ingests.c.ingest_id, ingests.c.source).join_from(deliveries, ingests)
    rows = connection.execute(others.where(among(deliveries.c.record_pk, own)).order_by(ingests.c.pk.desc()))
    heirs = {record: {"record": record, "heir": heir, "origin": source} for record, heir, source in rows}
    if heirs:
        record, rewritten = sa.bindparam("record", type_=sa.BigInteger), list(heirs.values())
        connection.execute(
            records.update().filter_by(entity_pk=record).values(ingest_id=sa.bindparam("heir")), rewritten
        )
        connection.execute(entities.update().filter_by(pk=record).values(source=sa.bindparam("origin")), rewritten)
    return [one for one in own if one not in heirs]
