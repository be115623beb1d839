"""Corrections, patterns and learnings, as plain dictionaries."""

from collections.abc import Sequence
from typing import Any, Self, TypedDict, Unpack

from hardwon.client import Memory
from hardwon.model.entities import NoteKind


class NoteParts(TypedDict, total=False):
    verified: bool
    evidence: Sequence[str]
    supersedes: str | None
    id: str | None


class CKS:
    """Knowledge that outlives the process. Whoever calls `ingest_*` vouches for the note, unless `verified=False`."""

    def __init__(self, memory: Memory | None = None, *, project: str | None = None) -> None:
        self.memory = memory or Memory(project=project)
        self.project = project
        self._owns_memory = memory is None

    def ingest_correction(
        self,
        title: str,
        content: str,
        context: str | None = None,
        category: str | None = None,
        **parts: Unpack[NoteParts],
    ) -> str:
        """Store what was done wrongly and how to do it instead. Returns the note's id."""
        return self._ingest("correction", title, content, context, category, parts)

    def ingest_pattern(
        self,
        title: str,
        content: str,
        context: str | None = None,
        category: str | None = None,
        **parts: Unpack[NoteParts],
    ) -> str:
        """Store a way of working that is worth repeating. Returns the note's id."""
        return self._ingest("pattern", title, content, context, category, parts)

    def ingest_learning(
        self,
        title: str,
        content: str,
        context: str | None = None,
        category: str | None = None,
        **parts: Unpack[NoteParts],
    ) -> str:
        """Store something that was found out. Returns the note's id."""
        return self._ingest("learning", title, content, context, category, parts)

    def search_corrections(self, query: str, limit: int = 5) -> list[dict[str, Any]]:
        return self._search("correction", query, limit)

    def search_patterns(self, query: str, limit: int = 5) -> list[dict[str, Any]]:
        return self._search("pattern", query, limit)

    def search_learnings(self, query: str, limit: int = 5) -> list[dict[str, Any]]:
        return self._search("learning", query, limit)

    def close(self) -> None:
        """A `Memory` that was passed in stays open."""
        if self._owns_memory:
            self.memory.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ingest(
        self, kind: NoteKind, title: str, content: str, context: str | None, category: str | None, parts: NoteParts
    ) -> str:
        given: NoteParts = {"verified": True, **parts}
        return self.memory.remember(
            title, content, kind=kind, context=context, category=category, project=self.project, **given
        ).id

    def _search(self, kind: NoteKind, query: str, limit: int) -> list[dict[str, Any]]:
        found = self.memory.query(query, entity_type=kind, project=self.project, limit=limit)
        return [{"context": None, "category": None, **note.model_dump(mode="json")} for note in found.results]
