"""The times that people had to say a lesson again."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import within
from hardwon.store.tables import entities, links, sayings, turns, versions


class Repeat(NamedTuple):
    note_pk: int
    record_pk: int
    at: datetime
    was_active: bool
    is_wrong: bool


def since(connection: sa.Connection, scope: Scope, moment: datetime) -> list[Repeat]:
    """The latest first, and once for each turn however many forks have it. A dismissed lesson was none."""
    earlier, its_turn = sayings.alias(), turns.alias()
    was_said = sa.exists().where(
        earlier.c.note_pk == sayings.c.note_pk,
        its_turn.c.record_pk == earlier.c.record_pk,
        its_turn.c.at < turns.c.at,
        its_turn.c.digest != turns.c.digest,
    )
    was_active = sa.exists().where(
        versions.c.entity_pk == sayings.c.note_pk, versions.c.status == "active", versions.c.at < turns.c.at
    )
    is_disputed = sa.exists().where(
        links.c.entity_pk == sayings.c.note_pk, links.c.kind == "disputed", links.c.target_pk == sayings.c.record_pk
    )
    found = (
        sa.select(turns.c.digest, sayings.c.note_pk, sayings.c.record_pk, turns.c.at, was_active, is_disputed)
        .select_from(sayings.join(turns).join(entities, entities.c.pk == sayings.c.note_pk))
        .where(within(turns, scope), turns.c.at >= moment, entities.c.status != "retired", was_said | was_active)
        .order_by(turns.c.at.desc(), sayings.c.record_pk.desc())
    )
    return list({(row.digest, row.note_pk): Repeat._make(row[1:]) for row in connection.execute(found)}.values())
