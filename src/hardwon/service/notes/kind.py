"""Keep corrections, patterns and learnings."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from hardwon.learn.confidence import confidence, vouched
from hardwon.learn.recalled import without_recalled
from hardwon.learn.words import digest
from hardwon.model.access import Caller, Scope
from hardwon.model.briefs import Recalled
from hardwon.model.entities import NOTE_KINDS, Entity, EntityType, Status
from hardwon.model.guards import Guard
from hardwon.model.items import ItemEdit, Version
from hardwon.model.notes import NewNote, NoteText
from hardwon.model.problems import InvalidInputError
from hardwon.recall import brief_entries
from hardwon.service.access import reach_entity
from hardwon.service.index.documents import text_document
from hardwon.store import advice, entities, links, outcomes, versions
from hardwon.store.entities import StoredEntity
from hardwon.store.search import Document, SearchIndex

_PUNCTUATION = ".,;:!?"


class NoteKind:
    types: tuple[EntityType, ...] = NOTE_KINDS
    editable: tuple[str, ...] = ("status", *NoteText.model_fields)

    def __init__(self, index: SearchIndex) -> None:
        self._index = index

    def write(self, connection: sa.Connection, caller: Caller, project: str, new: NewNote) -> int:
        """A repeat merges: it adds its evidence and may verify the note, but raises no confidence."""
        if not without_recalled(new.content).strip():
            raise InvalidInputError("content: this is recalled advice; report its outcome, or write what is new")
        text, now = NoteText.model_validate(dict(new)), datetime.now(UTC)
        status: Status = "active" if new.verified and caller.rights == "full" else "proposed"
        evidence = [_evidence(connection, caller, id) for id in new.evidence]
        replaced = [replaceable(connection, caller, project, new.supersedes)] if new.supersedes else []
        known = entities.with_key(connection, caller.tenant, project, _key(new.kind, text))
        if known is None:
            id = new.id or entities.new_id("note")
            note = Entity(id=id, entity_type=new.kind, project=project, timestamp=now, **dict(text))
            pk = entities.add(connection, caller.tenant, note)
            links.add(connection, pk, "supersedes", replaced)
            self.revise(connection, entities.get(connection, [pk])[pk], text, status)
        else:
            pk = known.pk
            self._repeat(connection, known, text, status, replaced)
        links.add(connection, pk, "evidence", evidence)
        return pk

    def _repeat(
        self, connection: sa.Connection, known: StoredEntity, text: NoteText, status: Status, replaced: list[int]
    ) -> None:
        """Only a verified one changes the note, and it brings back a retired one only to supersede another."""
        was = known.entity.status
        if status == "proposed":
            links.add(connection, known.pk, "supersedes", replaced if was == "proposed" else [])
            return
        if was == "proposed":  # whoever vouches for these words has not seen what else was proposed with them
            for target in links.targets_of(connection, known.pk, "supersedes"):
                links.remove(connection, known.pk, "supersedes", target)
        else:
            old = NoteText.model_validate(dict(known.entity))
            text = old.model_copy(update={name: given for name, given in text if not getattr(old, name)})
            is_news = set(replaced) - links.targets_of(connection, known.pk, "supersedes").keys() - {known.pk}
            if not is_news and (was == "retired" or text == old):
                return
        links.add(connection, known.pk, "supersedes", replaced)
        self.revise(connection, known, text, "active")

    def revise(self, connection: sa.Connection, stored: StoredEntity, text: NoteText, status: Status) -> None:
        now = datetime.now(UTC)
        note = stored.entity.model_copy(update={**dict(text), "status": status, "timestamp": now})
        versions.add(
            connection, stored.pk, versions.StoredVersion(now, status, note=self._version_of(connection, stored, text))
        )
        entities.save(connection, stored.pk, note, key=_key(note.entity_type, text))
        self._index.add(connection, [_document(stored.pk, note)])
        self.settle(connection, stored.pk)
        if stored.entity.status == "retired" != status:
            for newer in entities.get(connection, links.sources_of(connection, [stored.pk], "supersedes")).values():
                if newer.entity.status != "proposed":  # it is back, so nothing replaces it now
                    links.remove(connection, newer.pk, "supersedes", stored.pk)
        if status == "active":
            self._retire_what_it_supersedes(connection, stored.pk)

    def settle(self, connection: sa.Connection, pk: int) -> None:
        self._save(connection, pk, entities.get(connection, [pk])[pk].entity)

    def _version_of(self, connection: sa.Connection, stored: StoredEntity, text: NoteText) -> NoteText:
        return text

    def _save(self, connection: sa.Connection, pk: int, note: Entity, said_at: Sequence[datetime] = ()) -> None:
        """Each time that a person said it vouches for it again."""
        now = datetime.now(UTC)
        trials = [*outcomes.trials(connection, pk), *map(vouched, [*said_at, *[now] * (note.status == "active")])]
        entities.save(connection, pk, note.model_copy(update={"confidence": confidence(trials, now)}))

    def edit(self, connection: sa.Connection, found: StoredEntity, edit: ItemEdit) -> None:
        old, status = NoteText.model_validate(dict(found.entity)), edit.status or found.entity.status
        text = _edited(old, edit)
        if text != old or status != found.entity.status:
            self.revise(connection, found, text, status)

    def details(self, connection: sa.Connection, found: StoredEntity) -> dict[str, Any]:
        history = [
            Version(
                version=number,
                status=one.status,
                timestamp=one.at,
                content=f"{one.note.title}\n{one.note.content}",
                note=one.note,
            )
            for number, one in enumerate(versions.of(connection, found.pk), start=1)
            if one.note
        ]
        return {"versions": history}

    def documents(self, connection: sa.Connection, pks: Collection[int]) -> list[Document]:
        return [_document(pk, one.entity) for pk, one in entities.get(connection, pks).items()]

    def recalled(self, connection: sa.Connection, found: Mapping[int, Entity]) -> dict[int, Recalled]:
        return {pk: brief_entries.of_note(entity) for pk, entity in found.items()}

    def standing_advice(self, connection: sa.Connection, scope: Scope, limit: int) -> list[int]:
        return advice.most_trusted(connection, scope, ["correction"], limit)

    def _retire_what_it_supersedes(self, connection: sa.Connection, pk: int) -> None:
        for old in entities.get(connection, links.targets_of(connection, pk, "supersedes")).values():
            if old.entity.status != "retired":
                links.add(connection, pk, "related", links.related(connection, old.pk))
                self.revise(connection, old, NoteText.model_validate(dict(old.entity)), "retired")


def _edited(old: NoteText, edit: ItemEdit) -> NoteText:
    given = {name: value for name in NoteText.model_fields if (value := getattr(edit, name)) is not None}
    if edit.guard is not None:
        given.setdefault("proposed_guard", Guard())
    return old.model_copy(update={name: None if value in ("", Guard()) else value for name, value in given.items()})


def _document(pk: int, note: Entity) -> Document:
    return text_document(pk, note, [note.title, note.context, note.category], f"{note.title}\n{note.content}")


def _key(kind: str, text: NoteText) -> str:
    return digest("note", kind, _plain(text.title), _plain(text.content))


def _plain(text: str) -> str:
    """Letter case counts in a flag or a path, where `-D` is not `-d`."""
    words = text.strip().rstrip(".!").split()
    return " ".join(word.casefold() if word.rstrip(_PUNCTUATION).replace("'", "").isalpha() else word for word in words)


def _evidence(connection: sa.Connection, caller: Caller, id: str) -> int:
    found = reach_entity(connection, caller, id, field="evidence")
    if found.entity.entity_type == "doc":
        raise InvalidInputError(f"evidence: {id!r} is a reference doc, which is never evidence")
    return found.pk


def replaceable(connection: sa.Connection, caller: Caller, project: str, id: str) -> int:
    found = reach_entity(connection, caller, id, field="supersedes")
    if found.entity.entity_type not in NOTE_KINDS or found.entity.project != project:
        raise InvalidInputError(f"supersedes: {id!r} is no note of the project {project!r}")
    return found.pk
