"""Let workflow code ask the memory. The answer is kept in the history, so a replay gets the same one."""

from datetime import timedelta
from typing import Any

from temporalio import activity, workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ActivityError, ChildWorkflowError, FailureError, is_cancelled_exception

from hardwon.formats.temporal.attempts import OWN_PREFIX
from hardwon.model.briefs import Brief
from hardwon.model.context import Context, Seen
from hardwon.temporal.failures import failure_text
from hardwon.temporal.memories import WorkerMemory

_CONTEXT = f"{OWN_PREFIX}context"
_BRIEF = f"{OWN_PREFIX}brief"
_PATIENCE = timedelta(seconds=5)
_ERROR_LENGTH = 64 * 1024


async def recall_context(error: str | BaseException, *, tool: str | None = None, command: str | None = None) -> Context:
    """What fixed this error, which may be one that the workflow caught. Empty when the memory does not answer."""
    if isinstance(error, ActivityError | ChildWorkflowError):
        tool = tool or (error.activity_type if isinstance(error, ActivityError) else error.workflow_type)
    text = error if isinstance(error, str) else failure_text(error)
    answer = await _ask(_CONTEXT, {"error": text[-_ERROR_LENGTH:], "tool": tool, "command": command})
    return (
        Context.model_validate(answer) if answer else Context(tier_1="", tier_2="", tier_3="", matches=[], seen=Seen())
    )


async def recall_brief(task: str | None = None, *, max_tokens: int = 2000) -> Brief:
    """What to know before a task. Empty when the memory does not answer."""
    return Brief.model_validate(await _ask(_BRIEF, {"task": task, "max_tokens": max_tokens}) or {})


async def _ask(name: str, question: dict[str, Any]) -> Any:
    """A local activity runs on this very worker, which has the plugin."""
    try:
        return await workflow.execute_local_activity(
            name, question, start_to_close_timeout=_PATIENCE, retry_policy=RetryPolicy(maximum_attempts=1)
        )
    except FailureError as error:
        if is_cancelled_exception(error):
            raise
        workflow.logger.warning("The memory did not answer: %s", failure_text(error))
        return None


class RecallActivities:
    def __init__(self, memory: WorkerMemory) -> None:
        self._memory = memory

    @activity.defn(name=_CONTEXT)
    async def context(self, question: dict[str, Any]) -> dict[str, Any]:
        return await self._memory.call(lambda memory: memory.context(**question).model_dump(mode="json"))

    @activity.defn(name=_BRIEF)
    async def brief(self, question: dict[str, Any]) -> dict[str, Any]:
        return await self._memory.call(lambda memory: memory.brief(**question).model_dump(mode="json"))
