"""Read the entities that a search found."""

from collections.abc import Collection, Mapping
from datetime import datetime
from functools import cache

import sqlalchemy as sa

from hardwon.model.hits import Traits, Turn
from hardwon.model.search import Result
from hardwon.store.columns import among_pks, cut_to_ends, tail
from hardwon.store.entities import from_row
from hardwon.store.search.selection import Selection
from hardwon.store.tables import entities, records

_END_LENGTH = 1500
"""A longer content than two of these is cut to its ends."""
_QUESTION_REACH = 200
_MAX_HOLDERS = 20_000


def neighbours(connection: sa.Connection, pks: Collection[int], reach: int) -> set[int]:
    """These entities, and the records within `reach` positions of them."""
    return {*pks, *connection.scalars(_neighbours(), {"pks": list(pks), "reach": reach}).all()}


def traits(connection: sa.Connection, pks: Collection[int]) -> dict[int, Traits]:
    rows = connection.execute(_traits(), {"pks": list(pks)}).all()
    return {
        pk: Traits(timestamp, confidence, None if run is None else Turn(run, position, opening, asks))
        for pk, timestamp, confidence, run, position, opening, asks in rows
    }


def newest(
    connection: sa.Connection, selection: Selection, before: tuple[datetime, int] | None, limit: int
) -> list[tuple[datetime, int]]:
    """The timestamps and keys of the newest entities that come after `before`."""
    found = sa.select(entities.c.timestamp, entities.c.pk).where(*selection.conditions())
    if before:
        timestamp, pk = before
        found = found.where(
            entities.c.timestamp <= timestamp, (entities.c.timestamp < timestamp) | (entities.c.pk < pk)
        )
    rows = connection.execute(found.order_by(entities.c.timestamp.desc(), entities.c.pk.desc()).limit(limit))
    return [(timestamp, pk) for timestamp, pk in rows]


def holding(connection: sa.Connection, selection: Selection, signs: str) -> dict[int, float]:
    """A query of punctuation alone has no word to look up, so the texts are read, newest first."""
    holds = sa.or_(*(text.contains(signs, autoescape=True) for text in (entities.c.content, records.c.command)))
    found = sa.select(entities.c.pk).outerjoin(records).where(*selection.conditions(), holds)
    newest_first = found.order_by(entities.c.timestamp.desc(), entities.c.pk.desc())
    return dict.fromkeys(connection.scalars(newest_first.limit(_MAX_HOLDERS)), 1.0)


def read(connection: sa.Connection, scores: Mapping[int, float]) -> list[Result]:
    """The entities in the order of `scores`, without any that were erased meanwhile."""
    rows = {row["pk"]: row for row in connection.execute(_results(), {"pks": list(scores)}).mappings()}
    return [from_row(Result, rows[pk], score=round(score, 4)) for pk, score in scores.items() if pk in rows]


@cache
def _neighbours() -> sa.Select[int]:
    seed, near, reach = records.alias(), records.alias(), sa.bindparam("reach", type_=sa.Integer)
    is_near = near.c.position.between(seed.c.position - reach, seed.c.position + reach)
    found = sa.select(near.c.entity_pk).join_from(seed, near, (near.c.run_pk == seed.c.run_pk) & is_near)
    return found.where(among_pks(seed.c.entity_pk))


@cache
def _traits() -> sa.Executable:
    is_message = records.c.role != "tool_result"
    found = sa.select(
        *entities.c["pk", "timestamp", "confidence"],
        *records.c["run_pk", "position"],
        sa.case((is_message, entities.c.title), else_=""),
        sa.case((is_message, tail(entities.c.content, _QUESTION_REACH).contains("?")), else_=False),
    )
    return found.outerjoin_from(entities, records).where(among_pks(entities.c.pk))


@cache
def _results() -> sa.Executable:
    found = sa.select(
        *(column for column in entities.c if column is not entities.c.content),
        cut_to_ends(entities.c.content, _END_LENGTH).label("content"),
        records.c.ingest_id,
        records.c.position.label("source_position"),
    )
    return found.outerjoin_from(entities, records).where(among_pks(entities.c.pk))
