"""Find entities by their words, with FTS5."""

import json
import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial

import sqlalchemy as sa

from hardwon.model.hits import WordHits
from hardwon.store.columns import among_pks
from hardwon.store.search import Document, Selection, bm25
from hardwon.store.search.documents import of_types
from hardwon.store.search.sizes import Sizes
from hardwon.store.search.terms import Terms, is_prefix
from hardwon.store.sqlite.tables import evidence_words, memory_words
from hardwon.store.tables import entities
from hardwon.words import indexed_text

_MAX_HITS_PER_WORD = 20_000
_WORD_LENGTH = 100
ENOUGH_HITS = 1500
"""Words are looked up rarest first. Those that would bring more hits than this only rank what the others found."""
_REMOVALS = [table.delete().where(among_pks(table.c.rowid)) for table in (evidence_words, memory_words)]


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
    for removal in _REMOVALS:
        connection.execute(removal, {"pks": list(pks)})


def scrub(connection: sa.Connection) -> None:
    """FTS5 only marks a word as deleted. Merging its segments into one drops the word."""
    for table in (evidence_words, memory_words):
        connection.exec_driver_sql(f"INSERT INTO {table.name} ({table.name}) VALUES ('optimize')")


def match(connection: sa.Connection, selection: Selection, terms: Terms, sizes: Sizes) -> WordHits:
    lookup = _Lookup(connection, selection, sizes)
    counted = lookup.count([_expression(word) for word in terms.words])
    words: list[dict[int, float]] = []
    rare: list[str] = []
    for term in sorted(counted, key=lambda term: sum(term.counts)):
        found = sum(map(len, words))
        if found and found + lookup.expected(term) > ENOUGH_HITS and not selection.is_narrowed:
            words.append(lookup.scores_beside(term, rare, set().union(*words)))
        else:
            words.append(lookup.scores(term))
            rare.append(term.expression)
    has_phrase = terms.phrase and set(words[0]).intersection(*words)
    phrase = lookup.scores(*lookup.count([f'"{" ".join(terms.phrase)}"'])) if has_phrase else {}
    return WordHits(words, phrase, lookup.memories)


def _expression(word: str) -> str:
    """No word holds a quote, so a quoted one is never FTS5 syntax. A long one may have been cut with its query."""
    return f'"{word[:_WORD_LENGTH]}"*' if is_prefix(word) or len(word) > _WORD_LENGTH else f'"{word}"'


@dataclass(frozen=True)
class _Term:
    expression: str
    counts: Sequence[int]
    """How many rows of each table hold it, whoever they belong to."""


class _Lookup:
    """FTS5's BM25, with the rarity that it took from the whole table divided out."""

    def __init__(self, connection: sa.Connection, selection: Selection, sizes: Sizes) -> None:
        self._connection = connection
        self._selection = selection
        self._tables = _tables(selection.types)
        self._sizes = [sizes.of(connection, table.name, partial(_counting_rows, table))[0] for table in self._tables]
        self._selected = sizes.of_selection(connection, selection)
        self.memories: set[int] = set()

    def count(self, expressions: Sequence[str]) -> list[_Term]:
        counts = ", ".join(f"(SELECT count(*) FROM {table.name}(term.value))" for table in self._tables)
        counted = f"SELECT term.value, {counts} FROM json_each(?) AS term"
        return [_Term(row[0], row[1:]) for row in self._connection.exec_driver_sql(counted, (json.dumps(expressions),))]

    def expected(self, term: _Term) -> int:
        """Its holders in the selection, if that is like the rest of the store."""
        return sum(term.counts) * self._selected // max(sum(self._sizes), 1)

    def scores(self, term: _Term) -> dict[int, float]:
        weights: dict[int, float] = {}
        for table, size, count in zip(self._tables, self._sizes, term.counts, strict=True):
            rows = (
                self._connection.execute(_finder(table, self._selection), {"term": term.expression}).all()
                if count
                else ()
            )
            found = _without_rarity(dict(rows), size, count)
            weights |= found
            if table is memory_words:
                self.memories.update(found)
        rarity = bm25.rarity(self._selected, len(weights))
        return {pk: weight * rarity for pk, weight in weights.items()}

    def scores_beside(self, term: _Term, rare: Sequence[str], found: set[int]) -> dict[int, float]:
        """Among the entities that were found, as if it stood once in each."""
        both = f"{term.expression} AND ({' OR '.join(rare)})"
        holders = " UNION ALL ".join(f"SELECT rowid FROM {table.name}(?1)" for table in self._tables)
        pks = self._connection.exec_driver_sql(f"SELECT json_group_array(rowid) FROM ({holders})", (both,)).scalar_one()
        return dict.fromkeys(found.intersection(json.loads(pks)), bm25.rarity(self._selected, self.expected(term)))


def _without_rarity(ranks: dict[int, float], size: int, holders: int) -> dict[int, float]:
    if 3 * holders < size:
        rarity = math.log(bm25.odds(size, holders))
    else:  # FTS5's rarity nears zero here, where a size that is a minute old would be far out
        rarity = -sum(ranks.values()) / max(len(ranks), 1) or 1
    return {pk: -rank / rarity for pk, rank in ranks.items()}


@lru_cache(maxsize=256)
def _finder(table: sa.TableClause, selection: Selection) -> sa.Executable:
    # Adding zero keeps SQLite from walking the entities and running the match once for each.
    return (
        sa.select(table.c.rowid, sa.func.bm25(sa.literal_column(table.name)))
        .join_from(table, entities, entities.c.pk == table.c.rowid + 0)
        .where(table.c.text.bool_op("MATCH")(sa.bindparam("term")), *selection.conditions())
        .order_by(table.c.rowid.desc())
        .limit(_MAX_HITS_PER_WORD)
    )


@cache
def _counting_rows(table: sa.TableClause) -> sa.Executable:
    """In FTS5's table of row lengths, which is far quicker to count than the texts."""
    return sa.select(sa.func.count()).select_from(sa.table(f"{table.name}_docsize"))


def _tables(entity_types: Collection[str] | None) -> list[sa.TableClause]:
    return of_types(entity_types, evidence_words, memory_words)
