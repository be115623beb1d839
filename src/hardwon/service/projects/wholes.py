"""A doc's id and a thread's are made from the project's name, so each moves to the id that it has in the new one."""

import sqlalchemy as sa

from hardwon.service.chat.messages import thread_id
from hardwon.service.docs.use_cases import doc_id
from hardwon.store import docs, entities, projects, threads
from hardwon.store.projects import Move


def move_docs(connection: sa.Connection, move: Move) -> dict[int, int]:
    """Of a doc that both have, the text that was read last stays. Returns the heir of each of the other's sections."""
    heirs: dict[int, int] = {}
    for old, source, path in docs.places(connection, move.old_scope):
        new = doc_id(move.new, source, path)
        if docs.digest_of(connection, move.tenant, new):
            parts = {id: entities.parts_of(connection, move.tenant, id) for id in (old, new)}
            stale, fresh = sorted(parts, key=lambda id: [one.entity.timestamp for one in parts[id][:1]])
            by_heading = {one.entity.heading: one.pk for one in parts[fresh]}
            heirs |= {one.pk: by_heading.get(one.entity.heading, parts[fresh][0].pk) for one in parts[stale]}
            docs.remove(connection, move.tenant, stale)
        projects.move_whole(connection, move.tenant, old, new)
    return heirs


def move_threads(connection: sa.Connection, move: Move) -> tuple[dict[int, int], set[str]]:
    """Returns the heir of each message that both have, which is its later revision, and the threads that both have."""
    heirs: dict[int, int] = {}
    shared = set()
    for old in projects.threads_of(connection, move.old_scope):
        ours = entities.parts_of(connection, move.tenant, old)
        first = ours[0].entity
        new = thread_id(move.new, first.source or "", first.thread_id or first.message_id or "")
        for one in ours:
            if twin := entities.with_key(connection, move.tenant, move.new, one.key or ""):
                earlier, later = sorted((one, twin), key=lambda it: it.entity.edited_at or it.entity.timestamp)
                heirs[earlier.pk] = later.pk
        if entities.parts_of(connection, move.tenant, new):
            shared.add(new)
        if theirs := threads.get(connection, move.tenant, new):
            own = threads.get(connection, move.tenant, old)
            threads.remove(connection, move.tenant, new if own and theirs.state == "open" != own.state else old)
        projects.move_whole(connection, move.tenant, old, new)
    return heirs, shared
