"""Search on PostgreSQL at 100,000 and 1,000,000 records. The rows are bulk-loaded, not ingested."""

from collections.abc import Iterator
from functools import partial
from statistics import median

import numpy as np
import psycopg
import sqlalchemy as sa
from bench import Bench, in_turns, milliseconds

from hardwon import Memory, learn
from hardwon.recall.embedding import Embedder
from hardwon.settings import Settings
from hardwon.words import indexed_words

_EMBEDDED = 10_000
_AT_ONCE = 10_000


def postgres(bench: Bench) -> Iterator[str]:
    if not bench.postgres:
        return
    with Memory(_store(bench, 100_000)) as shared, Memory(home=bench.store(100_000)) as embedded:
        own, other = in_turns(*(partial(_search_ms, bench, memory) for memory in (shared, embedded)))
    yield f"search p50 at 100,000 on PostgreSQL and on SQLite: {own:.1f} and {other:.1f} ms, {own / other:.2f} times"


def a_million(bench: Bench) -> Iterator[str]:
    if bench.postgres:
        with Memory(_store(bench, 1_000_000)) as memory:
            milliseconds(memory.query, bench.corpus.turns(2_000_000, 2_000_050))  # to fill the server's cache
            yield f"search p50 at 1,000,000 on PostgreSQL: {_search_ms(bench, memory):.0f} ms"


def _search_ms(bench: Bench, memory: Memory) -> float:
    return median(milliseconds(memory.query, bench.corpus.questions))


def _store(bench: Bench, records: int) -> str:
    """The URL of a database of this size, which is made once."""
    name = f"hardwon_speed_{records}"
    with psycopg.connect(bench.postgres, autocommit=True) as server:
        if not server.execute("SELECT FROM pg_database WHERE datname = %s", [name]).rowcount:
            server.execute(f"DROP DATABASE IF EXISTS {name}_draft")
            server.execute(f"CREATE DATABASE {name}_draft")
            _fill(bench, _url(bench, f"{name}_draft"), records)
            server.execute(f"ALTER DATABASE {name}_draft RENAME TO {name}")
    return _url(bench, name)


def _url(bench: Bench, database: str) -> str:
    return sa.make_url(bench.postgres).set(database=database).render_as_string(hide_password=False)


def _fill(bench: Bench, url: str, records: int) -> None:
    """Only the first texts are embedded. Each other vector is a mix of two of theirs."""
    made = Embedder(Settings.read()).embed(bench.corpus.turns(0, _EMBEDDED))
    real = np.array([np.frombuffer(vector, np.int8) for vector in made.values()], np.float32)
    with Memory(url) as memory:
        memory.status()  # creates the tables
    with psycopg.connect(url, autocommit=True) as connection:
        [index] = connection.execute("SELECT pg_get_indexdef('ix_vectors_384'::regclass)").fetchone()
        connection.execute("DROP INDEX ix_vectors_384")
        for start in range(0, records, _AT_ONCE):
            _load(connection, bench.corpus.turns(start, start + _AT_ONCE), start, real)
        connection.execute(f"SET maintenance_work_mem = '4GB'; {index}")
        connection.execute("VACUUM ANALYZE")


def _load(connection: psycopg.Connection, turns: list[str], start: int, real: np.ndarray) -> None:
    pairs = np.random.default_rng(start).integers(len(real), size=(2, len(turns)))
    vectors = np.rint((real[pairs[0]] + real[pairs[1]]) / 2).astype(np.int8).tolist()
    connection.execute("CREATE TEMP TABLE turns (pk bigint, text text, words text, length int, vector halfvec)")
    with connection.cursor().copy("COPY turns FROM STDIN") as copy:
        for pk, (turn, vector) in enumerate(zip(turns, vectors, strict=True), start + 1):
            words = indexed_words(f"record {turn}")
            copy.write_row((pk, turn, " ".join(words), len(words), str(vector)))
    connection.execute(f"""
        INSERT INTO runs (pk, tenant, project, revision, learned_revision, versioned_revision, learner_version)
            SELECT DISTINCT pk / 20, 'default', 'default', 1, 1, 1, {learn.VERSION} FROM turns ON CONFLICT DO NOTHING;
        INSERT INTO entities (pk, id, tenant, project, entity_type, status, timestamp, title, content)
            SELECT pk, 'rec_' || pk, 'default', 'default', 'record', 'active', now(), left(text, 100), text FROM turns;
        INSERT INTO records (entity_pk, run_pk, position, ingest_id, digest, role)
            SELECT pk, pk / 20, pk % 20, 'bulk', '', 'user' FROM turns;
        INSERT INTO words_evidence SELECT pk, 0, length, to_tsvector('hardwon', words) FROM turns;
        INSERT INTO vectors SELECT pk, '{Settings.read().embedding_model}', int8send(pk), 384, vector, '' FROM turns;
        DROP TABLE turns
    """)
