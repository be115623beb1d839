"""The threads that seem worth promoting, and those that someone has decided on. Messages are parts of their `id`."""

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.model.chat import CandidateState, CandidateThread
from hardwon.store.columns import within
from hardwon.store.tables import threads


def get(connection: sa.Connection, tenant: str, id: str) -> CandidateThread | None:
    row = connection.execute(threads.select().filter_by(tenant=tenant, id=id)).mappings().first()
    return CandidateThread.model_validate(row) if row else None


def save(connection: sa.Connection, tenant: str, thread: CandidateThread) -> None:
    connection.execute(threads.delete().filter_by(tenant=tenant, id=thread.id))
    if thread.draft or thread.state != "open":
        connection.execute(threads.insert(), {"tenant": tenant, **dict(thread)})


def listed(
    connection: sa.Connection, scope: Scope, state: CandidateState, offset: int, limit: int
) -> list[CandidateThread]:
    found = threads.select().where(within(threads, scope), threads.c.state == state)
    rows = connection.execute(found.order_by(threads.c.last_at.desc(), threads.c.id).offset(offset).limit(limit))
    return [CandidateThread.model_validate(row) for row in rows.mappings()]
