"""The records in which a person spoke, and the distiller's way through them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.columns import among, within
from hardwon.store.runs import Run
from hardwon.store.tables import records, turns

State = Literal["unread", "read", "erased"]
"""A turn is `erased` once its lesson was, and then teaches nothing."""

_WHOLE = sa.select(
    *turns.c["record_pk", "project", "at", "length", "state", "batch"], *records.c["run_pk", "position"]
).join(records)
_OF_RUN = _WHOLE.where(records.c.run_pk == sa.bindparam("run_pk"))
_STATES = _OF_RUN.with_only_columns(records.c.position, turns.c.record_pk, turns.c.state).where(
    records.c.position >= sa.bindparam("since")
)
_IN_ORDER = turns.c.at, turns.c.record_pk


@dataclass(frozen=True)
class NewTurn:
    record_pk: int
    digest: str
    lineage: Sequence[str]
    at: datetime
    length: int


@dataclass(frozen=True)
class StoredTurn:
    record_pk: int
    project: str
    at: datetime
    length: int
    state: State
    batch: str | None
    run_pk: int
    position: int


def add(connection: sa.Connection, run: Run, new: Sequence[NewTurn]) -> None:
    """A copy of a turn is not read again, and is erased if that is."""
    place = Scope(run.tenant, (run.project,))
    for turn in new:
        copied = set(
            connection.scalars(sa.select(turns.c.state).where(within(turns, place), turns.c.digest == turn.digest))
        )
        state = "erased" if "erased" in copied else "read" if copied else "unread"
        connection.execute(turns.insert(), {**vars(turn), "tenant": run.tenant, "project": run.project, "state": state})


def states_of_run(connection: sa.Connection, run_pk: int, since: int = 0) -> dict[int, tuple[int, State]]:
    """The key and the state of the turn at each position."""
    rows = connection.execute(_STATES, {"run_pk": run_pk, "since": since})
    return {position: (pk, state) for position, pk, state in rows}


def latest(connection: sa.Connection, scope: Scope, limit: int) -> list[StoredTurn]:
    found = _WHOLE.where(within(turns, scope), turns.c.state != "erased")
    return _read(connection, found.order_by(*(column.desc() for column in _IN_ORDER)).limit(limit))


def unread(connection: sa.Connection, scope: Scope) -> list[StoredTurn]:
    return _read(connection, _unread(scope))


def free(
    connection: sa.Connection, scope: Scope, reader: str, passed_over: Collection[str], now: datetime, limit: int
) -> list[StoredTurn]:
    """The oldest unread ones that no other reader holds."""
    is_free = (turns.c.reader == reader) | (turns.c.leased_until < now)
    found = _unread(scope).where(turns.c.batch.is_(None) | (is_free & turns.c.batch.not_in(passed_over)))
    return _read(connection, found.limit(limit))


def of_batch(connection: sa.Connection, scope: Scope, batch: str) -> list[StoredTurn]:
    return _read(connection, _unread(scope).where(turns.c.batch == batch))


def lease(connection: sa.Connection, record_pks: Collection[int], batch: str, reader: str, until: datetime) -> None:
    held = turns.update().where(among(turns.c.record_pk, record_pks))
    connection.execute(held.values(batch=batch, reader=reader, leased_until=until))


def mark(connection: sa.Connection, record_pks: Collection[int], state: State) -> None:
    held = turns.update().where(among(turns.c.record_pk, record_pks))
    connection.execute(held.values(state=state, batch=None, reader=None, leased_until=None))


def _unread(scope: Scope) -> sa.Select[*tuple[Any, ...]]:
    return _WHOLE.where(within(turns, scope), turns.c.state == "unread").order_by(*_IN_ORDER)


def _read(connection: sa.Connection, found: sa.Executable) -> list[StoredTurn]:
    return [StoredTurn(*row) for row in connection.execute(found)]
