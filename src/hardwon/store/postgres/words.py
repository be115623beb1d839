"""Find entities by their words, with full-text search. BM25 is computed here, since its own ranks know no rarity."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects.postgresql import ARRAY, REGCONFIG

from hardwon.store.columns import among, among_pks
from hardwon.store.postgres.frequencies import Frequencies
from hardwon.store.postgres.tables import evidence_words, memory_words
from hardwon.store.search import Document, Selection, bm25
from hardwon.store.search.documents import of_types
from hardwon.store.search.matching import MAX_HITS_PER_WORD, Lookup, Term
from hardwon.store.search.sizes import Sizes
from hardwon.store.search.terms import is_prefix
from hardwon.store.tables import entities
from hardwon.words import indexed_words

_STEMMED = sa.cast(sa.literal_column("'hardwon'"), REGCONFIG)
_PART_LENGTH = 30_000
_WORD_LENGTH = 100
_ACCENT = re.compile("[\u0300-\u036f]")
_COVER = 0.1
"""What `ts_rank_cd` gives for each occurrence."""
_SAMPLE = 5000


def add(connection: sa.Connection, documents: Sequence[Document]) -> None:
    for table in (evidence_words, memory_words):
        rows = [row for document in documents if table in _tables([document.entity_type]) for row in _parts(document)]
        if rows:
            connection.execute(table.insert().values(words=sa.func.to_tsvector(_STEMMED, sa.bindparam("text"))), rows)


def remove(connection: sa.Connection, pks: Sequence[int]) -> None:
    for table in (evidence_words, memory_words):
        connection.execute(table.delete().where(among(table.c.entity_pk, pks)))


class PostgresLookup(Lookup):
    def __init__(self, connection: sa.Connection, selection: Selection, sizes: Sizes, frequencies: Frequencies) -> None:
        self._connection = connection
        self._frequencies = frequencies
        self._tables = _tables(selection.types)
        measures = [sizes.of(connection, table.name, partial(_measuring, table)) for table in self._tables]
        self._usual_lengths = [length or 1 for _, length in measures]
        super().__init__(selection, sizes.of_selection(connection, selection), [rows for rows, _ in measures])

    def _count_words(self, words: Sequence[str]) -> list[Term]:
        return self._frequencies.of(self._connection, self._tables, [_query([word]) for word in words])

    def _weights(self, terms: Sequence[Term]) -> list[dict[int, float]]:
        found: list[dict[int, float]] = [{} for _ in terms]
        for index, (table, usual) in enumerate(zip(self._tables, self._usual_lengths, strict=True)):
            if any(term.counts[index] for term in terms):
                rows = self._connection.execute(_finder(table, self._selection), _asked(terms)).all()
                for number, pk, rank, length in rows:
                    weights = found[number - 1]
                    weights[pk] = max(weights.get(pk, 0), bm25.weight(rank / _COVER, length / usual))
                if table is memory_words:
                    self._memories.update(row[1] for row in rows)
        return found

    def _phrase_weights(self, words: Sequence[str]) -> dict[int, float]:
        return self._weights([Term(_query(words, "<->"), self._sizes)])[0]

    def _holders_among(self, terms: Sequence[Term], rare: Sequence[Term], found: set[int]) -> list[set[int]]:
        holders: list[set[int]] = [set() for _ in terms]
        for index, table in enumerate(self._tables):
            if any(term.counts[index] for term in terms):
                for number, pks in self._connection.execute(_sifter(table), {**_asked(terms), "pks": list(found)}):
                    holders[number - 1].update(pks)
        return holders


def _asked(terms: Sequence[Term]) -> dict[str, list[str]]:
    return {"queries": [term.expression for term in terms]}


def _numbered_queries() -> sa.CTE:
    given = sa.func.unnest(sa.bindparam("queries", type_=ARRAY(sa.Text)))
    listed = given.table_valued("text", with_ordinality="number").render_derived()
    parsed = sa.select(listed.c.number, sa.func.to_tsquery(_STEMMED, listed.c.text).label("wanted"))
    return parsed.cte("queries").prefix_with("MATERIALIZED")


@lru_cache(maxsize=256)
def _finder(table: sa.Table, selection: Selection) -> sa.Select[Any, Any, Any, Any]:
    queries = _numbered_queries()
    rank = sa.func.ts_rank_cd(table.c.words, queries.c.wanted, type_=sa.Float).label("rank")
    holders = sa.select(table.c.entity_pk, rank, table.c.length).join(entities).correlate(queries)
    holders = holders.where(table.c.words.bool_op("@@")(queries.c.wanted), *selection.conditions())
    found = holders.limit(MAX_HITS_PER_WORD).lateral()
    return sa.select(queries.c.number, *found.c["entity_pk", "rank", "length"]).join_from(queries, found, sa.true())


@cache
def _sifter(table: sa.Table) -> sa.Select[Any, Any]:
    """It reads each entity's words once, and leaves the index alone: the terms' lists in it are long."""
    queries = _numbered_queries()
    found = sa.select(*table.c["entity_pk", "words"]).where(among_pks(table.c.entity_pk))
    rows = found.cte("found").prefix_with("MATERIALIZED")
    holders = sa.select(queries.c.number, sa.func.array_agg(rows.c.entity_pk)).group_by(queries.c.number)
    return holders.join_from(queries, rows, rows.c.words.bool_op("@@")(queries.c.wanted))


@cache
def _measuring(table: sa.Table) -> sa.Executable:
    """Its rows, and the usual length of a text."""
    latest = sa.select(table.c.length).filter_by(part=0).order_by(table.c.entity_pk.desc()).limit(_SAMPLE).subquery()
    usual = sa.select(sa.func.coalesce(sa.func.round(sa.func.avg(latest.c.length)), 0)).scalar_subquery()
    return sa.select(sa.func.count(), usual).select_from(table)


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
