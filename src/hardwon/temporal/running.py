"""What `mem temporal worker` and `mem temporal start` do."""

import asyncio
import signal
import sys
import uuid
from collections.abc import Callable, Sequence
from importlib.metadata import version
from typing import Any

from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
from temporalio.client import Client, WorkflowFailureError, WorkflowHandle
from temporalio.exceptions import WorkflowAlreadyStartedError
from temporalio.worker import Worker

from hardwon.client import Memory
from hardwon.model.problems import ConflictError, HardwonError
from hardwon.temporal.failures import failure_text
from hardwon.temporal.learning.plugin import LearningPlugin
from hardwon.temporal.learning.routes import Route

_SLOW = 5


async def work(
    client: Client, memory: Memory, routes: Sequence[Route], queue: str, on_ready: Callable[[], None]
) -> None:
    """Until it is interrupted or terminated."""
    # The worker would report a wrong namespace or key as a traceback.
    await client.workflow_service.describe_namespace(DescribeNamespaceRequest(namespace=client.namespace))
    stop = asyncio.Event()
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    # Without a build id, the SDK makes one from the code of every loaded module, which can take seconds.
    build_id = f"hardwon-{version('hardwon')}"
    async with Worker(client, task_queue=queue, build_id=build_id, plugins=[LearningPlugin(routes, memory=memory)]):
        on_ready()
        await stop.wait()


async def begin(client: Client, workflow: str, input: object, queue: str, id: str | None) -> WorkflowHandle[Any, Any]:
    try:
        return await client.start_workflow(workflow, input, id=id or f"{workflow}-{uuid.uuid4()}", task_queue=queue)
    except WorkflowAlreadyStartedError:
        raise ConflictError(f"--id: a workflow with the id {id!r} is running: wait for it, or give another") from None


async def result_of(handle: WorkflowHandle[Any, Any], on_slow: Callable[[], None]) -> Any:
    reminder = asyncio.get_running_loop().call_later(_SLOW, on_slow)
    try:
        return await handle.result()
    except WorkflowFailureError as error:
        raise HardwonError(f"the workflow failed: {' '.join(failure_text(error.cause).split())}") from None
    finally:
        reminder.cancel()
