"""Find entities by their words, with FTS5."""

import json
import math
from collections.abc import Collection, Sequence
from functools import cache, lru_cache, partial

import sqlalchemy as sa

from hardwon.store.columns import among_pks
from hardwon.store.search import Document, Selection, bm25
from hardwon.store.search.documents import of_types
from hardwon.store.search.matching import MAX_HITS_PER_WORD, Lookup, Term
from hardwon.store.search.sizes import Sizes
from hardwon.store.search.terms import is_prefix
from hardwon.store.sqlite.tables import evidence_words, memory_words
from hardwon.store.tables import entities
from hardwon.words import indexed_text

_WORD_LENGTH = 100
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


class SqliteLookup(Lookup):
    """FTS5's BM25, with the rarity that it took from the whole table divided out."""

    def __init__(self, connection: sa.Connection, selection: Selection, sizes: Sizes) -> None:
        self._connection = connection
        self._tables = _tables(selection.types)
        rows = [sizes.of(connection, table.name, partial(_counting_rows, table))[0] for table in self._tables]
        super().__init__(selection, sizes.of_selection(connection, selection), rows)

    def _count_words(self, words: Sequence[str]) -> list[Term]:
        return self._count([_expression(word) for word in words])

    def _weights(self, terms: Sequence[Term]) -> list[dict[int, float]]:
        weights: list[dict[int, float]] = [{} for _ in terms]
        for index, (table, size) in enumerate(zip(self._tables, self._sizes, strict=True)):
            if not (held := [at for at, term in enumerate(terms) if term.counts[index]]):
                continue
            asked = {"terms": json.dumps([terms[at].expression for at in held])}
            for at, lists in zip(held, self._connection.scalars(_finder(table, self._selection), asked), strict=True):
                pks, ranks = json.loads(lists)
                weights[at] |= (found := _without_rarity(pks, ranks, size, terms[at].counts[index]))
                if table is memory_words:
                    self._memories.update(found)
        return weights

    def _phrase_weights(self, words: Sequence[str]) -> dict[int, float]:
        return self._weights(self._count([f'"{" ".join(words)}"']))[0]

    def _holders_among(self, terms: Sequence[Term], rare: Sequence[Term], found: set[int]) -> list[set[int]]:
        holders = " UNION ALL ".join(f"SELECT rowid FROM {table.name}(value)" for table in self._tables)
        listed = f"SELECT (SELECT json_group_array(rowid) FROM ({holders})) FROM json_each(?)"
        any_rare = " OR ".join(term.expression for term in rare)
        both = json.dumps([f"{term.expression} AND ({any_rare})" for term in terms])
        return [found.intersection(json.loads(pks)) for (pks,) in self._connection.exec_driver_sql(listed, (both,))]

    def _count(self, expressions: Sequence[str]) -> list[Term]:
        counts = ", ".join(f"(SELECT count(*) FROM {table.name}(term.value))" for table in self._tables)
        counted = f"SELECT term.value, {counts} FROM json_each(?) AS term"
        return [Term(row[0], row[1:]) for row in self._connection.exec_driver_sql(counted, (json.dumps(expressions),))]


def _expression(word: str) -> str:
    """No word holds a quote, so a quoted one is never FTS5 syntax. A long one may have been cut with its query."""
    return f'"{word[:_WORD_LENGTH]}"*' if is_prefix(word) or len(word) > _WORD_LENGTH else f'"{word}"'


def _without_rarity(pks: list[int], ranks: list[float], size: int, holders: int) -> dict[int, float]:
    # For a common word FTS5's rarity nears zero, where a size that is a minute old would be far out.
    rarity = math.log(bm25.odds(size, holders)) if 3 * holders < size else -sum(ranks) / max(len(ranks), 1) or 1
    return {pk: -rank / rarity for pk, rank in zip(pks, ranks, strict=True)}


@lru_cache(maxsize=256)
def _finder(table: sa.TableClause, selection: Selection) -> sa.Executable:
    """One row for each term, with its holders and their ranks. A row for each holder costs more than finding it."""
    terms = sa.func.json_each(sa.bindparam("terms")).table_valued("value")
    # Adding zero keeps SQLite from walking the entities and running the match once for each.
    holders = (
        sa.select(table.c.rowid, sa.func.bm25(sa.literal_column(table.name)).label("rank"))
        .join_from(table, entities, entities.c.pk == table.c.rowid + 0)
        .where(table.c.text.bool_op("MATCH")(terms.c.value), *selection.conditions())
        .order_by(table.c.rowid.desc())
        .limit(MAX_HITS_PER_WORD)
        .correlate(terms)
        .subquery()
    )
    lists = sa.select(sa.func.json_array(*map(sa.func.json_group_array, holders.c)))
    return sa.select(lists.scalar_subquery()).select_from(terms)


@cache
def _counting_rows(table: sa.TableClause) -> sa.Executable:
    """In FTS5's table of row lengths, which is far quicker to count than the texts."""
    return sa.select(sa.func.count()).select_from(sa.table(f"{table.name}_docsize"))


def _tables(entity_types: Collection[str] | None) -> list[sa.TableClause]:
    return of_types(entity_types, evidence_words, memory_words)
