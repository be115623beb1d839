"""The records of runs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from hardwon.learn import Outline
from hardwon.model.evidence import Ingest, Record
from hardwon.store.columns import among
from hardwon.store.entities import new_id
from hardwon.store.runs import Run
from hardwon.store.tables import entities, records

_OWN_FIELDS = ("role", "tool", "exit_code", "is_error", "cwd", "command")
_TITLE_LENGTH = 100


@dataclass(frozen=True)
class NewRecord:
    position: int
    digest: str
    record: Record


@dataclass(frozen=True)
class StoredRecord:
    pk: int
    run_pk: int
    ingest_id: str
    source: str | None
    record: Record
    """With its position and its time filled in."""


def add(connection: sa.Connection, run: Run, ingest: Ingest, new: Sequence[NewRecord], now: datetime) -> list[int]:
    if not new:
        return []
    ids = [new_id("rec") for _ in new]
    common = entities.insert().values(
        tenant=run.tenant, project=run.project, entity_type="record", status="active", source=ingest.source
    )
    texts = [_entity_row(id, one.record, now) for id, one in zip(ids, new, strict=True)]
    pks: dict[str, int] = dict(connection.execute(common.returning(entities.c.id, entities.c.pk), texts).all())
    rows = [
        {"entity_pk": pks[id], "position": one.position, "digest": one.digest}
        | {field: getattr(one.record, field) for field in _OWN_FIELDS}
        for id, one in zip(ids, new, strict=True)
    ]
    connection.execute(records.insert().values(run_pk=run.pk, ingest_id=ingest.ingest_id), rows)
    return [pks[id] for id in ids]


def places(connection: sa.Connection, run_pk: int) -> dict[int, tuple[int, str]]:
    """The key and the digest of the record at each position, in order."""
    found = sa.select(*records.c["position", "entity_pk", "digest"]).filter_by(run_pk=run_pk).order_by("position")
    return {position: (pk, digest) for position, pk, digest in connection.execute(found)}


def of_run(connection: sa.Connection, run_pk: int) -> list[StoredRecord]:
    return _read(connection, records.c.run_pk == run_pk)


def get(connection: sa.Connection, pks: Collection[int]) -> list[StoredRecord]:
    return _read(connection, among(records.c.entity_pk, pks))


def ids_at(connection: sa.Connection, run_pk: int, positions: Collection[int]) -> list[str]:
    found = sa.select(entities.c.id).join(records).where(records.c.run_pk == run_pk, records.c.position.in_(positions))
    return list(connection.scalars(found.order_by(records.c.position)))


def describe(connection: sa.Connection, outlines: Mapping[int, Outline]) -> None:
    if rows := [{"record": pk, "tool": outline.tool, "title": outline.title} for pk, outline in outlines.items()]:
        connection.execute(entities.update().filter_by(pk=sa.bindparam("record")), rows)


def _entity_row(id: str, record: Record, now: datetime) -> dict[str, object]:
    is_dated = record.timestamp is not None and record.timestamp.year > 1  # year 1 is Go's zero value
    title = (record.command or record.text)[:_TITLE_LENGTH].partition("\n")[0]
    return {"id": id, "timestamp": record.timestamp if is_dated else now, "title": title, "content": record.text}


def _read(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[StoredRecord]:
    found = sa.select(records, *entities.c["source", "timestamp", "content"]).join_from(records, entities)
    return [
        StoredRecord(
            row.entity_pk,
            row.run_pk,
            row.ingest_id,
            row.source,
            Record.model_construct(
                text=row.content,
                timestamp=row.timestamp,
                source_position=row.position,
                **{field: getattr(row, field) for field in _OWN_FIELDS},
            ),
        )
        for row in connection.execute(found.where(condition).order_by(records.c.position))
    ]
