import subprocess
import sys
import threading
from datetime import timedelta

import pytest

from hardwon.learn import read_run
from hardwon.model.access import Caller
from hardwon.model.evidence import IngestNamed, parse_ingests
from hardwon.service.jobs import leases, worker
from tests.learners import read_errors_as
from tests.store.traces import traces_of
from tests.transcripts import installing, pushing

CALLER = Caller()

# It hangs inside the transaction that stores what it learned.
DOOMED_WORKER = """
import datetime, sys
from hardwon.service import Service
from hardwon.service.jobs import leases
from hardwon.service.fixes import kind as fix_kind
from hardwon.settings import Settings

leases.LEASE = datetime.timedelta(seconds=0.2)
fix_kind.FixKind.settle = lambda *_: (print("in mid-job", flush=True), sys.stdin.read())
Service(Settings.read()).worker.work_once()
"""


def submit(service, **runs):
    service.ingests.submit(CALLER, parse_ingests([{"ingest_id": id, "records": run} for id, run in runs.items()]))


def drain(service):
    while service.worker.work_once():
        pass


@pytest.fixture
def before_reading(monkeypatch):
    """Have a function called, with the records, whenever a run is about to be read."""
    return lambda call: read_errors_as(monkeypatch, lambda records: (call(records), read_run(records))[1])


def test_a_killed_workers_job_is_taken_over_with_its_effects_once(service, memory):
    submit(service, run=installing())
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", DOOMED_WORKER], **pipes) as doomed:
        assert doomed.stdout.readline() == "in mid-job\n"
        doomed.kill()
    assert memory.ingest_status("run").status == "processing"

    assert memory.ingest_status("run", wait=30).status == "done"

    [fix] = memory.fixes().fixes
    assert (len(fix.occurrences), memory.errors().errors[0].runs, memory.query("Traceback").count) == (1, 1, 1)


def test_a_job_that_keeps_failing_holds_up_no_other_and_can_be_retried(service, memory, before_reading, monkeypatch):
    def crash_on_python(records):
        if records[0].command:
            raise RuntimeError("cannot read postgres://app:hunter2@db/x")

    monkeypatch.setattr(worker, "RETRY_DELAY", timedelta())
    before_reading(crash_on_python)
    submit(service, bad=installing(), good=pushing())
    drain(service)

    bad = memory.ingest_status("bad")
    assert (bad.status, memory.ingest_status("good").status) == ("failed", "done")
    assert bad.error.startswith("RuntimeError: cannot read")
    assert "hunter2" not in bad.error
    assert memory.status().failed_ingests == ["bad"]

    before_reading(lambda _: None)
    memory.retry_ingest("bad")
    mended = memory.ingest_status("bad", wait=30)
    assert (mended.status, mended.error, mended.learned.fixes, mended.job_id) == ("done", None, 1, bad.job_id)


def test_a_job_that_keeps_taking_its_worker_down_ends_as_failed(service, memory, before_reading, monkeypatch):
    monkeypatch.setattr(leases, "LEASE", timedelta(milliseconds=1))
    monkeypatch.setattr(worker, "_MAX_CLAIMS", 2)
    before_reading(lambda _: sys.exit())
    submit(service, run=pushing())

    for _ in range(2):
        with pytest.raises(SystemExit):
            iterate_until_busy(service)
    iterate_until_busy(service)

    assert memory.ingest_status("run").status == "failed"


def iterate_until_busy(service):
    while not service.worker.work_once():
        pass


def test_a_job_in_hand_is_not_claimed_by_a_second_worker(service, before_reading):
    claimed = []
    before_reading(lambda _: claimed.append(service.worker.work_once()))
    submit(service, run=pushing())

    drain(service)

    assert claimed == [False]


def test_a_long_job_renews_its_lease(service, before_reading, monkeypatch):
    renewed, waits = threading.Event(), []
    monkeypatch.setattr(leases, "LEASE", timedelta(milliseconds=30))
    monkeypatch.setattr(worker.jobs, "renew", lambda *_: renewed.set())
    before_reading(lambda _: waits.append(renewed.wait(30)))
    submit(service, run=pushing())

    drain(service)

    assert waits == [True]


def test_a_run_that_is_erased_while_it_is_being_learned_teaches_nothing(service, before_reading):
    def erase(_):
        before_reading(lambda _: None)
        service.eraser.erase_ingest(CALLER, IngestNamed(ingest_id="run"))

    before_reading(erase)
    submit(service, run=installing("zebra", "pip install zebra"))

    drain(service)

    assert traces_of("zebra") == []
