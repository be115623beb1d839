"""Each time that a person taught something, and the note that it counts for."""

from collections.abc import Collection

import sqlalchemy as sa

from hardwon.learn.words import digest
from hardwon.model.access import Scope
from hardwon.model.entities import NOTE_KINDS
from hardwon.model.lessons import Saying, StoredSaying
from hardwon.store.columns import among, within
from hardwon.store.tables import entities, links, records, sayings, turns

_WHOLE = (
    sa.select(sayings, *turns.c["digest", "lineage", "at"], records.c.run_pk)
    .select_from(sayings.join(turns).join(records))
    .order_by(turns.c.at, sayings.c.pk)
)
_OF_RUN = _WHOLE.where(records.c.run_pk == sa.bindparam("run_pk"))
_OF_NOTE = _WHOLE.where(sayings.c.note_pk == sa.bindparam("note_pk"))


def add(connection: sa.Connection, record_pk: int, note_pk: int | None, saying: Saying, *, is_trusted: bool) -> None:
    row = {"record_pk": record_pk, "note_pk": note_pk, "key": digest(saying.statement), "is_trusted": is_trusted}
    connection.execute(sayings.insert(), {**row, "saying": saying})


def of_run(connection: sa.Connection, run_pk: int) -> list[StoredSaying]:
    return _read(connection, _OF_RUN, run_pk=run_pk)


def of_note(connection: sa.Connection, note_pk: int) -> list[StoredSaying]:
    """The oldest first, as in every list here."""
    return _read(connection, _OF_NOTE, note_pk=note_pk)


def of_turn(connection: sa.Connection, record_pk: int) -> list[StoredSaying]:
    return _read(connection, _WHOLE.where(sayings.c.record_pk == record_pk))


def worded(connection: sa.Connection, scope: Scope, statement: str) -> list[StoredSaying]:
    return _read(connection, _WHOLE.where(within(turns, scope), sayings.c.key == digest(statement)))


def move(connection: sa.Connection, pks: Collection[int], note_pk: int) -> None:
    connection.execute(sayings.update().where(among(sayings.c.pk, pks)).values(note_pk=note_pk))


def delete(connection: sa.Connection, pks: Collection[int]) -> None:
    connection.execute(sayings.delete().where(among(sayings.c.pk, pks)))


def notes_said(connection: sa.Connection, scope: Scope) -> set[int]:
    found = sa.select(sayings.c.note_pk).join(turns).where(within(turns, scope), sayings.c.note_pk.is_not(None))
    return set(connection.scalars(found))


def notes_flagged(connection: sa.Connection, scope: Scope) -> set[int]:
    """Erasing a record flags whatever cited it."""
    is_flagged = entities.c.needs_review.is_not(None) & entities.c.entity_type.in_(NOTE_KINDS)
    return set(connection.scalars(sa.select(entities.c.pk).where(within(entities, scope), is_flagged)))


def notes_to_repeat(connection: sa.Connection, scope: Scope, limit: int) -> dict[int, str]:
    """The text of the latest notes that a person's words may count for.

    Not an agent's proposal, which those words would seem to vouch for. Nor one that was replaced: to say it is news.
    """
    newer = entities.alias()
    is_replaced = sa.exists().where(
        links.c.target_pk == entities.c.pk,
        links.c.kind == "supersedes",
        newer.c.pk == links.c.entity_pk,
        newer.c.status != "proposed",
    )
    is_said = sa.exists().where(sayings.c.note_pk == entities.c.pk)
    found = sa.select(entities.c.pk, entities.c.content).where(
        within(entities, scope),
        entities.c.entity_type.in_(NOTE_KINDS),
        is_said | (entities.c.status != "proposed"),
        ~(is_replaced & (entities.c.status == "retired")),
    )
    return dict(sorted(map(tuple, connection.execute(found.order_by(entities.c.pk.desc()).limit(limit)))))


def _read(connection: sa.Connection, found: sa.Executable, **values: object) -> list[StoredSaying]:
    return [StoredSaying.model_validate(dict(row)) for row in connection.execute(found, values).mappings()]
