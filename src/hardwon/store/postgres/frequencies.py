"""How many rows hold a word. Counting reads each of them, so for a common word the planner's statistics answer."""

import threading
from collections.abc import Sequence
from functools import cache

import sqlalchemy as sa
from cachetools import TTLCache, cachedmethod

from hardwon.store.search.matching import Term

ESTIMATED_FROM = 500
_KEPT_SECONDS = 60

_COMMON_WORDS = sa.text("""
    SELECT quote_literal(word), CAST(share * reltuples AS bigint)
    FROM pg_class
    JOIN pg_namespace ON pg_namespace.oid = relnamespace
    JOIN pg_stats ON (schemaname, tablename, attname) = (nspname, relname, 'words'),
    unnest(CAST(CAST(most_common_elems AS text) AS text[]), most_common_elem_freqs) AS seen(word, share)
    WHERE pg_class.oid = CAST(:table AS regclass) AND word IS NOT NULL AND share * reltuples >= :least
""")
_STEMS = sa.text("SELECT CAST(to_tsquery('hardwon', query) AS text) FROM unnest(CAST(:queries AS text[])) AS query")


class Frequencies:
    def __init__(self) -> None:
        self._common: TTLCache[str, dict[str, int]] = TTLCache(2, _KEPT_SECONDS)
        self._lock = threading.Lock()

    def of(self, connection: sa.Connection, tables: Sequence[sa.Table], queries: list[str]) -> list[Term]:
        stems = connection.scalars(_STEMS, {"queries": queries}).all()
        counts = [self._counts(connection, table, stems) for table in tables]
        return [Term(query, [one[stem] for one in counts]) for query, stem in zip(queries, stems, strict=True)]

    def _counts(self, connection: sa.Connection, table: sa.Table, stems: Sequence[str]) -> dict[str, int]:
        common = self._common_words(connection, table)
        rare = [stem for stem in stems if stem not in common]
        return common | dict(connection.execute(_counting(table), {"stems": rare}).all()) if rare else common

    @cachedmethod(lambda self: self._common, key=lambda _, __, table: table.name, lock=lambda self: self._lock)
    def _common_words(self, connection: sa.Connection, table: sa.Table) -> dict[str, int]:
        return dict(connection.execute(_COMMON_WORDS, {"table": table.name, "least": ESTIMATED_FROM}).all())


@cache
def _counting(table: sa.Table) -> sa.TextClause:
    holders = f"SELECT count(*) FROM {table.name} WHERE words @@ CAST(stem AS tsquery)"
    return sa.text(f"SELECT stem, ({holders}) FROM unnest(CAST(:stems AS text[])) AS stem")
