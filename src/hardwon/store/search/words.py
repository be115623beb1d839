"""Find entities by their words, with FTS5."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from hardwon.model.hits import WordHits
from hardwon.store.columns import among
from hardwon.store.search.documents import Document
from hardwon.store.search.selection import Selection
from hardwon.store.search.tables import evidence_words, memory_words
from hardwon.store.search.terms import indexed_text, phrase_term, word_terms
from hardwon.store.tables import entities, records

_EVIDENCE_TYPES = ("record", "message", "doc")
_MAX_HITS_PER_WORD = 20_000
_MAX_HITS = 40_000
"""Words are looked up rarest first, and the commonest are left out once this many hits are in."""
_FTS5_LEAST_RARITY = 1e-6


def add(connection: sa.Connection, documents: Sequence[Document]) -> None:
    remove(connection, [document.pk for document in documents])
    for table in (evidence_words, memory_words):
        rows = [
            {"rowid": document.pk, "text": indexed_text(_labelled(document))}
            for document in documents
            if table in _tables(document.entity_type)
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


def match(connection: sa.Connection, selection: Selection, query: str) -> WordHits:
    terms = word_terms(query)
    if not terms:
        return WordHits([_holding(connection, selection, query)])
    lookup = _Lookup(connection, selection)
    words: list[dict[int, float]] = []
    for term in sorted(map(lookup.count, terms), key=lambda term: sum(term.counts)):
        if sum(map(len, words)) < _MAX_HITS:
            words.append(lookup.scores(term))
    phrase = phrase_term(query) if all(words) else None
    return WordHits(words, lookup.scores(lookup.count(phrase)) if phrase else {}, lookup.memories)


@dataclass(frozen=True)
class _Term:
    expression: str
    counts: list[int]
    """How many rows of each table hold it, whoever they belong to."""


class _Lookup:
    """BM25 with each word's rarity taken from the selection.

    FTS5 takes it from the whole table, where one project's favourite word would count for nothing in all the others.
    """

    def __init__(self, connection: sa.Connection, selection: Selection) -> None:
        self._connection = connection
        self._tables = _tables(selection.entity_type)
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
            fts5_rarity = max(math.log(_odds(size, count)), _FTS5_LEAST_RARITY)
            weights.update((pk, -bm25 / fts5_rarity) for pk, bm25 in rows)
            if table is memory_words:
                self.memories.update(pk for pk, _ in rows)
        rarity = math.log1p(_odds(self._selected, len(weights)))
        return {pk: weight * rarity for pk, weight in weights.items()}

    def _number(self, statement: sa.Executable, **parameters: str) -> int:
        return int(self._connection.execute(statement, parameters).scalar_one())


def _odds(total: int, holders: int) -> float:
    return (max(total - holders, 0) + 0.5) / (holders + 0.5)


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


def _holding(connection: sa.Connection, selection: Selection, signs: str) -> dict[int, float]:
    """A query of punctuation alone has no word to look up, so the texts are read, newest first."""
    texts = (entities.c.content, records.c.command)
    found = (
        sa.select(entities.c.pk)
        .outerjoin(records)
        .where(*selection.conditions(), sa.or_(*(sa.func.instr(text, signs) > 0 for text in texts)))
        .order_by(entities.c.timestamp.desc(), entities.c.pk.desc())
        .limit(_MAX_HITS_PER_WORD)
    )
    return dict.fromkeys(connection.scalars(found), 1.0)


def _labelled(document: Document) -> str:
    return f"{document.entity_type} {document.tool or ''}\n{document.text}"


def _tables(entity_type: str | None) -> list[sa.TableClause]:
    if entity_type is None:
        return [evidence_words, memory_words]
    return [evidence_words if entity_type in _EVIDENCE_TYPES else memory_words]
