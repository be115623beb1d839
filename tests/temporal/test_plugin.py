import asyncio
import socket
import threading

import pytest

from hardwon import Memory, UnavailableError
from hardwon.formats.temporal import Recording, read_history
from hardwon.importing.histories import store_history
from hardwon.temporal import MemoryPlugin
from hardwon.temporal.importing import Importer
from tests.servers.programs import free_port
from tests.temporal.waiting import records_of, until
from tests.temporal.workflows import ACTIVITIES, NO_BUCKET, Asking, Calling

pytestmark = pytest.mark.anyio

CHARGE = ["flaky", {"id": "o-7"}, {}]
PACK = ["pack", "lamp", {}]
FAILING = ["upload", {"bucket": "invoices", "ready": False}, {}]
RESULTS = [{"packed": "lamp"}, ["NoSuchBucket", "the bucket invoices does not exist", ["a detail"]]]


@pytest.fixture
def working(worker):
    return lambda *plugins: worker(workflows=[Calling, Asking], activities=ACTIVITIES, plugins=plugins)


async def test_every_attempt_is_recorded_and_no_result_or_error_changes(working, start, memory):
    async with working(MemoryPlugin(memory)):
        handle = await start(Calling.run, [CHARGE, PACK, FAILING])
        assert await handle.result() == ["charged o-7", *RESULTS]

    records = await records_of(memory)
    assert [one.content.splitlines()[-1] for one in records] == [
        "ConnectionError: gateway north refused the connection",
        "ConnectionError: gateway south refused the connection",
        "charged o-7",
        '{"packed": "lamp"}',
        NO_BUCKET,
    ]
    assert {one.source for one in records} == {f"temporal:workflow/{handle.id}"}


@pytest.mark.parametrize("first", ["plugin", "import"])
async def test_an_attempt_that_plugin_and_import_both_saw_counts_once(working, start, memory, first, monkeypatch):
    again = ["pack", "desk", {"activity_id": "reused"}]
    calls = [CHARGE, ["flaky", {"id": "o-8"}, {"local": True}], again, again]
    imported, send = threading.Event(), memory.ingest_many

    def held_back(ingests, **options):
        assert first == "plugin" or threading.current_thread() is threading.main_thread() or imported.wait(30)
        return send(ingests, **options)

    monkeypatch.setattr(memory, "ingest_many", held_back)
    async with working(MemoryPlugin(memory)):
        handle = await start(Calling.run, calls)
        await handle.result()
        history = read_history((await handle.fetch_history()).to_json_dict())
        if first == "import":
            store_history(memory, history)
            imported.set()
    store_history(memory, history)

    told = [one.content.splitlines()[-1] for one in await records_of(memory)][1:-1]
    north, south = (f"ConnectionError: gateway {name} refused the connection" for name in ("north", "south"))
    assert told == [north, south, "charged o-7", north, south, "charged o-8", *['{"packed": "desk"}'] * 2]


async def test_a_fix_is_learned_from_one_run_and_logged_in_the_next(working, run, memory, caplog):
    ready = ["upload", {"bucket": "invoices", "ready": True}, {}]
    async with working(MemoryPlugin(memory)):
        await run(Calling.run, [FAILING, ["create_bucket", {"bucket": "invoices"}, {}], ready])
    await records_of(memory)

    async with working(MemoryPlugin(memory)):
        await run(Calling.run, [FAILING])

    [advice] = [one.getMessage() for one in caplog.records if one.name == "hardwon.temporal"]
    assert advice.startswith("upload failed in workflow")
    assert 'create_bucket {"bucket": "invoices"}' in advice


async def test_workflow_code_asks_for_context_and_a_brief(working, start, memory):
    memory.add_fix(NO_BUCKET, ["aws s3 mb s3://invoices"], tool="upload")
    memory.remember("Upload the invoices", "Upload invoices before midnight.", verified=True)

    async with working(MemoryPlugin(memory)):
        handle = await start(Asking.run)
        steps, brief = await handle.result()
    store_history(memory, read_history((await handle.fetch_history()).to_json_dict()))

    assert steps == [["aws s3 mb s3://invoices"]]
    assert "before midnight" in brief
    assert not [one for one in await records_of(memory) if "hardwon." in (one.tool or "")]


async def test_activities_and_payloads_can_be_left_out(working, run, memory, client, queue):
    async with working(MemoryPlugin(memory, exclude=["fla*"], payloads=False)):
        await run(Calling.run, [CHARGE, PACK, FAILING])
    importer = Importer(client, memory, Recording(["fla*"], payloads=False), f"TaskQueue = '{queue}'")

    async def imported():
        return [one async for one in importer.catch_up()]

    await until(imported)
    records = await records_of(memory)
    assert [one.tool for one in records if one.tool] == ["pack", "upload"]
    assert not [one for one in records if "lamp" in one.model_dump_json() or "o-7" in one.model_dump_json()]


async def test_with_the_memory_down_workflows_go_on(working, run, monkeypatch, caplog):
    monkeypatch.setenv("MEMORY_SERVICE_URL", f"http://127.0.0.1:{free_port()}")

    async with working(MemoryPlugin()):
        assert await run(Calling.run, [PACK, FAILING]) == RESULTS
        assert await run(Asking.run) == [[], ""]

    assert "3 of the attempts were not recorded" in caplog.text


@pytest.mark.parametrize("cache", [0])
async def test_a_memory_that_hangs_stalls_no_activity(working, run):
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        Memory(f"http://127.0.0.1:{silent.getsockname()[1]}") as memory,
    ):
        async with working(MemoryPlugin(memory)):
            await run(Calling.run, [FAILING])
            held, _ = await asyncio.to_thread(silent.accept)
            with held:
                assert await run(Calling.run, [PACK, FAILING]) == RESULTS
                silent.close()


@pytest.mark.parametrize("cache", [0])
async def test_attempts_wait_until_the_memory_is_back(working, run, memory, monkeypatch, caplog):
    def down(*_, **__):
        raise UnavailableError("it is down")

    async with working(MemoryPlugin(memory)):
        with monkeypatch.context() as outage:
            outage.setattr(memory, "ingest_many", down)
            await run(Calling.run, [PACK])
            await until(lambda: "it is down" in caplog.text)

    assert [one.tool for one in await records_of(memory)] == ["pack"]


async def test_a_worker_of_workflows_alone_asks_and_takes_no_activities(worker, run, memory):
    memory.add_fix(NO_BUCKET, ["aws s3 mb s3://invoices"], tool="upload")
    deciding = worker(workflows=[Asking], plugins=[MemoryPlugin(memory)])

    async with deciding, worker(activities=ACTIVITIES):
        steps, _ = await run(Asking.run)

    assert steps == [["aws s3 mb s3://invoices"]]
    assert deciding.config(active_config=True)["no_remote_activities"]
