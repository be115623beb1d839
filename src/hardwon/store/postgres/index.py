"""The search index of a PostgreSQL store."""

from collections.abc import Sequence

import sqlalchemy as sa

from hardwon.model.hits import WordHits
from hardwon.store.postgres import words
from hardwon.store.postgres.frequencies import Frequencies
from hardwon.store.postgres.vectors import PostgresVectors, nearest
from hardwon.store.search import Document, SearchIndex, Selection
from hardwon.store.search.sizes import Sizes
from hardwon.store.search.terms import Terms


class PostgresIndex(SearchIndex):
    vectors = PostgresVectors()

    def __init__(self) -> None:
        self._sizes = Sizes()
        self._frequencies = Frequencies()

    def by_meaning(
        self, connection: sa.Connection, selection: Selection, model: str, vector: bytes, limit: int
    ) -> dict[int, float]:
        return nearest(connection, selection, self._sizes, model, vector, limit)

    def scrub(self, connection: sa.Connection) -> None:
        """Deleted rows are the server's to vacuum."""

    def _add_words(self, connection: sa.Connection, documents: Sequence[Document]) -> None:
        words.add(connection, documents)

    def _remove_words(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        words.remove(connection, pks)

    def _match(self, connection: sa.Connection, selection: Selection, terms: Terms) -> WordHits:
        return words.PostgresLookup(connection, selection, self._sizes, self._frequencies).match(terms)
