"""The life of a `Memory` that opens the store itself."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from hardwon import InvalidInputError, Memory, UnavailableError
from hardwon.service.jobs.leases import Leases
from tests.transcripts import pushing, said


def test_a_job_that_was_left_queued_is_learned_by_the_next_to_wait():
    with Memory(learn_in_background=False) as first:
        ingest_id = first.ingest(pushing(), wait=False).ingest_id
    with Memory() as second:
        assert second.ingest_status(ingest_id).status == "pending"
        assert second.ingest_status(ingest_id, wait=30).learned.fixes == 1


def test_threads_share_one_memory(memory):
    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(lambda number: memory.ingest([said(f"note {number}")]).status, range(8)))
    assert statuses == ["done"] * 8
    assert memory.status().runs == 8


def test_closing_ends_another_threads_wait(memory, monkeypatch):
    monkeypatch.setattr(Leases, "claim", lambda _: None)
    ingest_id = memory.ingest(pushing(), wait=False).ingest_id
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(memory.ingest_status, ingest_id, wait=60)
        assert memory.ingest_status(ingest_id, wait=0.05).status == "pending"
        memory.close()
        with pytest.raises(UnavailableError, match="closed"):
            waiting.result(timeout=10)


def test_a_call_names_its_project_or_takes_the_memorys():
    with Memory(project="shop") as memory:
        assert memory.ingest(pushing()).project == "shop"
        assert memory.ingest(pushing(), project="lab").project == "lab"
        assert [fix.project for fix in memory.fixes().fixes] == ["shop"]


def test_a_folder_that_is_given_wins_over_the_environments_service(tmp_path, monkeypatch):
    monkeypatch.setenv("MEMORY_SERVICE_URL", "not a URL")
    with Memory(home=tmp_path / "own") as memory:
        assert memory.location == str(tmp_path / "own")


def test_a_folder_and_a_url_together_are_refused(tmp_path):
    with pytest.raises(InvalidInputError, match="not both"):
        Memory("not a URL", home=tmp_path)
