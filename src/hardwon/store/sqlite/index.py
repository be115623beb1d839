"""The search index of a SQLite store."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import sqlalchemy as sa

from hardwon.model.hits import WordHits
from hardwon.store.search import Document, SearchIndex, Selection
from hardwon.store.search.sizes import Sizes
from hardwon.store.search.terms import Terms
from hardwon.store.sqlite import words
from hardwon.store.sqlite.vectors import SqliteVectors

if TYPE_CHECKING:
    from hardwon.store.sqlite.mirror import Mirror


class SqliteIndex(SearchIndex):
    vectors = SqliteVectors()

    def __init__(self) -> None:
        self._mirrors: dict[str, Mirror] = {}
        self._sizes = Sizes()

    def by_meaning(
        self, connection: sa.Connection, selection: Selection, model: str, vector: bytes, limit: int
    ) -> dict[int, float]:
        from hardwon.store.sqlite.mirror import Mirror  # NumPy is slow to load, and a hook never needs it

        return self._mirrors.setdefault(model, Mirror(model)).nearest(connection, selection, vector, limit)

    def regroup(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        self.vectors.touch(connection, pks)

    def scrub(self, connection: sa.Connection) -> None:
        words.scrub(connection)

    def _add_words(self, connection: sa.Connection, documents: Sequence[Document]) -> None:
        words.add(connection, documents)

    def _remove_words(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        words.remove(connection, pks)

    def _match(self, connection: sa.Connection, selection: Selection, terms: Terms) -> WordHits:
        return words.SqliteLookup(connection, selection, self._sizes).match(terms)
