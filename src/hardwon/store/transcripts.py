"""Read runs and their records a page at a time."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.transcripts import RunSummary, ShownRecord
from hardwon.store.columns import among, cut_to_ends, within
from hardwon.store.tables import entities, ingests, jobs, occurrences, records, runs, sightings

_END_LENGTH = 2000
"""A longer text than two of these is cut to its ends."""
_NEAR = timedelta(minutes=1)
_OPENING = 20
"""A run is titled by the user's first message that is no slash command, if that is among so many records."""
_RECORDS = sa.select(entities.c.title).join_from(records, entities).where(records.c.run_pk == runs.c.pk)
_BEGAN = (
    _RECORDS.with_only_columns(entities.c.timestamp).order_by(records.c.position).limit(1).correlate(runs)
).scalar_subquery()
_IS_CUT = sa.func.length(entities.c.content) > 2 * _END_LENGTH
_SHOWN = sa.select(
    *entities.c["id", "tool"],
    *records.c["position", "role", "exit_code", "is_error"],
    sa.func.substr(records.c.command, 1, _END_LENGTH).label("command"),
    cut_to_ends(entities.c.content, _END_LENGTH).label("text"),
    (_IS_CUT | (sa.func.length(sa.func.coalesce(records.c.command, "")) > _END_LENGTH)).label("is_cut"),
).join_from(records, entities)


def newest(connection: sa.Connection, scope: Scope, only_failed: bool, offset: int, limit: int) -> list[int]:
    """By when they began, because logs are imported in any order."""
    found = _listed(scope, only_failed).order_by(_BEGAN.desc(), runs.c.pk.desc())
    return list(connection.scalars(found.offset(offset).limit(limit)))


def count(connection: sa.Connection, scope: Scope, only_failed: bool) -> int:
    return connection.execute(_listed(scope, only_failed).with_only_columns(sa.func.count(runs.c.pk))).scalar_one()


def _listed(scope: Scope, only_failed: bool) -> sa.Select[int]:
    """A decision is stored as a run without records, and is left out."""
    found = sa.select(runs.c.pk).where(within(runs, scope), sa.exists().where(records.c.run_pk == runs.c.pk))
    if only_failed:
        found = found.where(
            runs.c.pk.in_(sa.select(ingests.c.run_pk).join_from(ingests, jobs).where(jobs.c.status == "failed"))
        )
    return found


def summaries(connection: sa.Connection, pks: Sequence[int]) -> list[RunSummary]:
    """In the order of `pks`."""

    def count(column: sa.Column[int], name: str) -> sa.Label[int]:
        counted = sa.select(sa.func.count(column.distinct())).where(column.table.c.run_pk == runs.c.pk)
        return counted.correlate(runs).label(name)

    urgency = sa.case((jobs.c.status == "failed", 0), (jobs.c.status == "done", 2), else_=1)
    part = (
        sa.select(ingests.c.pk)
        .join_from(ingests, jobs)
        .where(ingests.c.run_pk == runs.c.pk)
        .order_by(urgency, ingests.c.pk)
    )
    asked = _RECORDS.where(records.c.role == "user", records.c.position < _OPENING, ~entities.c.title.startswith("/"))
    found = sa.select(
        *runs.c["pk", "project", "run_id"],
        *ingests.c["ingest_id", "source", "received_at"],
        *jobs.c["status", "error"],
        sa.func.coalesce(
            *(one.order_by(records.c.position).limit(1).correlate(runs).scalar_subquery() for one in (asked, _RECORDS))
        ).label("title"),
        _BEGAN.label("began_at"),
        count(ingests.c.pk, "parts"),
        count(records.c.position, "records"),
        count(sightings.c.pk, "errors"),
        count(occurrences.c.fix_pk, "fixes"),
    ).join_from(runs, ingests, ingests.c.pk == part.limit(1).correlate(runs).scalar_subquery())
    rows = connection.execute(found.join_from(ingests, jobs).where(among(runs.c.pk, pks))).mappings()
    by_pk = {row["pk"]: RunSummary.model_validate(row) for row in rows}
    return [by_pk[pk] for pk in pks if pk in by_pk]


def parts(connection: sa.Connection, run_pk: int) -> list[str]:
    """The ids of a run's ingests, newest first."""
    found = sa.select(ingests.c.ingest_id).where(ingests.c.run_pk == run_pk)
    return list(connection.scalars(found.order_by(ingests.c.pk.desc())))


def starting_at(connection: sa.Connection, run_pk: int, start: int, limit: int) -> list[ShownRecord]:
    return _read(connection, (records.c.run_pk == run_pk) & (records.c.position >= start), limit)


def at(connection: sa.Connection, run_pk: int, positions: Collection[int]) -> list[ShownRecord]:
    return _read(connection, (records.c.run_pk == run_pk) & among(records.c.position, positions), None)


def of_keys(connection: sa.Connection, pks: Collection[int]) -> dict[int, tuple[str, ShownRecord]]:
    """Each with its ingest's id."""
    found = _SHOWN.add_columns(*records.c["entity_pk", "ingest_id"]).where(among(records.c.entity_pk, pks))
    rows = connection.execute(found).mappings()
    return {row["entity_pk"]: (row["ingest_id"], ShownRecord.model_validate(row)) for row in rows}


def around(
    connection: sa.Connection, scope: Scope, run_id: str, moment: datetime, role: str
) -> Iterator[tuple[str, ShownRecord]]:
    """What a named run recorded in this role at about that time, the nearest first, each with its ingest's id."""
    run = sa.select(runs.c.pk).where(within(runs, scope), runs.c.run_id == run_id).scalar_subquery()
    at = sa.select(entities.c.timestamp).where(entities.c.pk == records.c.entity_pk).scalar_subquery()
    found = sa.select(*records.c["run_pk", "position", "ingest_id"], at.label("at"))
    found = found.where(records.c.run_pk == run, records.c.role == role, at.between(moment - _NEAR, moment + _NEAR))
    for row in sorted(connection.execute(found), key=lambda row: abs(row.at - moment)):
        yield row.ingest_id, starting_at(connection, row.run_pk, row.position, 1)[0]


def start_before(connection: sa.Connection, run_pk: int, start: int, limit: int) -> int | None:
    """Where the page that ends before `start` begins."""
    earlier = sa.select(records.c.position).where(records.c.run_pk == run_pk, records.c.position < start)
    return min(connection.scalars(earlier.order_by(records.c.position.desc()).limit(limit)), default=None)


def _read(connection: sa.Connection, condition: sa.ColumnElement[bool], limit: int | None) -> list[ShownRecord]:
    rows = connection.execute(_SHOWN.where(condition).order_by("position").limit(limit))
    return [ShownRecord.model_validate(row) for row in rows.mappings()]
