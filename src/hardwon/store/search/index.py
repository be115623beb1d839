"""Keep the words and the vectors in step with the entities, and look both up."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import sqlalchemy as sa

from hardwon.model.hits import WordHits
from hardwon.store.search.backlog import Vectors
from hardwon.store.search.documents import Document
from hardwon.store.search.results import holding
from hardwon.store.search.selection import Selection
from hardwon.store.search.terms import Terms

_DOCUMENTS_AT_ONCE = 500


class SearchIndex(ABC):
    """One for each database, shared by its threads. It holds nothing that cannot be derived from the entities."""

    vectors: Vectors

    def add(self, connection: sa.Connection, documents: Sequence[Document]) -> None:
        """Replace what is held for these entities. Their words are found at once; their vectors are owed."""
        for start in range(0, len(documents), _DOCUMENTS_AT_ONCE):
            part = documents[start : start + _DOCUMENTS_AT_ONCE]
            self._remove_words(connection, [document.pk for document in part])
            self._add_words(connection, part)
            self.vectors.owe(connection, part)

    def remove(self, connection: sa.Connection, pks: Sequence[int]) -> None:
        self._remove_words(connection, pks)
        self.vectors.remove(connection, pks)

    def regroup(self, connection: sa.Connection, pks: Sequence[int]) -> None:  # noqa: B027 - few indexes note the project
        """These entities are in another project now."""

    def by_words(self, connection: sa.Connection, selection: Selection, query: str) -> WordHits:
        terms = Terms.of(query)
        return (
            self._match(connection, selection, terms)
            if terms.words
            else WordHits([holding(connection, selection, query)])
        )

    @abstractmethod
    def by_meaning(
        self, connection: sa.Connection, selection: Selection, model: str, vector: bytes, limit: int
    ) -> dict[int, float]:
        """The nearest entities and their cosines, among the vectors that the same model made."""

    @abstractmethod
    def scrub(self, connection: sa.Connection) -> None:
        """After an erasure, leave none of its words in the index."""

    @abstractmethod
    def _add_words(self, connection: sa.Connection, documents: Sequence[Document]) -> None: ...

    @abstractmethod
    def _remove_words(self, connection: sa.Connection, pks: Sequence[int]) -> None: ...

    @abstractmethod
    def _match(self, connection: sa.Connection, selection: Selection, terms: Terms) -> WordHits: ...
