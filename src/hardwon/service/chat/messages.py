"""Keep chat messages as evidence, and notice the threads that may be worth promoting."""

from collections.abc import Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.learn.threads import Post, draft_after
from hardwon.learn.words import digest, shorten
from hardwon.model.access import Caller
from hardwon.model.chat import CandidateThread, Message, MessageBatch
from hardwon.model.entities import Entity
from hardwon.model.fields import Changes
from hardwon.service.access import must_curate, write_project
from hardwon.service.gate import admit
from hardwon.service.index.documents import message_document
from hardwon.service.index.vectors import Vectors
from hardwon.store import entities, links, threads
from hardwon.store.database import Database
from hardwon.store.entities import StoredEntity
from hardwon.store.search import Document

_TITLE_LENGTH = 100
_DOUBTS = {
    "rules": "its thread no longer says that these steps worked",
    "model": "its thread has changed since a model drafted these steps",
}


class Messages:
    def __init__(self, database: Database, vectors: Vectors) -> None:
        self._database = database
        self._vectors = vectors

    def put(self, caller: Caller, sent: MessageBatch) -> Changes:
        """Store, revise or delete messages by their source and id. Only the latest revision is kept."""
        project, batch = write_project(caller, sent.project), admit(sent)
        counts, touched = dict.fromkeys(Changes.model_fields, 0), set()
        written: dict[int, Document] = {}
        with self._database.write(caller.tenant, project) as connection:
            for message in batch.messages:
                key = digest("message", message.source, message.id)
                old = entities.with_key(connection, caller.tenant, project, key)
                change = _change(old, message)
                counts[change] += 1
                if old and change != "unchanged":
                    must_curate(caller)
                    touched.add(old.part_of)
                    written.pop(old.pk, None)
                if old and change == "deleted":
                    flag_what_rests_on(connection, [old.pk], "deleted")
                    self._database.index.remove(connection, [old.pk])
                    entities.delete(connection, [old.pk])
                elif change != "unchanged":
                    thread = thread_id(project, message.source, message.thread_id or message.id)
                    entity = _entity(project, message, old)
                    pk = _write(connection, caller.tenant, old, entity, key, thread)
                    written[pk] = message_document(pk, entity)
                    touched.add(thread)
            self._database.index.add(connection, list(written.values()))
            for id in filter(None, touched):
                reread_thread(connection, caller.tenant, id)
            if counts["deleted"]:
                self._database.index.scrub(connection)
        if counts["deleted"]:
            self._database.scrub()
        self._vectors.embed(list(written), seconds=30)
        return Changes(**counts)


def flag_what_rests_on(connection: sa.Connection, pks: Sequence[int], change: str) -> None:
    entities.flag(connection, links.sources_of(connection, pks, "evidence"), f"evidence that it rests on was {change}")


def reread_thread(connection: sa.Connection, tenant: str, id: str) -> None:
    """What someone decided of it stays, whatever becomes of its messages."""
    stored = entities.parts_of(connection, tenant, id)
    messages, known = [one.entity for one in stored], threads.get(connection, tenant, id)
    earlier = known.draft if known else None
    draft = draft_after(earlier, posts_of(messages))
    if earlier and earlier.steps and earlier.steps != (draft.steps if draft else ()):
        resting = entities.get(connection, links.sources_of(connection, [one.pk for one in stored], "evidence"))
        unflagged = [pk for pk, one in resting.items() if not one.entity.needs_review]
        entities.flag(connection, unflagged, _DOUBTS[earlier.by])
    if messages and (known or draft):
        threads.save(connection, tenant, thread_of(id, messages, known).model_copy(update={"draft": draft}))
    elif known:
        threads.save(connection, tenant, known.model_copy(update={"draft": None}))


def posts_of(messages: Sequence[Entity]) -> list[Post]:
    return [Post(one.username or "", one.content) for one in messages]


def thread_of(id: str, messages: Sequence[Entity], known: CandidateThread | None) -> CandidateThread:
    first, last = messages[0], messages[-1]
    return CandidateThread(
        id=id,
        project=first.project,
        source=first.source or "",
        channel=first.channel or "",
        last_at=last.timestamp,
        state=known.state if known else "open",
        draft=known.draft if known else None,
    )


def _change(old: StoredEntity | None, new: Message) -> str:
    if old is None:
        return "unchanged" if new.deleted else "added"
    if new.deleted:
        return "deleted"
    is_older = old.entity.edited_at and (not new.edited_at or new.edited_at < old.entity.edited_at)
    same = _entity(old.entity.project, new, old) == old.entity
    return "unchanged" if is_older or same else "updated"


def _write(connection: sa.Connection, tenant: str, old: StoredEntity | None, new: Entity, key: str, thread: str) -> int:
    if old is None:
        return entities.add(connection, tenant, new, key, thread)
    if new.content != old.entity.content:
        flag_what_rests_on(connection, [old.pk], "edited")
    entities.save(connection, old.pk, new, part_of=thread)
    return old.pk


def thread_id(project: str, source: str, id_in_source: str) -> str:
    return "thr_" + digest(project, source, id_in_source)[:20]


def _entity(project: str, message: Message, old: StoredEntity | None) -> Entity:
    return Entity(
        id=old.entity.id if old else entities.new_id("msg"),
        entity_type="message",
        title=shorten(message.message, _TITLE_LENGTH),
        content=message.message,
        project=project,
        timestamp=message.timestamp or datetime.now(UTC),
        message_id=message.id,
        url=message.url or (old.entity.url if old else None),
        **message.model_dump(include={"source", "channel", "username", "thread_id", "edited_at"}),
    )
