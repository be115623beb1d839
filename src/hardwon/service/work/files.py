"""Gather what is known of one file."""

import posixpath
import re
from collections.abc import Sequence
from functools import partial

import sqlalchemy as sa

from hardwon.guards.paths import covers
from hardwon.model.access import Caller, Scope
from hardwon.model.entities import NOTE_KINDS, Entity
from hardwon.model.files import ChangedFile, FileFilter, FileMemory
from hardwon.model.places import CompanionFilter
from hardwon.model.work import Work
from hardwon.recall.file_memory import MOST_NOTES, MOST_WORK, file_memory
from hardwon.redaction import redact
from hardwon.service.access import read_scope
from hardwon.service.cursors import paged
from hardwon.service.places.use_cases import companions_of
from hardwon.store import entities, guards, work
from hardwon.store.database import Database
from hardwon.store.search import Selection

_NOTES_READ = 200
_DEEPEST = 40


class Files:
    def __init__(self, database: Database) -> None:
        self._database = database

    def about(self, caller: Caller, wanted: CompanionFilter) -> FileMemory:
        """The notes that guard or name a file, the work that touched it, and what changes with it."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            path = _as_stored(connection, scope, posixpath.normpath(redact(wanted.path).replace("\\", "/")))
            ids = work.touching(connection, scope, path, MOST_WORK)
            told = work.get(connection, ids)
            return file_memory(
                companions_of(connection, scope, path),
                self._notes(connection, scope, path)[:MOST_NOTES],
                {id: told[pk] for pk, id in ids.items()},
            )

    def most_changed(self, caller: Caller, wanted: FileFilter) -> tuple[list[ChangedFile], str | None]:
        """A page of them, and the next cursor."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            found, marks = paged(wanted, partial(work.most_changed, connection, scope, wanted.path))
        return found, marks["next_cursor"]

    def tasks(self, caller: Caller, wanted: FileFilter) -> tuple[list[Entity], str | None]:
        """A page of the work that changed a file, and then of that which only read it, and the next cursor."""
        scope = read_scope(caller, wanted.project)
        with self._database.read() as connection:
            pks, marks = paged(
                wanted, lambda at, count: list(work.touching(connection, scope, wanted.path, at + count))[at:]
            )
            found = entities.get(connection, pks)
        return [found[pk].entity for pk in pks], marks["next_cursor"]

    def told(self, caller: Caller, found: Sequence[Entity]) -> dict[str, Work]:
        """The accounts of these entries, by id."""
        with self._database.read() as connection:
            ids = {stored.pk: one.id for one in found if (stored := entities.find(connection, caller.tenant, one.id))}
            return {ids[pk]: account for pk, account in work.get(connection, ids).items()}

    def _notes(self, connection: sa.Connection, scope: Scope, path: str) -> list[Entity]:
        """Those that guard it come first."""
        guarding = entities.get(connection, guards.notes_with(connection, scope, "guard"))
        found = {pk: one.entity for pk, one in guarding.items() if _guards(one.entity, path)}
        hits = self._database.index.by_words(
            connection, Selection(scope, of_types=NOTE_KINDS), posixpath.basename(path)
        )
        holders = sorted(set(min(hits.words, key=len, default=())).intersection(*hits.words))[-_NOTES_READ:]
        naming = reversed(entities.get(connection, holders).items())
        return list((found | {pk: one.entity for pk, one in naming if _names(one.entity, path)}).values())


def _as_stored(connection: sa.Connection, scope: Scope, path: str) -> str:
    """An absolute path is taken for the longest known one that it ends in. No file is read."""
    if not path.startswith("/") and path[1:3] != ":/":
        return path
    names = path.split("/")[1:][-_DEEPEST:]
    endings = ["/".join(names[start:]) for start in range(len(names))]
    return max(work.known_paths(connection, scope, endings), key=len, default=path)


def _guards(note: Entity, path: str) -> bool:
    return bool(note.guard and note.guard.editing and covers(note.guard.editing, path))


def _names(note: Entity, path: str) -> bool:
    """By its path or an ending of that, and not as a namesake in another folder."""
    text = f"{note.title}\n{note.content}\n{note.context or ''}"
    named = (word.removeprefix("./").rstrip(".") for word in re.findall(r"[\w@+./-]+", text))
    return any(word and f"/{path}".endswith(f"/{word}") for word in named)
