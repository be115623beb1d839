"""Kill servers and workers, restart the database and fill the disk, while eight clients write.

The long form: scripts/test tests/faults --kills 100 --numprocesses 0 -s
"""

import itertools
import random
import resource
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack

import pytest

from hardwon import Memory
from tests.faults.ledger import Ledger
from tests.servers.hardwon import Daemon
from tests.servers.postgres import Postgres
from tests.servers.programs import free_port

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the full disk is a Linux process limit")


class Cluster(ExitStack):
    """Two servers and a worker on one store."""

    def start(self, postgres):
        self.postgres = postgres
        self.commands = [("serve", "--port", free_port()), ("serve", "--port", free_port()), ("worker",)]
        self.daemons = [self.enter_context(Daemon(*command)) for command in self.commands]
        return [daemon.url() for daemon in self.daemons[:2]]

    def kill(self, number):
        self.daemons[number].kill()
        self.daemons[number].wait()
        self.daemons[number] = self.enter_context(Daemon(*self.commands[number]))
        self.daemons[0 if number == 2 else number].url()

    def restart_database(self):
        if self.postgres:
            self.postgres.stop()
            self.postgres.start()

    def fill_disk(self):
        if self.postgres:
            self.postgres.fill_disk()
        else:
            self._limit_files(8192)
        time.sleep(1.5)
        self._limit_files(resource.RLIM_INFINITY)
        self.restart_database()

    def _limit_files(self, size):
        for daemon in self.daemons:
            resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_nothing_acknowledged_is_lost_doubled_or_stuck(kind, monkeypatch, pytestconfig):
    dice, kills = random.Random(0), pytestconfig.getoption("kills")
    with Cluster() as cluster:
        postgres = cluster.enter_context(Postgres(durable=True)) if kind == "postgresql" else None
        if postgres:
            monkeypatch.setenv("MEM_DATABASE_URL", postgres.create())
        with Memory() as memory:
            memory.add_fix("error: the judge is out", ["wait"], id="judged", project="judging")
        with Ledger(cluster.start(postgres), writers=8) as ledger:
            for number, fault in zip(
                range(kills), itertools.cycle([Cluster.fill_disk, Cluster.restart_database, *[None] * 8])
            ):
                time.sleep(dice.uniform(0.2, 1))
                cluster.kill(number % 3)
                if fault:
                    fault(cluster)

        with Memory() as memory:
            ended = {memory.ingest_status(id, wait=120).status for id in ledger.ingests}
            fixes = memory.fixes().fixes
            print(f"\n{kind}: {kills} kills, {len(ledger.ingests)} ingests, {len(ledger.outcomes)} outcomes")
            assert (ended, ledger.surprises) == ({"done"}, [])
            assert ledger.outages, "the full disk refused no write"
            assert memory.status().records == 3 * len(ledger.ingests)
            assert memory.get("judged").fix.successes == len(ledger.outcomes)
            learned = [((fix.project, fix.steps[0].split()[-1]), fix.successes) for fix in fixes if fix.id != "judged"]
            assert sorted(learned) == sorted(Counter(ledger.ingests.values()).items())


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
