"""The fragments of a worker and of a workflow run together, on a real server."""

import ast
import asyncio
from datetime import timedelta
from functools import partial

import pytest
from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.exceptions import ActivityError, ApplicationError
from temporalio.worker import Worker

from tests.docs.pages import block_with
from tests.temporal.waiting import records_of

CHECKED = WORKER, ASKING = [
    block_with(words, "docs/how-to/temporal.md") for words in ("worker = Worker(", "recall_brief(")
]


@activity.defn
async def upload(target: str) -> None:
    raise ApplicationError(f"the bucket {target} does not exist", type="NoSuchBucket", non_retryable=True)


@workflow.defn(sandboxed=False, failure_exception_types=[Exception])
class Order:
    @workflow.run
    async def run(self) -> list:
        names = {"workflow": workflow, "ActivityError": ActivityError}
        names |= {"upload": upload, "target": "invoices", "limit": timedelta(seconds=20)}
        await eval(compile(ASKING.text, str(ASKING), "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
        return [names["brief"].text, names["known"].tier_1]


@pytest.mark.anyio
async def test_the_worker_records_and_its_workflow_asks(temporal, memory):
    memory.add_fix("NoSuchBucket: the bucket invoices does not exist", ["aws s3 mb s3://invoices"], tool="upload")
    memory.remember("Upload the invoices", "Upload invoices before midnight.", verified=True)
    client = await Client.connect(temporal)
    # The SDK's own build id takes seconds to work out.
    names = {"Worker": partial(Worker, build_id="test"), "client": client, "Order": Order, "charge": upload}
    exec(compile(WORKER.text, str(WORKER), "exec"), names)

    async with names["worker"] as worker:
        ordered = client.execute_workflow(Order.run, id="order-1", task_queue=worker.task_queue)
        brief, known = await asyncio.wait_for(ordered, 60)

    assert "before midnight" in brief
    assert "aws s3 mb s3://invoices" in known
    assert any("NoSuchBucket" in record.content for record in await records_of(memory))
