"""Turn a chat thread into memory. Nothing else does."""

from functools import partial

import sqlalchemy as sa

from hardwon.model.access import Caller
from hardwon.model.chat import CandidateFilter, CandidatePage, CandidateThread, Draft, Promotion, Thread
from hardwon.model.entities import Entity
from hardwon.model.fields import Named
from hardwon.model.fixes import WrittenFix
from hardwon.model.items import Item
from hardwon.model.notes import NewNote
from hardwon.model.problems import InvalidInputError, NotFoundError
from hardwon.model.procedures import NewProcedure
from hardwon.redaction import redact
from hardwon.service.access import must_contribute, must_curate, read_scope
from hardwon.service.chat.messages import thread_of
from hardwon.service.cursors import paged
from hardwon.service.fixes.kind import FixKind
from hardwon.service.fixes.use_cases import write_fix
from hardwon.service.gate import admit, digest_of
from hardwon.service.index.vectors import Vectors
from hardwon.service.items.reading import Items
from hardwon.service.notes.kind import NoteKind
from hardwon.service.procedures.kind import ProcedureKind
from hardwon.service.procedures.writing import write_procedure
from hardwon.store import entities, links, threads
from hardwon.store.database import Database

_NEEDS = {"fix": ("error", "steps"), "procedure": ("title", "steps")}


class Threads:
    def __init__(
        self,
        database: Database,
        fixes: FixKind,
        procedures: ProcedureKind,
        notes: NoteKind,
        items: Items,
        vectors: Vectors,
    ) -> None:
        self._database = database
        self._fixes = fixes
        self._procedures = procedures
        self._notes = notes
        self._items = items
        self._vectors = vectors

    def candidates(self, caller: Caller, wanted: CandidateFilter) -> CandidatePage:
        """The threads that seem to hold a resolution, a decision or a how-to, newest first."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            if wanted.undrafted:
                ids, marks = paged(wanted, partial(threads.undrafted, connection, scope))
                found = [reach_thread(connection, caller, id)[0] for id in ids]
            else:
                found, marks = paged(wanted, partial(threads.listed, connection, scope, wanted.state))
        return CandidatePage(candidates=found, **marks)

    def thread(self, caller: Caller, named: Named) -> Thread:
        """A thread with its messages, by a candidate's id or any message's."""
        with self._database.read() as connection:
            thread, messages = reach_thread(connection, caller, named.id)
        return Thread(**dict(thread), messages=[one.entity for one in messages])

    def dismiss(self, caller: Caller, named: Named) -> CandidateThread:
        """It stays dismissed, whatever is said in it later."""
        must_curate(caller)
        with self._database.write(caller.tenant) as connection:
            dismissed = reach_thread(connection, caller, named.id)[0].model_copy(update={"state": "dismissed"})
            threads.save(connection, caller.tenant, dismissed)
        return dismissed

    def reopen(self, caller: Caller, named: Named) -> None:
        """It waits for a decision again."""
        must_curate(caller)
        with self._database.write(caller.tenant) as connection:
            thread = reach_thread(connection, caller, named.id)[0]
            threads.save(connection, caller.tenant, thread.model_copy(update={"state": "open"}))

    def memories(self, caller: Caller, named: Named) -> list[Entity]:
        """Those that rest on a thread."""
        with self._database.read() as connection:
            thread, messages = reach_thread(connection, caller, named.id)
            found = entities.get(connection, links.sources_of(connection, [one.pk for one in messages], "evidence"))
        return [one.entity for one in found.values() if one.entity.project == thread.project]

    def promote(self, caller: Caller, sent: Promotion, *, with_draft: bool = True) -> Item:
        """Make a fix, a note or a procedure that links to the thread's messages. Doing it twice makes one."""
        must_contribute(caller)
        promotion = admit(sent)
        with self._database.write(caller.tenant) as connection:
            thread, messages = reach_thread(connection, caller, promotion.id)
            if thread.state == "dismissed":
                must_curate(caller)
            whole = _completed(promotion, thread.draft if with_draft else None, is_trusted=caller.rights == "full")
            retry = f"{thread.id}:{digest_of(whole, without={'id'})[:16]}"
            if earlier := entities.find(connection, caller.tenant, retry):
                pk = earlier.pk
            else:
                pk = self._write(connection, caller, thread.project, whole, _citation(thread, messages))
                entities.add_alias(connection, caller.tenant, retry, pk)
            links.add(connection, pk, "evidence", [one.pk for one in messages])
            threads.save(connection, caller.tenant, thread.model_copy(update={"state": "promoted"}))
            item = self._items.whole(connection, pk)
        self._vectors.embed([pk])
        return item

    def _write(self, connection: sa.Connection, caller: Caller, project: str, whole: Promotion, citation: str) -> int:
        match whole.kind:
            case "fix":
                fix = WrittenFix.parse(whole.model_dump(include={"error", "command", "steps"}))
                return write_fix(connection, self._fixes, caller, project, fix, whole.verified, citation)
            case "procedure":
                parts = {"goal": whole.title, "steps": whole.steps, "instructions": whole.content}
                new = NewProcedure.parse({**parts, "metadata": {"source": citation}})
                return write_procedure(connection, self._procedures, caller, project, new, verified=whole.verified)
            case _:
                said = whole.model_dump(include={"kind", "title", "content", "verified"})
                note = NewNote.parse({**said, "context": citation})
                return self._notes.write(connection, caller, project, note)


def _completed(promotion: Promotion, draft: Draft | None, *, is_trusted: bool) -> Promotion:
    """With what it leaves out taken from the draft."""
    drafted = draft.model_dump(include={"title", "content", "error", "command", "steps"}) if draft else {}
    said = drafted | promotion.model_dump(exclude_none=True) | {"verified": promotion.verified and is_trusted}
    kind = promotion.kind or _likely_kind(promotion, draft)
    if missing := [name for name in _NEEDS.get(kind, ("title", "content")) if not said.get(name)]:
        raise InvalidInputError(
            f"{' and '.join(missing)}: the thread's draft has none, so give your own for the {kind}"
        )
    return Promotion.parse({**said, "kind": kind})


def _likely_kind(promotion: Promotion, draft: Draft | None) -> str:
    has_error = promotion.error or (draft and draft.error)
    if promotion.steps or promotion.error:
        return "fix" if has_error else "procedure"
    if draft and draft.kind == "how_to":
        return "procedure"
    return "fix" if draft and has_error and draft.steps else "learning"


def _citation(thread: CandidateThread, messages: list[entities.StoredEntity]) -> str:
    where = " ".join(filter(None, [thread.source[:100], thread.channel and f"#{thread.channel[:100]}"]))
    url = next((one.entity.url for one in messages if one.entity.url), "")
    return " ".join(f"{where}, {thread.last_at:%Y-%m-%d}, thread {thread.id} {url[:1000]}".split())


def reach_thread(
    connection: sa.Connection, caller: Caller, id: str
) -> tuple[CandidateThread, list[entities.StoredEntity]]:
    message = entities.find(connection, caller.tenant, id)
    thread_id = message.part_of or id if message else id
    messages = [one for one in entities.parts_of(connection, caller.tenant, thread_id) if one.entity.message_id]
    if not messages:
        raise NotFoundError(f"no thread or message has the id {redact(id)!r}: take one from the list of candidates")
    read_scope(caller, messages[0].entity.project)
    known = threads.get(connection, caller.tenant, thread_id)
    return thread_of(thread_id, [one.entity for one in messages], known), messages
