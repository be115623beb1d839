"""What agents were shown, and the calls that guards stopped."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.showings import FOLLOWED, STOP, Figure, Followed, Tally
from hardwon.store.columns import within
from hardwon.store.tables import showings

_COUNTED_IN = {
    "shown": showings.c.kind != STOP,
    "followed": showings.c.followed.in_(FOLLOWED),
    "worked": (showings.c.followed == "worked") & ~showings.c.is_wrong,
    "stopped": showings.c.kind == STOP,
}


def put(connection: sa.Connection, tenant: str, project: str, rows: Mapping[str, Mapping[str, Any]]) -> tuple[int, int]:
    """By id. Returns how many were added, and how many have been followed otherwise since they were."""
    own = showings.c.tenant == tenant, showings.c.project == project
    known: dict[str, str | None] = dict(
        connection.execute(sa.select(*showings.c["id", "followed"]).where(*own, showings.c.id.in_(rows))).all()
    )
    if new := [{**row, "id": id} for id, row in rows.items() if id not in known]:
        connection.execute(showings.insert().values(tenant=tenant, project=project, is_wrong=False), new)
    changed = [id for id, followed in known.items() if rows[id]["followed"] not in (followed, None, "pending")]
    for id in changed:
        connection.execute(showings.update().where(*own, showings.c.id == id).values(followed=rows[id]["followed"]))
    return len(new), len(changed)


def drop_before(connection: sa.Connection, scope: Scope, moment: datetime) -> None:
    connection.execute(showings.delete().where(within(showings, scope), showings.c.at < moment))


def follow_answer(connection: sa.Connection, memory_pk: int, since: datetime, followed: Followed) -> None:
    """The latest answer that gave this memory, of those of which nothing more is known."""
    is_open = showings.c.is_answer & showings.c.followed.is_(None) & _COUNTED_IN["shown"]
    found = sa.select(showings.c.pk).where(showings.c.memory_pk == memory_pk, showings.c.at >= since, is_open)
    if pk := connection.scalar(found.order_by(showings.c.at.desc()).limit(1)):
        connection.execute(showings.update().filter_by(pk=pk).values(followed=followed))


def tallies(connection: sa.Connection, scope: Scope, since: datetime) -> dict[str, Tally]:
    """For `shown`, `followed`, `worked` and `stopped`, in one pass."""
    columns = [
        column.filter(condition)
        for condition in _COUNTED_IN.values()
        for column in (sa.func.count(), sa.func.count().filter(showings.c.is_wrong), sa.func.sum(showings.c.characters))
    ]
    sums = iter(connection.execute(sa.select(*columns).where(within(showings, scope), showings.c.at >= since)).one())
    return {name: Tally(count=next(sums), wrong=next(sums), characters=next(sums) or 0) for name in _COUNTED_IN}


def count(connection: sa.Connection, scope: Scope, since: datetime, figure: Figure) -> int:
    counted = sa.select(sa.func.count()).where(within(showings, scope), showings.c.at >= since, _COUNTED_IN[figure])
    return connection.execute(counted).scalar_one()


def latest(
    connection: sa.Connection, scope: Scope, since: datetime, figure: Figure, offset: int, limit: int
) -> Sequence[sa.RowMapping]:
    found = showings.select().where(within(showings, scope), showings.c.at >= since, _COUNTED_IN[figure])
    newest = found.order_by(showings.c.at.desc(), showings.c.pk.desc())
    return connection.execute(newest.offset(offset).limit(limit)).mappings().all()


def find(connection: sa.Connection, tenant: str, project: str, id: str) -> sa.RowMapping | None:
    return connection.execute(showings.select().filter_by(tenant=tenant, project=project, id=id)).mappings().first()


def mark(connection: sa.Connection, pk: int, *, is_wrong: bool) -> None:
    connection.execute(showings.update().filter_by(pk=pk).values(is_wrong=is_wrong))
