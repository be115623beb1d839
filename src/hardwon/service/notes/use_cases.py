"""Store the notes that people and agents write."""

from functools import partial

from hardwon.model.access import Caller
from hardwon.model.items import Item
from hardwon.model.notes import NewNote
from hardwon.service.access import write_project
from hardwon.service.gate import admit
from hardwon.service.index.vectors import Vectors
from hardwon.service.items.reading import Items
from hardwon.service.notes.kind import NoteKind
from hardwon.service.retries import write_once
from hardwon.store.database import Database


class Notes:
    def __init__(self, database: Database, kind: NoteKind, items: Items, vectors: Vectors) -> None:
        self._database = database
        self._kind = kind
        self._items = items
        self._vectors = vectors

    def write(self, caller: Caller, sent: NewNote) -> Item:
        """Store a correction, a pattern or a learning. It is proposed unless verified, by a key that may approve."""
        project, new = write_project(caller, sent.project), admit(sent)
        with self._database.write(caller.tenant, project, new.id) as connection:
            write = partial(self._kind.write, connection, caller, project, new)
            pk = write_once(connection, caller.tenant, project, new.id, new, write)
            item = self._items.whole(connection, pk)
        self._vectors.embed([pk])
        return item
