"""Run one task 20 times, and watch the workflow leave the route that fails.

Start `temporal server start-dev` first, or set TEMPORAL_HOSTPORT.
"""

import asyncio
import os
import tempfile
import uuid
from pathlib import Path

from temporalio.client import Client
from temporalio.worker import Worker

from hardwon import Memory
from hardwon.temporal import AgentLearningWorkflow, LearningPlugin, read_routes

TASK = {"tool": "reports", "task": "fetch-report", "context": "nightly sales"}


async def main() -> None:
    client = await Client.connect(os.environ.get("TEMPORAL_HOSTPORT", "localhost:7233"))
    routes = read_routes(Path(__file__).with_name("routes.yaml"))
    with tempfile.TemporaryDirectory() as home, Memory(home=home) as memory:
        async with Worker(client, task_queue="reports", plugins=[LearningPlugin(routes, memory=memory)]):
            for number in range(1, 21):
                result = await client.execute_workflow(
                    AgentLearningWorkflow.run, TASK, id=f"report-{uuid.uuid4()}", task_queue="reports"
                )
                print(f"{number:2} {result.route} {'worked' if result.success else 'failed'}. {result.reasoning}")
        for fix in memory.fixes().fixes:
            print(f"Learned: after '{fix.error}', run {fix.steps[0]}")


if __name__ == "__main__":
    asyncio.run(main())
