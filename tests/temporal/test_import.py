import asyncio

import pytest

from hardwon.formats.temporal import Recording
from hardwon.temporal.importing import Importer
from tests.temporal.waiting import records_of, until
from tests.temporal.workflows import ACTIVITIES, Calling

pytestmark = [pytest.mark.anyio, pytest.mark.parametrize("cache", [1000])]


async def test_a_servers_runs_are_imported_once_and_become_a_procedure(worker, run, client, queue, mem, memory):
    async with worker(workflows=[Calling], activities=ACTIVITIES):
        for item in ("lamp", "desk"):
            await run(Calling.run, [["pack", item, {}], ["create_bucket", {}, {}]])
    query = f"TaskQueue = '{queue}' AND ExecutionStatus = 'Completed'"

    async def are_listed():
        return (await client.count_workflows(query)).count == 2

    await until(are_listed)
    first, second = [await asyncio.to_thread(mem.json, "temporal", "import", "--query", query) for _ in range(2)]

    assert ([status["status"] for status in first], second) == (["done", "done"], [])
    [procedure] = memory.procedures().procedures
    assert (procedure.type, procedure.execution_count) == ("workflow", 2)
    assert [step.action for step in procedure.steps] == ["pack", "create_bucket"]


async def test_a_follower_sends_only_what_an_open_run_has_added(worker, start, client, queue, memory):
    runs = Importer(client, memory, Recording(), f"TaskQueue = '{queue}'").follow(0.05)
    sent = []

    async def follow_until(text):
        while not any(text in one.content for one in await records_of(memory)):
            sent.extend((await asyncio.wait_for(anext(runs), 30)).statuses)

    async with worker(workflows=[Calling], activities=ACTIVITIES):
        handle = await start(Calling.run, [["pack", "lamp", {}], ["pack", "desk", {"waits": True}]])
        await follow_until('{"packed": "lamp"}')
        await handle.signal(Calling.go_on)
        await follow_until("The workflow Calling completed")
    await runs.aclose()

    assert sum(status.records for status in sent) == len(await records_of(memory)) == 5
