"""Find entities by their words, with FTS5."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.model.hits import WordHits
from hardwon.store.columns import among
from hardwon.store.search import Document, Selection, bm25
from hardwon.store.search.documents import of_types
from hardwon.store.search.terms import Terms, indexed_text, is_prefix
from hardwon.store.sqlite.tables import evidence_words, memory_words
from hardwon.store.tables import entities

_MAX_HITS_PER_WORD = 20_000
_MAX_HITS = 40_000
"""Words are looked up rarest first, and the commonest are left out once this many hits are in."""
_FTS5_LEAST_RARITY = 1e-6


def add(connection: sa.Connection, documents: Sequence[Document]) -> None:
    for table in (evidence_words, memory_words):
        rows = [
            {"rowid": document.pk, "text": indexed_text(document.labelled)}
            for document in documents
            if table in _tables([document.entity_type])
        ]
        if rows:
            connection.execute(table.insert(), rows)


def remove(connection: sa.Connection, pks: Sequence[int]) -> None:
    for table in (evidence_words, memory_words):
        connection.execute(table.delete().where(among(table.c.rowid, pks)))


def scrub(connection: sa.Connection) -> None:
    """FTS5 only marks a word as deleted. Merging its segments into one drops the word."""
    for table in (evidence_words, memory_words):
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({table.name}) VALUES ('optimize')")


def match(connection: sa.Connection, selection: Selection, terms: Terms) -> WordHits:
    lookup = _Lookup(connection, selection)
    # No word holds a quote, so a quoted one is never FTS5 syntax.
    expressions = [f'"{word}"*' if is_prefix(word) else f'"{word}"' for word in terms.words]
    words: list[dict[int, float]] = []
    for term in sorted(map(lookup.count, expressions), key=lambda term: sum(term.counts)):
        if sum(map(len, words)) < _MAX_HITS:
            words.append(lookup.scores(term))
    phrase = lookup.scores(lookup.count(f'"{" ".join(terms.phrase)}"')) if terms.phrase and all(words) else {}
    return WordHits(words, phrase, lookup.memories)


@dataclass(frozen=True)
class _Term:
    expression: str
    counts: list[int]
    """How many rows of each table hold it, whoever they belong to."""


class _Lookup:
    """FTS5's BM25, with the rarity that it took from the whole table divided out."""

    def __init__(self, connection: sa.Connection, selection: Selection) -> None:
        self._connection = connection
        self._tables = _tables(selection.types)
        self._sizes = [self._number(sa.select(sa.func.count()).select_from(_sizes_of(t))) for t in self._tables]
        self._selected = self._number(sa.select(sa.func.count()).where(*selection.broad_conditions()))
        self._counters = [sa.select(sa.func.count()).where(_matches(table)) for table in self._tables]
        self._finders = [_finder(table, selection) for table in self._tables]
        self.memories: set[int] = set()

    def count(self, expression: str) -> _Term:
        return _Term(expression, [self._number(counter, term=expression) for counter in self._counters])

    def scores(self, term: _Term) -> dict[int, float]:
        weights: dict[int, float] = {}
        for table, finder, size, count in zip(self._tables, self._finders, self._sizes, term.counts, strict=True):
            rows = self._connection.execute(finder, {"term": term.expression}).all() if count else []
            fts5_rarity = max(math.log(bm25.odds(size, count)), _FTS5_LEAST_RARITY)
            weights.update((pk, -rank / fts5_rarity) for pk, rank in rows)
            if table is memory_words:
                self.memories.update(pk for pk, _ in rows)
        rarity = bm25.rarity(self._selected, len(weights))
        return {pk: weight * rarity for pk, weight in weights.items()}

    def _number(self, statement: sa.Executable, **parameters: str) -> int:
        return int(self._connection.execute(statement, parameters).scalar_one())


def _finder(table: sa.TableClause, selection: Selection) -> sa.Executable:
    # Adding zero keeps SQLite from walking the entities and running the match once for each.
    return (
        sa.select(table.c.rowid, sa.func.bm25(sa.literal_column(table.name)))
        .join_from(table, entities, entities.c.pk == table.c.rowid + 0)
        .where(_matches(table), *selection.conditions())
        .order_by(table.c.rowid.desc())
        .limit(_MAX_HITS_PER_WORD)
    )


def _matches(table: sa.TableClause) -> sa.ColumnElement[bool]:
    return table.c.text.bool_op("MATCH")(sa.bindparam("term"))


def _sizes_of(table: sa.TableClause) -> sa.TableClause:
    """FTS5's table of row lengths, which is far quicker to count than the texts."""
    return sa.table(f"{table.name}_docsize")


def _tables(entity_types: Collection[str] | None) -> list[sa.TableClause]:
    return of_types(entity_types, evidence_words, memory_words)
