"""Turn a chat thread into memory. Nothing else does."""

from typing import Any

import sqlalchemy as sa

from hardwon.model.access import Caller
from hardwon.model.chat import CandidateFilter, CandidatePage, CandidateThread, Promotion, Thread
from hardwon.model.fields import Named
from hardwon.model.fixes import WrittenFix
from hardwon.model.items import Item
from hardwon.model.notes import NewNote
from hardwon.model.problems import NotFoundError
from hardwon.model.procedures import NewProcedure
from hardwon.redaction import redact
from hardwon.service.access import must_contribute, must_curate, read_scope
from hardwon.service.cursors import paged
from hardwon.service.fixes import write_fix
from hardwon.service.gate import admit, digest_of
from hardwon.service.indexing import Indexer
from hardwon.service.items import Items
from hardwon.service.keepers import Keepers
from hardwon.service.messages import thread_of
from hardwon.service.procedure_writing import write_procedure
from hardwon.store import entities, links, threads
from hardwon.store.database import Database

_KINDS = {"resolution": "learning", "decision": "learning", "how_to": "pattern"}


class Promoter:
    def __init__(self, database: Database, keepers: Keepers, items: Items, indexer: Indexer) -> None:
        self._database = database
        self._keepers = keepers
        self._items = items
        self._indexer = indexer

    def candidates(self, caller: Caller, wanted: CandidateFilter) -> CandidatePage:
        """The threads that seem to hold a resolution, a decision or a how-to, newest first."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            found, marks = paged(
                wanted, lambda offset, limit: threads.listed(connection, scope, wanted.state, offset, limit)
            )
        return CandidatePage(candidates=found, **marks)

    def thread(self, caller: Caller, named: Named) -> Thread:
        """A thread with its messages, by a candidate's id or any message's."""
        with self._database.read() as connection:
            thread, messages = _reach(connection, caller, named.id)
        return Thread(**dict(thread), messages=[one.entity for one in messages])

    def dismiss(self, caller: Caller, named: Named) -> CandidateThread:
        """It stays dismissed, whatever is said in it later."""
        must_curate(caller)
        with self._database.write(caller.tenant) as connection:
            dismissed = _reach(connection, caller, named.id)[0].model_copy(update={"state": "dismissed"})
            threads.save(connection, caller.tenant, dismissed)
        return dismissed

    def promote(self, caller: Caller, sent: Promotion) -> Item:
        """Make a fix, a note or a procedure that links to the thread's messages."""
        must_contribute(caller)
        promotion = admit(sent)
        with self._database.write(caller.tenant) as connection:
            thread, messages = _reach(connection, caller, promotion.id)
            retry = f"{thread.id}:{digest_of(promotion, without={'id'})[:16]}"
            earlier = entities.find(connection, caller.tenant, retry)
            pk = (
                earlier.pk
                if earlier
                else self._write(connection, caller, thread, promotion, _citation(thread, messages))
            )
            if not earlier:
                entities.add_alias(connection, caller.tenant, retry, pk)
            links.add(connection, pk, "evidence", [one.pk for one in messages])
            threads.save(connection, caller.tenant, thread.model_copy(update={"state": "promoted"}))
            item = self._items.whole(connection, pk)
        self._indexer.embed([pk])
        return item

    def _write(
        self, connection: sa.Connection, caller: Caller, thread: CandidateThread, promotion: Promotion, citation: str
    ) -> int:
        drafted = thread.draft.model_dump(exclude={"kind", "reason"}) if thread.draft else {}
        said: dict[str, Any] = drafted | promotion.model_dump(exclude_none=True, exclude={"id", "kind"})
        match promotion.kind or _likely_kind(thread, said):
            case "fix":
                fix = WrittenFix.parse({name: said.get(name) for name in ("error", "command", "steps")})
                settler = self._keepers.fixes
                return write_fix(connection, settler, caller, thread.project, fix, promotion.verified, citation)
            case "procedure":
                parts = {"goal": said.get("title"), "steps": said.get("steps"), "instructions": said.get("content")}
                new, keeper = NewProcedure.parse(parts), self._keepers.procedures
                return write_procedure(connection, keeper, caller, thread.project, new, verified=promotion.verified)
            case kind:
                parts = {name: said.get(name) for name in ("title", "content", "verified")}
                note = NewNote.parse({**parts, "kind": kind, "context": citation})
                return self._keepers.notes.write(connection, caller, thread.project, note)


def _likely_kind(thread: CandidateThread, said: dict[str, Any]) -> str:
    if said.get("steps"):
        return "fix" if said.get("error") else "procedure"
    return _KINDS[thread.draft.kind] if thread.draft else "learning"


def _citation(thread: CandidateThread, messages: list[entities.StoredEntity]) -> str:
    where = " ".join(filter(None, [thread.source[:100], thread.channel and f"#{thread.channel[:100]}"]))
    url = next((one.entity.url for one in messages if one.entity.url), "")
    return f"{where}, {thread.last_at:%Y-%m-%d}, thread {thread.id} {url[:1000]}".strip()


def _reach(connection: sa.Connection, caller: Caller, id: str) -> tuple[CandidateThread, list[entities.StoredEntity]]:
    message = entities.find(connection, caller.tenant, id)
    thread_id = message.part_of or id if message else id
    messages = [one for one in entities.parts_of(connection, caller.tenant, thread_id) if one.entity.message_id]
    if not messages:
        raise NotFoundError(f"no thread or message has the id {redact(id)!r}: take one from the list of candidates")
    read_scope(caller, messages[0].entity.project)
    known = threads.get(connection, caller.tenant, thread_id)
    return thread_of(thread_id, [one.entity for one in messages], known), messages
