"""How many rows hold a word. Counting reads each of them, so for a common word the planner's statistics answer."""

from collections.abc import Sequence
from functools import cache

import sqlalchemy as sa

from hardwon.store.search.matching import Term

ESTIMATED_FROM = 1000

_COMMON_WORDS = """
    common_{table} AS MATERIALIZED (
        SELECT quote_literal(word) AS quoted, CAST(share * reltuples AS bigint) AS holders
        FROM pg_class
        JOIN pg_namespace ON pg_namespace.oid = relnamespace
        JOIN pg_stats ON (schemaname, tablename, attname) = (nspname, '{table}', 'words'),
        unnest(CAST(CAST(most_common_elems AS text) AS text[]), most_common_elem_freqs) AS seen(word, share)
        WHERE pg_class.oid = CAST('{table}' AS regclass) AND share * reltuples >= :least
    )
"""
_HOLDERS = """
    coalesce(
        (SELECT holders FROM common_{table} WHERE quoted = CAST(wanted AS text)),
        (SELECT count(*) FROM {table} WHERE words @@ wanted)
    )
"""


def counted(connection: sa.Connection, tables: Sequence[sa.Table], queries: list[str]) -> list[Term]:
    rows = connection.execute(_counting(*tables), {"queries": queries, "least": ESTIMATED_FROM})
    return [Term(row[0], row[1:]) for row in rows]


@cache
def _counting(*tables: sa.Table) -> sa.TextClause:
    common, holders = (", ".join(part.format(table=one.name) for one in tables) for part in (_COMMON_WORDS, _HOLDERS))
    queries = "unnest(CAST(:queries AS text[])) AS query, to_tsquery('hardwon', query) AS wanted"
    return sa.text(f"WITH {common} SELECT query, {holders} FROM {queries}")
