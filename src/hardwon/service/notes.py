"""Keep corrections, patterns and learnings."""

from datetime import UTC, datetime

import sqlalchemy as sa

from hardwon.learn.confidence import confidence, vouched
from hardwon.learn.recalled import without_recalled
from hardwon.learn.words import digest
from hardwon.model.access import Caller
from hardwon.model.entities import NOTE_KINDS, Entity, Status
from hardwon.model.notes import NewNote, NoteText
from hardwon.model.problems import InvalidInputError
from hardwon.service.access import reach_entity
from hardwon.service.documents import text_document
from hardwon.store import entities, links, outcomes, versions
from hardwon.store.entities import StoredEntity
from hardwon.store.search import SearchIndex

_SAYS_ENOUGH = 6
"""Words from which equal content is a repeat, whatever its title."""


class NoteKeeper:
    def __init__(self, index: SearchIndex) -> None:
        self._index = index

    def write(self, connection: sa.Connection, caller: Caller, project: str, new: NewNote) -> int:
        """A repeat merges: it adds its evidence and may verify the note, but raises no confidence."""
        if not without_recalled(new.content).strip():
            raise InvalidInputError("content: this is recalled advice; report its outcome, or write what is new")
        text, now = NoteText.model_validate(dict(new)), datetime.now(UTC)
        status: Status = "active" if new.verified and caller.rights == "full" else "proposed"
        evidence = [_evidence(connection, caller, id) for id in new.evidence]
        replaced = [_replaceable(connection, caller, project, new.supersedes)] if new.supersedes else []
        known = entities.with_key(connection, caller.tenant, project, _key(new.kind, text))
        if known is None:
            id = new.id or entities.new_id("note")
            note = Entity(id=id, entity_type=new.kind, project=project, timestamp=now, **dict(text))
            pk = entities.add(connection, caller.tenant, note)
        else:
            pk, text = known.pk, NoteText.model_validate(dict(known.entity))
        links.add(connection, pk, "evidence", evidence)
        if known is None or status == "active":
            links.add(connection, pk, "supersedes", replaced)
        if known is None or (status == "active" and (known.entity.status == "proposed" or replaced)):
            self.revise(connection, entities.get(connection, [pk])[pk], text, status)
        return pk

    def revise(self, connection: sa.Connection, stored: StoredEntity, text: NoteText, status: Status) -> None:
        now = datetime.now(UTC)
        note = stored.entity.model_copy(update={**dict(text), "status": status, "timestamp": now})
        versions.add(connection, stored.pk, versions.StoredVersion(now, status, note=text))
        entities.save(connection, stored.pk, note, key=_key(note.entity_type, text))
        self._index.add(connection, [text_document(stored.pk, note)])
        self.settle(connection, stored.pk)
        if status == "active":
            self._retire_what_it_supersedes(connection, stored.pk)

    def settle(self, connection: sa.Connection, pk: int) -> None:
        note, now = entities.get(connection, [pk])[pk].entity, datetime.now(UTC)
        trials = [*outcomes.trials(connection, pk), *([vouched(now)] if note.status == "active" else [])]
        entities.save(connection, pk, note.model_copy(update={"confidence": confidence(trials, now)}))

    def _retire_what_it_supersedes(self, connection: sa.Connection, pk: int) -> None:
        for newer in links.sources_of(connection, [pk], "supersedes"):
            links.remove(connection, newer, "supersedes", pk)  # it is back, so nothing replaces it now
        for old in entities.get(connection, links.targets_of(connection, pk, "supersedes")).values():
            if old.entity.status != "retired":
                self.revise(connection, old, NoteText.model_validate(dict(old.entity)), "retired")


def _key(kind: str, text: NoteText) -> str:
    words = text.content.casefold().rstrip(" \n.!").split()
    return digest("note", kind, *([] if len(words) >= _SAYS_ENOUGH else text.title.casefold().split()), *words)


def _evidence(connection: sa.Connection, caller: Caller, id: str) -> int:
    found = reach_entity(connection, caller, id, field="evidence")
    if found.entity.entity_type == "doc":
        raise InvalidInputError(f"evidence: {id!r} is a reference doc, which is never evidence")
    return found.pk


def _replaceable(connection: sa.Connection, caller: Caller, project: str, id: str) -> int:
    found = reach_entity(connection, caller, id, field="supersedes")
    if found.entity.entity_type not in NOTE_KINDS or found.entity.project != project:
        raise InvalidInputError(f"supersedes: {id!r} is no note of the project {project!r}")
    return found.pk
