"""The cache that the agents of one process share."""

import queue
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hardwon import MemoryCacheManager, MemoryCoordinator


@pytest.fixture
def cache():
    yield MemoryCacheManager()
    MemoryCacheManager().clear()


def test_what_one_agent_sets_another_reads(cache):
    cache.set("seats:free", {"east": 4, "west": 90})
    cache.set("agent:scout:status", "working")
    MemoryCoordinator().cache_set("job:7:progress", {"step": 1, "total": 2})

    assert MemoryCacheManager().get("seats:free")["west"] == 90
    assert MemoryCoordinator().cache_get("agent:scout:status") == "working"
    assert (cache.keys("job:"), cache.get("absent"), cache.get("absent", 0)) == (["job:7:progress"], None, 0)
    cache.delete("seats:free")
    assert "seats:free" not in cache


def test_data_is_copied_and_other_objects_are_shared(cache):
    state = {"done": [], "inbox": queue.Queue()}
    cache.set("state", state)
    state["done"].append("by the writer")
    cache.get("state")["done"].append("by a reader")
    assert cache.get("state") == {"done": [], "inbox": state["inbox"]}


def test_no_update_is_lost_between_threads(cache):
    def slowly_add(count):
        time.sleep(0.001)
        return count + 1

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: MemoryCacheManager().update("count", slowly_add, 0), range(80)))
    assert cache.get("count") == 80


def test_a_key_expires(cache):
    cache.set("gone", 1, ttl=0)
    cache.set("kept", 1, ttl=600)
    assert (cache.get("gone"), cache.keys()) == (None, ["kept"])


def test_it_opens_no_store_and_no_other_process_sees_it(cache, home):
    cache.set("mine", 1)
    code = (
        "import sys; from hardwon import MemoryCoordinator; memory = MemoryCoordinator(); memory.cache_set('a', 1);"
        "print(memory.cache_get('mine'), 'sqlalchemy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "None False\n"
    assert not home.exists()


def test_an_update_keeps_the_time_at_which_a_key_goes(cache):
    cache.set("lease", 1, ttl=0.05)
    cache.update("lease", lambda count: count + 1, 0)
    cache.set("replaced", 1)
    cache.set("replaced", 2, ttl=0)
    assert "replaced" not in cache
    time.sleep(0.06)
    assert cache.get("lease") != 2
