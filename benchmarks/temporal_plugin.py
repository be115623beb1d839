"""What MemoryPlugin adds to a workflow of 100 activities of 50 ms: python -m benchmarks.temporal_plugin [ROUNDS]"""

import asyncio
import os
import sys
import tempfile
import time
import uuid
from datetime import timedelta
from statistics import median

from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

from hardwon import Memory
from hardwon.temporal import MemoryPlugin
from tests.servers.hardwon import Daemon
from tests.temporal.server import temporal_server


@activity.defn
async def step(order: dict) -> dict:
    await asyncio.sleep(0.05)
    return order | {"done": True}


@workflow.defn
class Steps:
    @workflow.run
    async def run(self, count: int) -> None:
        for number in range(count):
            await workflow.execute_activity(step, {"number": number}, start_to_close_timeout=timedelta(minutes=1))


async def timed(client: Client, plugins: list[MemoryPlugin], count: int = 100) -> float:
    name, runner = str(uuid.uuid4()), UnsandboxedWorkflowRunner()
    parts = {"workflows": [Steps], "activities": [step], "plugins": plugins, "workflow_runner": runner}
    async with Worker(client, task_queue=name, **parts):
        began = time.perf_counter()
        await client.execute_workflow(Steps.run, count, id=name, task_queue=name)
        return time.perf_counter() - began


async def compare(address: str, memory: Memory, rounds: int) -> None:
    client = await Client.connect(address)
    await timed(client, [], count=5)
    pairs = [(await timed(client, []), await timed(client, [MemoryPlugin(memory)])) for _ in range(rounds)]
    bare, watched = map(median, zip(*pairs, strict=True))
    print(f"without {bare:.2f} s, with {watched:.2f} s: {watched / bare - 1:+.1%}")
    print(f"{memory.status().records} attempts recorded, of {100 * rounds}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, temporal_server() as address:
        environment = os.environ | {"MEM_HOME": home, "MEM_DATABASE_URL": ""}
        with Daemon("serve", "--port", "0", env=environment) as service, Memory(service.url()) as memory:
            asyncio.run(compare(address, memory, int(sys.argv[1]) if sys.argv[1:] else 5))
