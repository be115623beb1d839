"""Kill servers and workers, restart the database and fill the disk, while eight clients write and a distiller reads.

The long form: scripts/test tests/faults --kills 1000 --timeout 0 --numprocesses 0 -s
Ctrl-C ends the killing early, and what was written until then is checked.
"""

import itertools
import random
import resource
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack, suppress

import pytest

from hardwon import Memory
from tests.faults.forks import Forks
from tests.faults.ledger import LESSON, PROJECTS, Ledger, read_lessons
from tests.servers.models import ScriptedModel
from tests.servers.postgres import Postgres
from tests.servers.programs import free_port

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the full disk is a Linux process limit")


class Cluster(ExitStack):
    """Two servers and a worker on one store."""

    def start(self, postgres):
        self.postgres = postgres
        ports = [free_port(), free_port()]
        self.forks = self.enter_context(Forks([*ports, None]))
        return [f"http://127.0.0.1:{port}" for port in ports]

    def restart_database(self):
        if self.postgres:
            self.forks.wait_until_at_work()
            self.postgres.stop()
            self.postgres.start()

    def fill_disk(self):
        self.forks.wait_until_at_work()
        if self.postgres:
            self.postgres.fill_disk()
        else:
            self._limit_files(8192)
        try:
            time.sleep(2.5)
        finally:
            self._limit_files(resource.RLIM_INFINITY)
            self.restart_database()

    def _limit_files(self, size):
        for pid in self.forks.pids:
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_nothing_acknowledged_is_lost_doubled_or_stuck(kind, monkeypatch, pytestconfig):
    with Cluster() as cluster:
        postgres = cluster.enter_context(Postgres(durable=True)) if kind == "postgresql" else None
        if postgres:
            monkeypatch.setenv("MEM_DATABASE_URL", postgres.create())
        model = cluster.enter_context(ScriptedModel())
        model.usual = read_lessons
        for name, value in {"URL": model.url, "MODEL": "scripted", "DAILY_LIMIT": str(10**9)}.items():
            monkeypatch.setenv(f"MEM_DISTILL_{name}", value)
        with Memory() as memory:
            memory.add_fix("error: the judge is out", ["wait"], id="judged", project="judging")
        with Ledger(cluster.start(postgres), writers=8) as ledger:
            kills = kill_and_harm(cluster, pytestconfig.getoption("kills"))
        calls = len(model.requests)

        with Memory() as memory:
            ended = {memory.ingest_status(id, wait=300).status for id in (*ledger.ingests, *ledger.sayings)}
            wait_until_idle(memory)
            kinds = "ingests", "outcomes", "sayings", "guards", "traces"
            counts = {name: len(getattr(ledger, name)) for name in kinds}
            print(f"\n{kind}: {kills} kills, {calls} calls of the model meanwhile, {counts}")
            assert (ended, ledger.surprises) == ({"done"}, [])
            assert ledger.outages, "the full disk refused no write"
            assert memory.status().records == 3 * len(ledger.ingests) + 3 * len(ledger.traces) + 2 * len(ledger.sayings)
            check_fixes(memory, ledger)
            check_lessons(memory, ledger)
            assert sorted(guard.id for guard in memory.guards(proposed=False).guards) == sorted(ledger.guards)


def kill_and_harm(cluster, most):
    dice, kills = random.Random(0), 0
    faults = itertools.cycle([Cluster.fill_disk, Cluster.restart_database, *[None] * 48])
    with suppress(KeyboardInterrupt):
        for fault in itertools.islice(faults, most):
            cluster.forks.wait_until_at_work(kills % 3)
            time.sleep(dice.uniform(0.1, 1))
            cluster.forks.restart(kills % 3)
            if not (kills := kills + 1) % 50:
                print(f"{kills} kills so far", flush=True)
            if fault:
                fault(cluster)
    return kills


def wait_until_idle(memory):
    """An export's reply names no job."""
    deadline = time.monotonic() + 300
    while (status := memory.status()).jobs["done"] < sum(status.jobs.values()):
        assert [memory.ingest_status(id).error for id in status.failed_ingests] == []
        assert time.monotonic() < deadline, status.jobs
        time.sleep(0.2)


def check_fixes(memory, ledger):
    assert memory.get("judged").fix.successes == len(ledger.outcomes)
    assert [fix.successes for fix in memory.fixes(project="traced").fixes] == [len(ledger.traces)]
    fixes = [fix for fix in memory.fixes().fixes if fix.project in PROJECTS]
    learned = [((fix.project, fix.steps[0].split()[-1]), fix.successes) for fix in fixes]
    assert sorted(learned) == sorted(Counter(ledger.ingests.values()).items())


def check_lessons(memory, ledger):
    assert memory.distill().unread.turns == 0
    for project, times in Counter(ledger.sayings.values()).items():
        pages = (memory.query(project=project, entity_type="correction", status=one) for one in ("active", "proposed"))
        assert [(one.content, one.times_said) for page in pages for one in page.results] == [(LESSON, times)]


WRITER = """
import sys
from hardwon import Memory
from tests.transcripts import installing

with Memory() as memory:
    for number in range(5):
        assert memory.ingest(installing(), ingest_id=f"{sys.argv[1]}-{number}").status == "done"
"""


def test_eight_processes_write_to_one_sqlite_store_at_once(pytestconfig):
    command, options = [sys.executable, "-c", WRITER], {"cwd": pytestconfig.rootpath, "stderr": subprocess.PIPE}
    writers = [subprocess.Popen([*command, str(number)], **options) for number in range(8)]

    assert [(writer.communicate()[1], writer.returncode) for writer in writers] == [(b"", 0)] * 8
    with Memory() as memory:
        assert [fix.successes for fix in memory.fixes().fixes] == [40]
