"""Find entities by their words, with full-text search. BM25 is computed here, since its own ranks know no rarity."""

import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import REGCONFIG

from hardwon.model.hits import WordHits
from hardwon.store.columns import among
from hardwon.store.postgres.tables import evidence_words, memory_words
from hardwon.store.search import Document, Selection, bm25
from hardwon.store.search.documents import of_types
from hardwon.store.search.sizes import Sizes
from hardwon.store.search.terms import Terms, is_prefix
from hardwon.store.tables import entities
from hardwon.words import indexed_words

_STEMMED = sa.cast(sa.literal_column("'hardwon'"), REGCONFIG)
_PART_LENGTH = 30_000
_WORD_LENGTH = 100
_ACCENT = re.compile("[\u0300-\u036f]")
_COVER = 0.1
"""What `ts_rank_cd` gives for each occurrence."""
COMMON = 2000
"""A word in more entities than this only ranks those that a rarer word found."""
_SAMPLE = 5000


def add(connection: sa.Connection, documents: Sequence[Document]) -> None:
    for table in (evidence_words, memory_words):
        rows = [row for document in documents if table in _tables([document.entity_type]) for row in _parts(document)]
        if rows:
            connection.execute(table.insert().values(words=sa.func.to_tsvector(_STEMMED, sa.bindparam("text"))), rows)


def remove(connection: sa.Connection, pks: Sequence[int]) -> None:
    for table in (evidence_words, memory_words):
        connection.execute(table.delete().where(among(table.c.entity_pk, pks)))


def match(connection: sa.Connection, selection: Selection, terms: Terms, sizes: Sizes) -> WordHits:
    lookup = _Lookup(connection, selection, sizes)
    queries = [_query([word]) for word in terms.words]
    found = lookup.weights(queries)
    common = [number for number, hits in enumerate(found) if len(hits) > COMMON]
    holders = [lookup.estimate(hits) if number in common else len(hits) for number, hits in enumerate(found)]
    if common and len(found) > 1:
        candidates = {pk for number, hits in enumerate(found) if number not in common for pk in hits}
        candidates.update(*lookup.weights([_query([terms.words[number] for number in common], "&")]))
        candidates = candidates or {pk for hits in found for pk in hits}
        for number, hits in zip(common, lookup.weights([queries[n] for n in common], candidates), strict=True):
            found[number] = hits
    words = [lookup.scores(hits, count) for hits, count in zip(found, holders, strict=True)]
    [phrase] = lookup.weights([_query(terms.phrase, "<->")]) if terms.phrase and all(words) else [{}]
    return WordHits(words, lookup.scores(phrase, len(phrase)), lookup.memories)


@dataclass
class _Lookup:
    connection: sa.Connection
    selection: Selection
    sizes: Sizes
    memories: set[int] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._selected = self.sizes.of_selection(self.connection, self.selection)

    def weights(self, queries: Sequence[str], pks: Collection[int] | None = None) -> list[dict[int, float]]:
        """For each query, the BM25 weight in each entity that holds it, before rarity."""
        found: list[dict[int, float]] = [{} for _ in queries]
        for table in _tables(self.selection.types):
            rows = self.connection.execute(
                sa.union_all(*(self._holders(table, number, query, pks) for number, query in enumerate(queries)))
            ).all()
            usual = self._usual_length(table) if rows else 1
            for number, pk, rank, length in rows:
                found[number][pk] = max(found[number].get(pk, 0), bm25.weight(rank / _COVER, length / usual))
            if table is memory_words:
                self.memories.update(row[1] for row in rows)
        return found

    def scores(self, weights: dict[int, float], holders: int) -> dict[int, float]:
        rarity = bm25.rarity(self._selected, holders)
        return {pk: weight * rarity for pk, weight in weights.items()}

    def estimate(self, some: Collection[int]) -> int:
        """How many hold a common word: between those that were read and all."""
        return math.isqrt(len(some) * max(self._selected, len(some)))

    def _holders(
        self, table: sa.Table, number: int, query: str, pks: Collection[int] | None
    ) -> sa.Select[int, int, float, int]:
        wanted = sa.func.to_tsquery(_STEMMED, query)
        rank = sa.func.ts_rank_cd(table.c.words, wanted, type_=sa.Float)
        found = sa.select(sa.literal(number), table.c.entity_pk, rank, table.c.length)
        found = found.where(table.c.words.bool_op("@@")(wanted))
        if pks is not None:
            return found.where(among(table.c.entity_pk, pks))
        found = found.join(entities, entities.c.pk == table.c.entity_pk)
        return found.where(*self.selection.conditions()).limit(COMMON + 1)

    def _usual_length(self, table: sa.Table) -> float:
        latest = (
            sa.select(table.c.length).filter_by(part=0).order_by(table.c.entity_pk.desc()).limit(_SAMPLE).subquery()
        )
        measured = sa.select(sa.func.count(), sa.func.coalesce(sa.func.sum(latest.c.length), 0))
        count, total = self.sizes.of(self.connection, table.name, lambda: measured)
        return total / count if total else 1


def _query(words: Sequence[str], operator: str = "") -> str:
    """No word holds a quote or a backslash, so a quoted one is never syntax."""
    is_alone = len(words) == 1
    return f" {operator} ".join(
        f"'{_folded(word)[:_WORD_LENGTH]}'" + (":*" if is_alone and is_prefix(word) else "") for word in words
    )


def _parts(document: Document) -> Iterator[dict[str, object]]:
    """Split into words here, since the server's parser would keep a path or a host name whole."""
    words = [word[:_WORD_LENGTH] for word in indexed_words(_folded(document.labelled))]
    text, start, part = " ".join(words) + " ", 0, 0
    while start < len(text):
        end = text.rindex(" ", start, start + _PART_LENGTH) + 1
        yield {"entity_pk": document.pk, "part": part, "length": len(words), "text": text[start:end]}
        start, part = end, part + 1


def _folded(text: str) -> str:
    """Whatever the server's locale."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFD", text))).lower()


def _tables(entity_types: Collection[str] | None) -> list[sa.Table]:
    return of_types(entity_types, evidence_words, memory_words)
