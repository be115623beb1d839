"""All tests share one server, and each has a task queue of its own."""

import asyncio
import os
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from temporalio.client import Client
from temporalio.worker import Worker

from tests.cli.conftest import Mem
from tests.temporal.server import temporal_server


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def _no_settings_of_the_developer(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("TEMPORAL_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("TEMPORAL_CONFIG_FILE", str(tmp_path / "no-temporal.toml"))


@pytest.fixture(autouse=True)
def _processes_share_their_bytecode(monkeypatch, tmp_path_factory):
    """Where none is written, each would compile all that it imports."""
    if os.environ.get("PYTHONDONTWRITEBYTECODE"):
        monkeypatch.delenv("PYTHONDONTWRITEBYTECODE")
        monkeypatch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.getbasetemp() / "bytecode"))


@pytest.fixture(scope="session")
def server():
    with temporal_server() as address:
        yield address


@pytest.fixture
def queue(server, monkeypatch):
    """Also points `mem temporal` at the server and at this queue."""
    name = f"queue-{uuid.uuid4()}"
    monkeypatch.setenv("TEMPORAL_HOSTPORT", server)
    monkeypatch.setenv("TEMPORAL_TASK_QUEUE", name)
    return name


@pytest.fixture
async def client(server):
    return await Client.connect(server)


@pytest.fixture(params=[1000, 0], ids=["cached", "uncached"])
def cache(request):
    """Without the cache, a run is replayed from its start at every step."""
    return request.param


@pytest.fixture
def worker(client, queue, cache):
    with ThreadPoolExecutor(4) as threads:
        settings = {"max_cached_workflows": cache, "activity_executor": threads, "max_concurrent_activities": 4}
        settings["build_id"] = "test"  # the SDK's own takes seconds to work out
        yield lambda **parts: Worker(client, **{"task_queue": queue} | settings | parts)


@pytest.fixture
def start(client, queue):
    return lambda workflow, *args: client.start_workflow(workflow, args=args, id=f"w-{uuid.uuid4()}", task_queue=queue)


@pytest.fixture
def run(start):
    async def to_its_end(workflow, *args):
        return await asyncio.wait_for((await start(workflow, *args)).result(), 60)

    return to_its_end


@pytest.fixture
def mem():
    return Mem()
