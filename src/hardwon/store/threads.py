"""The threads that seem worth promoting, and those that someone has decided on. Messages are parts of their `id`."""

from itertools import islice

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.chat import CandidateState, CandidateThread
from hardwon.store.columns import within
from hardwon.store.tables import entities, threads

_EMPTY = "empty"
"""The stored state of an open thread in which a model found nothing. Saving the thread again lifts it."""


def get(connection: sa.Connection, tenant: str, id: str) -> CandidateThread | None:
    row = connection.execute(threads.select().filter_by(tenant=tenant, id=id)).mappings().first()
    if row is None:
        return None
    return CandidateThread.model_validate({**row, "state": "open"} if row["state"] == _EMPTY else row)


def remove(connection: sa.Connection, tenant: str, id: str) -> None:
    connection.execute(threads.delete().filter_by(tenant=tenant, id=id))


def save(connection: sa.Connection, tenant: str, thread: CandidateThread) -> None:
    remove(connection, tenant, thread.id)
    if thread.draft or thread.state != "open":
        connection.execute(threads.insert(), {"tenant": tenant, **dict(thread)})


def save_drafted(connection: sa.Connection, tenant: str, thread: CandidateThread) -> None:
    """With a model's draft, or with none. Either way it has been read."""
    save(connection, tenant, thread)
    if not thread.draft and thread.state == "open":
        connection.execute(threads.insert(), {"tenant": tenant, **dict(thread), "state": _EMPTY})


def undrafted(connection: sa.Connection, scope: Scope, offset: int, limit: int) -> list[str]:
    """The open threads that no model has read as they are now: those on the list, then any with a reply."""
    count, last_at = sa.func.count().label("messages"), sa.func.max(entities.c.timestamp).label("last_at")
    messages = sa.select(entities.c.part_of, count, last_at).where(within(entities, scope))
    said = messages.where(entities.c.entity_type == "message").group_by(entities.c.part_of).subquery()
    is_unlisted = threads.c.id.is_(None)
    found = (
        sa.select(said.c.part_of, threads.c.draft)
        .outerjoin(threads, (threads.c.tenant == scope.tenant) & (threads.c.id == said.c.part_of))
        .where((threads.c.state == "open") | (is_unlisted & (said.c.messages > 1)))
        .order_by(is_unlisted, said.c.last_at.desc(), said.c.part_of)
    )
    with connection.execute(found) as rows:
        return list(islice((id for id, draft in rows if not draft or draft.by == "rules"), offset, offset + limit))


def listed(
    connection: sa.Connection, scope: Scope, state: CandidateState, offset: int, limit: int
) -> list[CandidateThread]:
    found = threads.select().where(within(threads, scope), threads.c.state == state)
    rows = connection.execute(found.order_by(threads.c.last_at.desc(), threads.c.id).offset(offset).limit(limit))
    return [CandidateThread.model_validate(row) for row in rows.mappings()]
