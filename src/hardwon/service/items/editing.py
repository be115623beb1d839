"""Write a note, and edit any memory."""

from datetime import UTC, datetime
from functools import partial

import sqlalchemy as sa

from hardwon.model.access import Caller
from hardwon.model.entities import EVIDENCE_TYPES, NOTE_KINDS
from hardwon.model.items import Item, ItemEdit
from hardwon.model.notes import NewNote, NoteText
from hardwon.model.problems import InvalidInputError
from hardwon.model.procedures import ProcedureStep, step_line
from hardwon.service.access import must_curate, reach_entity, write_project
from hardwon.service.gate import admit
from hardwon.service.index.vectors import Vectors
from hardwon.service.items.reading import Items
from hardwon.service.kinds import Kinds
from hardwon.service.procedures.texts import edit_of
from hardwon.service.procedures.use_cases import procedure_at
from hardwon.service.retries import write_once
from hardwon.store import entities, fixes
from hardwon.store.database import Database
from hardwon.store.entities import StoredEntity
from hardwon.store.versions import StoredVersion

_EDITABLE: dict[str, list[str]] = {
    "fix": ["status", "steps"],
    "procedure": ["status", "title", "steps"],
    "agent_decision": ["status"],
    **{kind: ["status", *NoteText.model_fields] for kind in NOTE_KINDS},
}


class Editor:
    def __init__(self, database: Database, kinds: Kinds, items: Items, vectors: Vectors) -> None:
        self._database = database
        self._kinds = kinds
        self._items = items
        self._vectors = vectors

    def write_note(self, caller: Caller, sent: NewNote) -> Item:
        """Store a correction, a pattern or a learning. It is proposed unless verified, by a key that may approve."""
        project, new = write_project(caller, sent.project), admit(sent)
        with self._database.write(caller.tenant) as connection:
            write = partial(self._kinds.notes.write, connection, caller, project, new)
            pk = write_once(connection, caller.tenant, project, new.id, new, write)
            item = self._items.whole(connection, pk)
        self._vectors.embed([pk])
        return item

    def edit(self, caller: Caller, sent: ItemEdit) -> Item:
        """Edit a memory, or set its status."""
        must_curate(caller)
        edit = admit(sent)
        with self._database.write(caller.tenant) as connection:
            found = reach_entity(connection, caller, edit.id)
            _check(found, edit)
            match found.entity.entity_type:
                case "fix":
                    self._edit_fix(connection, found, edit)
                case "procedure":
                    self._edit_procedure(connection, found, edit)
                case "agent_decision":
                    entities.save(connection, found.pk, found.entity.model_copy(update={"status": edit.status}))
                case _:
                    self._edit_note(connection, found, edit)
            entities.flag(connection, [found.pk], None)
            item = self._items.whole(connection, found.pk)
        self._vectors.embed([found.pk])
        return item

    def _edit_fix(self, connection: sa.Connection, found: StoredEntity, edit: ItemEdit) -> None:
        before = fixes.get(connection, found.pk).authored
        changes: dict[str, object] = {}
        if edit.steps and tuple(edit.steps) != before.steps:
            changes["steps"] = tuple(edit.steps)
        if edit.status and not edit.status == found.entity.status == before.status:
            changes |= {"status": edit.status, "status_at": datetime.now(UTC)}
        if changes:
            self._kinds.fixes.author(connection, found.pk, before.model_copy(update={**changes, "suggested": False}))

    def _edit_procedure(self, connection: sa.Connection, found: StoredEntity, edit: ItemEdit) -> None:
        """A step that is sent as it was shown keeps its description and conditions."""
        old = procedure_at(connection, found.pk).text_alone()
        known = {line: step for step in old.steps for line in (step.action, step_line(step))}
        steps = [known.get(line) or ProcedureStep(action=line) for line in edit.steps or ()]
        given = {"goal": edit.title, "steps": steps}
        changes = {part: new for part, new in given.items() if new and new != getattr(old, part)}
        status = edit.status or found.entity.status
        if changes or status != found.entity.status:
            version = StoredVersion(datetime.now(UTC), status, procedure=edit_of(changes) if changes else None)
            self._kinds.procedures.revise(connection, found.pk, version)

    def _edit_note(self, connection: sa.Connection, found: StoredEntity, edit: ItemEdit) -> None:
        old, status = NoteText.model_validate(dict(found.entity)), edit.status or found.entity.status
        given = edit.model_dump(include=set(NoteText.model_fields), exclude_none=True)
        text = old.model_copy(update={name: value or None for name, value in given.items()})
        if text != old or status != found.entity.status:
            self._kinds.notes.revise(connection, found, text, status)


def _check(found: StoredEntity, edit: ItemEdit) -> None:
    entity_type = found.entity.entity_type
    if entity_type in EVIDENCE_TYPES:
        raise InvalidInputError(f"{edit.id!r} is evidence or reference, which can be erased but not edited")
    given, editable = edit.model_dump(exclude_none=True, exclude={"id"}), _EDITABLE[entity_type]
    if not given:
        raise InvalidInputError(f"there is nothing to change: give any of {', '.join(editable)}")
    for field in given.keys() - set(editable):
        raise InvalidInputError(f"{field}: of this {entity_type}, only {', '.join(editable)} can be edited")
