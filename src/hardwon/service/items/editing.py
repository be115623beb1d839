"""Edit a memory of any kind."""

from hardwon.model.access import Caller
from hardwon.model.items import Item, ItemEdit
from hardwon.model.problems import InvalidInputError, StaleError
from hardwon.model.review import fingerprint
from hardwon.service.access import must_curate, reach_entity
from hardwon.service.gate import admit
from hardwon.service.index.vectors import Vectors
from hardwon.service.items.reading import Items
from hardwon.service.kinds import Kinds
from hardwon.service.turns import writing_item
from hardwon.store import entities
from hardwon.store.database import Database


class Editor:
    def __init__(self, database: Database, kinds: Kinds, items: Items, vectors: Vectors) -> None:
        self._database = database
        self._kinds = kinds
        self._items = items
        self._vectors = vectors

    def edit(self, caller: Caller, sent: ItemEdit) -> Item:
        """Edit a memory, or set its status."""
        must_curate(caller)
        edit = admit(sent)
        with writing_item(self._database, caller, edit.id) as connection:
            found = reach_entity(connection, caller, edit.id)
            if not (kind := self._kinds.of(found)):
                raise InvalidInputError(f"{edit.id!r} is evidence or reference, which can be erased but not edited")
            _check(edit, found.entity.entity_type, kind.editable)
            if edit.if_unchanged and edit.if_unchanged != fingerprint(self._items.whole(connection, found.pk)):
                raise StaleError(f"{edit.id} has changed since it was shown: read it again")
            kind.edit(connection, found, edit)
            entities.flag(connection, [found.pk], None)
            item = self._items.whole(connection, found.pk)
        self._vectors.embed([found.pk])
        return item

    def flag(self, caller: Caller, id: str, reason: str) -> None:
        """Put a memory before a person again."""
        must_curate(caller)
        with writing_item(self._database, caller, id) as connection:
            entities.flag(connection, [reach_entity(connection, caller, id).pk], reason)


def _check(edit: ItemEdit, entity_type: str, editable: tuple[str, ...]) -> None:
    given = edit.model_dump(exclude_none=True, exclude={"id", "if_unchanged"})
    if not given:
        raise InvalidInputError(f"there is nothing to change: give any of {', '.join(editable)}")
    for field in given.keys() - set(editable):
        raise InvalidInputError(f"{field}: of this {entity_type}, only {', '.join(editable)} can be edited")
