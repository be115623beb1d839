"""The records of runs."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from hardwon.learn import Outline
from hardwon.model.evidence import Ingest, Record
from hardwon.store.columns import among, among_pks
from hardwon.store.entities import new_id
from hardwon.store.runs import Run
from hardwon.store.tables import entities, records

_OWN_FIELDS = ("role", "tool", "exit_code", "is_error", "cwd", "command")
_TITLE_LENGTH = 100
_IS_OF_RUN = records.c.run_pk == sa.bindparam("run_pk")
_WHOLE = sa.select(records, *entities.c["source", "timestamp", "content"]).join(entities).order_by(records.c.position)
_OF_RUN = _WHOLE.where(_IS_OF_RUN)
_SINCE = _OF_RUN.where(records.c.position >= sa.bindparam("position"))
_COUNT = sa.select(sa.func.count()).where(_IS_OF_RUN)
_BEFORE = (
    _OF_RUN.where(records.c.position < sa.bindparam("position"))
    .order_by(None)
    .order_by(records.c.position.desc())
    .limit(1)
)
_GET = _WHOLE.where(among_pks(records.c.entity_pk))
_PLACES = sa.select(*records.c["position", "entity_pk", "digest"]).where(_IS_OF_RUN).order_by(records.c.position)
_ADD_ENTITIES = entities.insert().values(entity_type="record", status="active").returning(*entities.c["id", "pk"])
_DESCRIBE = entities.update().filter_by(pk=sa.bindparam("record"))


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
    common = {"tenant": run.tenant, "project": run.project, "source": ingest.source}
    texts = [common | _entity_row(id, one.record, now) for id, one in zip(ids, new, strict=True)]
    pks: dict[str, int] = dict(connection.execute(_ADD_ENTITIES, texts).all())
    rows = [
        {"run_pk": run.pk, "ingest_id": ingest.ingest_id}
        | {"entity_pk": pks[id], "position": one.position, "digest": one.digest}
        | {field: getattr(one.record, field) for field in _OWN_FIELDS}
        for id, one in zip(ids, new, strict=True)
    ]
    connection.execute(records.insert(), rows)
    return [pks[id] for id in ids]


def places(connection: sa.Connection, run_pk: int) -> dict[int, tuple[int, str]]:
    """The key and the digest of the record at each position, in order."""
    rows = connection.execute(_PLACES, {"run_pk": run_pk}).all()
    return {position: (pk, digest) for position, pk, digest in rows}


def of_run(connection: sa.Connection, run_pk: int, since: int = 0) -> list[StoredRecord]:
    return _read(connection, _SINCE, run_pk=run_pk, position=since)


def count_of_run(connection: sa.Connection, run_pk: int) -> int:
    return connection.execute(_COUNT, {"run_pk": run_pk}).scalar_one()


def keys_at(connection: sa.Connection, run_pk: int, positions: Collection[int]) -> dict[int, int]:
    found = sa.select(records.c.position, records.c.entity_pk).filter_by(run_pk=run_pk)
    return dict(connection.execute(found.where(among(records.c.position, positions))).all())


def get(connection: sa.Connection, pks: Collection[int]) -> list[StoredRecord]:
    return _read(connection, _GET, pks=list(pks))


def before(connection: sa.Connection, run_pk: int, position: int) -> Record | None:
    found = _read(connection, _BEFORE, run_pk=run_pk, position=position)
    return found[0].record if found else None


def ids_at(connection: sa.Connection, run_pk: int, positions: Collection[int]) -> list[str]:
    found = sa.select(entities.c.id).join(records).where(records.c.run_pk == run_pk, records.c.position.in_(positions))
    return list(connection.scalars(found.order_by(records.c.position)))


def describe(connection: sa.Connection, outlines: Mapping[int, Outline]) -> None:
    if rows := [{"record": pk, "tool": outline.tool, "title": outline.title} for pk, outline in outlines.items()]:
        connection.execute(_DESCRIBE, rows)


def _entity_row(id: str, record: Record, now: datetime) -> dict[str, object]:
    is_dated = record.timestamp is not None and record.timestamp.year > 1  # year 1 is Go's zero value
    title = (record.command or record.text)[:_TITLE_LENGTH].partition("\n")[0]
    return {"id": id, "timestamp": record.timestamp if is_dated else now, "title": title, "content": record.text}


def _read(connection: sa.Connection, found: sa.Executable, **values: object) -> list[StoredRecord]:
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
        for row in connection.execute(found, values)
    ]
