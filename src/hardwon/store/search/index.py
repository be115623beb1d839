"""Keep the words and the vectors in step with the entities, and look both up."""

from collections.abc import Sequence

import sqlalchemy as sa

from hardwon.model.hits import WordHits
from hardwon.store.search import vectors, words
from hardwon.store.search.documents import Document
from hardwon.store.search.mirror import Cosines, Mirror
from hardwon.store.search.selection import Selection

_DOCUMENTS_AT_ONCE = 500


class SearchIndex:
    """One for each database, shared by its threads."""

    def __init__(self) -> None:
        self._mirrors: dict[str, Mirror] = {}

    def add(self, connection: sa.Connection, documents: Sequence[Document]) -> None:
        """Replace what is held for these entities. Their words are found at once; their vectors are owed."""
        for start in range(0, len(documents), _DOCUMENTS_AT_ONCE):
            part = documents[start : start + _DOCUMENTS_AT_ONCE]
            words.add(connection, part)
            vectors.owe(connection, part)

    def remove(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        words.remove(connection, pks)
        vectors.remove(connection, pks)

    def scrub(self, connection: sa.Connection) -> None:
        """After an erasure, leave none of its words in the index."""
        words.scrub(connection)

    def backlog(self, model: str) -> vectors.Backlog:
        return vectors.Backlog(model)

    def by_words(self, connection: sa.Connection, selection: Selection, query: str) -> WordHits:
        return words.match(connection, selection, query)

    def by_meaning(self, connection: sa.Connection, selection: Selection, model: str, vector: bytes | None) -> Cosines:
        """Compare with the vectors that the same model made, and no others. Without a vector, nothing is close."""
        if vector is None:
            return Cosines.none()
        return self._mirrors.setdefault(model, Mirror(model)).scan(connection, selection, vector)
