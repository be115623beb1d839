"""A real `mem serve --workers 2`. Each request has a connection of its own, so both processes get some."""

import os
import re
import signal
import subprocess
import time
from collections import Counter

import httpx2
import pytest

from hardwon.model.access import NewKey
from tests.servers.hardwon import Daemon


def other_worker(process):
    found = ["pgrep", "--parent", str(process.pid), "--full", "spawn_main"]
    return int(subprocess.run(found, capture_output=True, check=False).stdout or 0)


def has_ended(pid):
    return subprocess.run(["ps", "-o", "stat=", str(pid)], capture_output=True, check=False).stdout[:1] in b"Z"


def test_a_keys_rate_and_the_metrics_hold_across_workers(service, serving):
    key, own = (service.keys.create(NewKey(name=name, rate=rate)) for name, rate in [("a", "20/hour"), ("b", None)])
    with serving("--workers", "2") as (url, _):
        replies = [httpx2.get(f"{url}/memory/fixes", headers={"apikey": key}, timeout=60) for _ in range(40)]
        metrics = httpx2.get(f"{url}/metrics", headers={"apikey": own}, timeout=60).text
    assert Counter(reply.status_code for reply in replies) == {200: 20, 429: 20}
    assert re.search(r'request_seconds_count\{.*/memory/fixes.*status="200"\} 20\.0', metrics)


@pytest.mark.database("sqlite")
def test_a_dead_worker_is_replaced_the_port_is_not_shared_and_none_outlives_the_first(serving):
    with serving("--workers", "2") as (url, process):
        os.kill(first := other_worker(process), signal.SIGKILL)
        assert {httpx2.get(f"{url}/healthz", timeout=60).status_code for _ in range(20)} == {200}
        second = other_worker(process)
        assert second not in (0, first)

        with Daemon("serve", "--port", url.rpartition(":")[2], "--workers", "2") as rival:
            assert rival.wait() == 1
            assert "cannot listen" in rival.log

        process.kill()
        deadline = time.monotonic() + 60
        while not has_ended(second):
            assert time.monotonic() < deadline
            time.sleep(0.1)
