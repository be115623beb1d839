"""`mem ingest`, and the commands that see its jobs through."""

import gzip
import os
import threading
import time
from datetime import timedelta
from pathlib import Path

import pytest

from hardwon.cli import uploads
from hardwon.cli.intake import Intake
from hardwon.client import learning_ahead
from hardwon.model import limits
from hardwon.service.evidence.learning import Learner
from hardwon.service.jobs import worker
from tests.transcripts import NO_UPSTREAM, installing, pushing, said


def test_records_with_only_a_role_and_text_teach_a_fix(mem, jsonl):
    texts = [f"git push\n{NO_UPSTREAM.format('cart')}", "git push -u origin cart\n* [new branch] cart -> cart"]
    records = [
        said(text, "tool_result", timestamp=f"2026-03-02T09:00:0{at}Z", source_position=at)
        for at, text in enumerate(texts)
    ]
    result = mem("ingest", jsonl("run.jsonl", records))
    assert (result.stdout, result.stderr) == ("Stored 1 run (2 records) in default, and found 1 fix.\n", "")
    assert mem.json("fixes")["fixes"][0]["steps"] == ["git push -u origin cart"]


def test_a_large_import_is_learned_while_it_is_still_being_read(mem, jsonl, monkeypatch):
    monkeypatch.setattr(learning_ahead, "_WORTH_A_PROCESS", 0)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    first, second, take = jsonl("a.jsonl", pushing()), jsonl("b.jsonl", installing()), Intake.take

    def take_once_the_first_is_learned(intake, path):
        while intake.stored and not intake.memory.fixes().fixes:
            time.sleep(0.05)
        take(intake, path)

    monkeypatch.setattr(Intake, "take", take_once_the_first_is_learned)

    assert "found 2 fixes" in mem("ingest", first, second).stdout


def test_each_file_of_a_folder_is_a_run_named_after_it(mem, jsonl):
    jsonl("logs/a.jsonl", pushing())
    jsonl("logs/b.jsonl", installing())
    assert mem("ingest", "logs", "-p", "shop").stdout == "Stored 2 runs (6 records) in shop, and found 2 fixes.\n"
    assert {one["source"] for one in mem.json("query", "--type", "record")["results"]} == {
        "transcript:a.jsonl",
        "transcript:b.jsonl",
    }


def test_a_file_is_stored_once_even_after_it_is_compressed(mem, jsonl):
    Path("run.jsonl.gz").write_bytes(gzip.compress(Path(jsonl("run.jsonl", pushing())).read_bytes()))
    assert mem("ingest", "run.jsonl", "run.jsonl", "run.jsonl.gz").stdout.startswith("Stored 1 run (3 records)")
    assert mem.json("status")["records"] == 3


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_dash_reads_standard_input(mem, jsonl, pack):
    [status] = mem.json("ingest", "-", stdin=pack(Path(jsonl("run.jsonl", pushing())).read_bytes()))
    assert (status["status"], status["records"], status["learned"]["fixes"]) == ("done", 3, 1)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_named_pipe_is_read_once(mem, jsonl):
    os.mkfifo("pipe")
    threading.Thread(target=jsonl, args=("pipe", pushing()), daemon=True).start()
    assert mem.json("ingest", "pipe")[0]["records"] == 3


def test_an_option_wins_over_a_body_and_a_body_over_the_environment(mem, jsonl, monkeypatch):
    monkeypatch.setenv("MEM_PROJECT", "usual")
    jsonl("bodies.jsonl", [{"project": "shop", "records": pushing()}, {"records": installing()}])
    assert [one["project"] for one in mem.json("ingest", "bodies.jsonl")] == ["shop", "usual"]
    assert [one["project"] for one in mem.json("ingest", "bodies.jsonl", "-p", "lab")] == ["lab", "lab"]


def test_the_parts_of_a_run_count_as_one_run_with_one_fix(mem, jsonl):
    parts = jsonl("1.jsonl", pushing()[:2]), jsonl("2.jsonl", pushing()[2:])
    assert mem("ingest", *parts, "--run-id", "r").stdout == "Stored 1 run (3 records) in default, and found 1 fix.\n"


def test_a_file_that_grew_adds_only_its_new_records(mem, jsonl):
    mem("ingest", jsonl("run.jsonl", pushing()[:2]), "--run-id", "r")
    mem("ingest", jsonl("run.jsonl", pushing()), "--run-id", "r")
    status = mem.json("status")
    assert (status["runs"], status["records"], status["fixes"]) == (1, 3, 1)


def test_more_than_one_batch_is_stored_whole(mem, jsonl, monkeypatch):
    monkeypatch.setattr(uploads, "_BATCH_BYTES", 100)
    jsonl("bodies.jsonl", [{"ingest_id": name, "records": [said(name)]} for name in "abc"])
    assert [one["ingest_id"] for one in mem.json("ingest", "bodies.jsonl")] == ["a", "b", "c"]


def test_a_conflict_in_a_later_batch_tells_what_is_stored(mem, jsonl, monkeypatch):
    monkeypatch.setattr(limits, "MAX_INGESTS_PER_BATCH", 1)
    jsonl("bodies.jsonl", [{"ingest_id": "a", "records": [said(text)]} for text in ("one", "two")])
    message = mem.refuses("ingest", "bodies.jsonl")
    assert "Stored the first 1 of 2" in message
    assert "'a' is stored with other content" in message


def test_no_wait_leaves_the_learning_to_a_worker(mem, jsonl, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    assert "`mem worker`" in mem("ingest", jsonl("run.jsonl", pushing()), "--no-wait").stdout
    assert mem.json("status")["jobs"]["pending"] == 1
    mem("worker", "--until-idle")
    assert mem.json("fixes")["count"] == 1


def test_a_failed_job_is_reported_and_can_be_retried(mem, jsonl, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr(worker, "RETRY_DELAY", timedelta(0))
        broken.setattr(Learner, "work_on", lambda *_: 1 / 0)
        result = mem("ingest", jsonl("run.jsonl", pushing()), "--ingest-id", "run-1", exits=1)
        assert "ingest run-1 is stored but not learned (ZeroDivisionError" in result.stderr
        assert "Failed    run-1" in mem("status").stdout
        assert mem("retry", "run-1", exits=1).stdout == "The job of run-1 failed again.\n"
    assert mem("retry", "run-1").stdout == "The job of run-1 is done, and found 1 fix.\n"
