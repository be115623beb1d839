"""Check a command against the guards, list them, and decide on those that are proposed."""

import sqlalchemy as sa

from hardwon.guards import passed_in, stop_of, told
from hardwon.model.access import Caller, Scope
from hardwon.model.guards import (
    Check,
    CheckRequest,
    Guard,
    GuardDecision,
    GuardFilter,
    GuardMatch,
    GuardPage,
    GuardProposal,
    GuardTrial,
    PastStops,
)
from hardwon.model.items import Item, ItemEdit
from hardwon.model.notes import NewNote
from hardwon.model.problems import InvalidInputError, NotFoundError
from hardwon.redaction import redact
from hardwon.service.access import must_curate, reach_entity, read_scope
from hardwon.service.guards.past import past_commands, stopped_by
from hardwon.service.guards.proposals import from_fixes
from hardwon.service.index.vectors import Vectors
from hardwon.service.items.reading import Items
from hardwon.service.notes.kind import NoteKind
from hardwon.store import entities, guards
from hardwon.store.database import Database

_NOTE_FIELDS = {"id", "project", "title", "content"}


class Guards:
    def __init__(self, database: Database) -> None:
        self._database = database

    def check(self, caller: Caller, sent: CheckRequest) -> Check:
        """Whether a guard stops this command. Nothing is stored."""
        with self._database.read() as connection:
            enforced = enforced_in(connection, read_scope(caller, sent.project))
        stops = []
        for note in enforced:
            required = note.guard.require
            passed = [at for line in sent.passed for at in passed_in(required, line)] if required else []
            if stop := stop_of(note.guard.terms, sent.command, passed):
                stops.append((note, stop))
        text = told([(note.id, note.content, stop) for note, stop in stops])
        return Check(decision="deny" if stops else "allow", text=text, matches=[note for note, _ in stops])

    def list(self, caller: Caller, sent: GuardFilter) -> GuardPage:
        """The guards that are on, and those that are proposed."""
        scope = read_scope(caller, sent.project)
        with self._database.read() as connection:
            enforced = enforced_in(connection, scope)
            proposals = _proposals(connection, scope) if sent.proposed else []
        return GuardPage(guards=enforced, proposals=proposals, count=len(enforced))

    def try_on_past(self, caller: Caller, sent: GuardTrial) -> PastStops:
        """The stored commands that a guard would have stopped."""
        if not (sent.guard.never or sent.guard.before):
            raise InvalidInputError("guard: only one with `never` or `before` stops commands")
        with self._database.read() as connection:
            commands = past_commands(connection, read_scope(caller, sent.project))
        stopped = stopped_by(sent.guard.terms, commands)
        return PastStops(commands=len(commands), count=len(stopped), stopped=stopped[: sent.limit])


class GuardDecisions:
    def __init__(self, database: Database, notes: NoteKind, items: Items, vectors: Vectors) -> None:
        self._database = database
        self._notes = notes
        self._items = items
        self._vectors = vectors

    def decide(self, caller: Caller, sent: GuardDecision) -> Item:
        """Turn a proposed guard on, or decline it for good."""
        must_curate(caller)
        with self._database.write(caller.tenant) as connection:
            proposal = _proposal(connection, caller, sent.id)
            if proposal.origin == "lesson":
                edit = ItemEdit(id=sent.id, guard=proposal.guard if sent.accept else Guard())
            else:
                self._notes.write(connection, caller, proposal.project, _note_of(proposal, sent.accept))
                edit = ItemEdit(id=sent.id, status="active" if sent.accept else "retired")
            note = reach_entity(connection, caller, sent.id)
            self._notes.edit(connection, note, edit)
            item = self._items.whole(connection, note.pk)
        self._vectors.embed([note.pk])
        return item


def enforced_in(connection: sa.Connection, scope: Scope) -> list[GuardMatch]:
    notes = (one.entity for one in entities.get(connection, guards.notes_with(connection, scope, "guard")).values())
    return [
        GuardMatch(**note.model_dump(include=_NOTE_FIELDS), guard=note.guard)
        for note in notes
        if note.guard and any(note.guard.terms)
    ]


def _proposals(connection: sa.Connection, scope: Scope) -> list[GuardProposal]:
    lessons = entities.get(connection, guards.notes_with(connection, scope, "proposed_guard")).values()
    of_lessons = [
        GuardProposal(**one.entity.model_dump(include=_NOTE_FIELDS), guard=one.entity.proposed_guard, origin="lesson")
        for one in lessons
        if one.entity.proposed_guard
    ]
    return [*of_lessons, *from_fixes(connection, scope, enforced_in(connection, scope))]


def _proposal(connection: sa.Connection, caller: Caller, id: str) -> GuardProposal:
    for proposal in _proposals(connection, read_scope(caller, None)):
        if proposal.id == id:
            return proposal
    raise NotFoundError(f"no proposed guard has the id {redact(id)!r}: take one from the list of guards")


def _note_of(proposal: GuardProposal, is_accepted: bool) -> NewNote:
    """Its id records the decision. Declined, it holds nothing of the commands, which may yet be erased."""
    if not is_accepted:
        text = f"The guard that was proposed as {proposal.id} was declined."
        return NewNote(id=proposal.id, kind="learning", title="A declined guard", content=text)
    fields = proposal.model_dump(include={"id", "title", "content"})
    return NewNote(**fields, kind="correction", guard=proposal.guard)
