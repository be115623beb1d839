"""What holds for PostgreSQL alone: replicas, outages and the vector graph."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
import sqlalchemy as sa
from fastapi.testclient import TestClient

from hardwon import InvalidInputError, Memory, RateLimitedError, UnauthorizedError, UnavailableError
from hardwon.http import create_app
from hardwon.model.access import Caller, NewKey, Scope
from hardwon.model.evidence import parse_ingests
from hardwon.service import Service
from hardwon.settings import Settings
from hardwon.store import jobs
from hardwon.store.database import open_database
from hardwon.store.postgres import frequencies, vectors
from hardwon.store.postgres.tables import evidence_words
from hardwon.store.search import Selection
from hardwon.store.tables import entities
from tests.servers.postgres import Postgres
from tests.transcripts import installing, said

pytestmark = pytest.mark.database("postgresql")


@pytest.fixture
def replica(home):
    with closing(Service(Settings.read())) as opened:
        yield opened


def test_a_key_its_rate_and_its_revocation_hold_on_every_replica(service, replica):
    secret = service.keys.create(NewKey(name="ci", rate="2/hour"))
    service.keys.authenticate(secret, None)
    replica.keys.authenticate(secret, None)

    with pytest.raises(RateLimitedError):
        replica.keys.authenticate(secret, None)
    service.keys.revoke("ci", None)
    with pytest.raises(UnauthorizedError):
        replica.keys.authenticate(secret, None)


def test_workers_that_learn_the_same_fix_at_once_make_one(service, replica, memory):
    service.ingests.submit(Caller(), parse_ingests([{"ingest_id": str(n), "records": installing()} for n in range(16)]))

    def work(worker):
        while worker.work_once():
            pass

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, [service.worker, replica.worker] * 2))

    assert [fix.successes for fix in memory.fixes().fixes] == [16]


def test_a_job_that_is_being_claimed_is_passed_over_not_waited_for(service):
    service.ingests.submit(Caller(), parse_ingests([{"records": [said(text)]} for text in "ab"]))
    later = datetime.now(UTC) + timedelta(seconds=1)

    with closing(open_database(Settings.read())) as store, store.write(None) as one, store.write(None) as other:
        assert jobs.claim(one, later, later).pk != jobs.claim(other, later, later).pk


def test_the_service_answers_503_while_the_database_is_away_and_recovers():
    with Postgres() as server, closing(Service(Settings(database_url=server.create()))) as service:
        client = TestClient(create_app(service), base_url="http://localhost")
        server.stop()
        away = client.post("/memory/ingest", json={"records": [said("hi")]})
        server.start()

        assert (away.status_code, "retry-after" in away.headers) == (503, True)
        assert client.post("/memory/ingest", json={"records": [said("hi")]}).status_code == 202


def test_the_graph_is_used_and_a_narrow_filter_still_fills_a_page(memory, monkeypatch):
    sizes = {"large": 1500, "small": 12}
    for project, size in sizes.items():
        memory.ingest([said(f"{project} {number}") for number in range(size)], project=project)
    random = np.random.default_rng(0)
    monkeypatch.setattr(vectors, "SCANNED_EXACTLY", 5)
    with closing(open_database(Settings.read())) as store, store.write(None) as connection:
        gists = store.index.vectors.gists(connection, "model", connection.scalars(sa.select(entities.c.pk)).all())
        made = {gist.digest: random.integers(-127, 127, 384, np.int8).tobytes() for gist in gists}
        store.index.vectors.settle(connection, "model", gists, made)
        connection.exec_driver_sql("SET LOCAL enable_sort = off; SET LOCAL hnsw.max_scan_tuples = 1")

        for project in sizes:
            selection = Selection(Scope("default", (project,)))
            assert len(store.index.by_meaning(connection, selection, "model", made[gists[0].digest], 10)) == 10
        assert connection.scalar(sa.text("SELECT pg_stat_get_xact_numscans('ix_vectors_384'::regclass)")) == 2


def test_the_holders_of_a_common_word_are_estimated_and_those_of_a_rare_one_counted(memory, monkeypatch):
    monkeypatch.setattr(frequencies, "ESTIMATED_FROM", 5)
    memory.ingest([*(said(f"deploying number {n}") for n in range(9)), said("canary")])
    with closing(open_database(Settings.read())) as store:

        def holders():
            with store.read() as connection:
                terms = frequencies.Frequencies().of(
                    connection, [evidence_words], ["'deploys'", "'canary'", "'absent'"]
                )
            return [term.counts[0] for term in terms]

        assert holders() == [9, 1, 0]
        with store.write(None) as connection:
            connection.exec_driver_sql("ANALYZE words_evidence")
        memory.ingest([said("canary deploy")])

        assert holders() == [9, 2, 0]


def test_a_text_with_more_words_than_one_vector_of_them_holds_is_found_by_its_last(memory):
    memory.ingest([said(" ".join(f"word{number}" for number in range(150_000)))])

    assert memory.query("word149999").count == 1


def test_a_url_can_be_given_to_memory_and_a_folder_wins_over_the_setting(memory, tmp_path):
    memory.ingest([said("hi")])

    with Memory(Settings.read().database_url.get_secret_value()) as same, Memory(home=tmp_path / "own") as own:
        assert (same.status().records, own.status().records) == (1, 0)


def test_a_database_that_cannot_serve_is_named_without_its_password(postgres):
    with_password = postgres.create().replace("postgres@", "postgres:hunter2@")
    with pytest.raises(UnavailableError, match="does not exist") as refusal:
        Memory(re.sub(r"store_\d+", "absent", with_password))
    assert "hunter2" not in str(refusal.value)
    with pytest.raises(UnavailableError, match="UTF8"):
        Memory(postgres.create("ENCODING 'LATIN1' TEMPLATE template0"))
    with pytest.raises(InvalidInputError, match="MEM_DATABASE_URL"):
        Service(Settings(database_url="mysql://localhost/shop"))
