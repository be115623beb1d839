"""Ask what was decided before, do the task, and record the decision and how it went."""

import json
from dataclasses import replace
from datetime import timedelta
from typing import Any

from temporalio import workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ActivityError, ApplicationError, ChildWorkflowError, is_cancelled_exception

with workflow.unsafe.imports_passed_through():
    from hardwon.model.problems import InvalidInputError
    from hardwon.temporal.failures import failure_text
    from hardwon.temporal.learning.reports import ending, report_of
    from hardwon.temporal.learning.shapes import (
        WORKFLOW,
        Assignment,
        Choice,
        Concluded,
        Decided,
        Input,
        LearningResult,
        PastDecision,
        Task,
        TaskResult,
        Use,
    )

_SHOWN = 10
"""The past decisions that a task is given."""
_BRIEFLY = timedelta(seconds=10)
_GRACE = timedelta(seconds=5)
_UNTIL_IT_IS_BACK = timedelta(days=7)
_NO_ROUTE = (
    "Nothing was run, since no route serves this task. Add one to the file of `mem temporal worker --routes FILE`:\n"
    "routes:\n  - {{name: NAME, tool: {tool}, task: {task}, command: [PROGRAM, ARGUMENT]}}"
)


@workflow.defn(name=WORKFLOW)
class AgentLearningWorkflow:
    """Its input is `{tool, task, context}`. A task that fails is an outcome, and the workflow completes."""

    def __init__(self) -> None:
        self._unrecorded: list[str] = []

    @workflow.run
    async def run(self, input: Any = None) -> LearningResult:
        try:
            asked = Input.parse(input, "input: ")
        except InvalidInputError as error:
            raise ApplicationError(str(error), type="InvalidInputError", non_retryable=True) from None
        task = Task(asked.tool, asked.task, asked.context or "", asked.project)

        past = await _past_decisions(task)
        choice: Choice = await workflow.execute_activity(
            "ChooseRouteActivity", args=[task, past], result_type=Choice, start_to_close_timeout=_BRIEFLY
        )
        report = await _execute(choice, Assignment(task.tool, task.task, task.context, (past or [])[:_SHOWN]))
        outcome = ending(report.outcome)

        decided = Decided(**vars(task), action=choice.route or "none", reasoning=choice.reasoning)
        if id := await self._record("RecordDecisionActivity", decided):
            await self._record("RecordOutcomeActivity", Concluded(id, report.success, report.quality, outcome))
        for name, activity in (
            (report.prompt or choice.prompt or asked.prompt, "UpdatePromptStatsActivity"),
            (report.skill or choice.skill or asked.skill, "UpdateSkillStatsActivity"),
        ):
            if name and choice.route:
                await self._record(activity, Use(name, report.success, report.quality, task.project))
        if id and report.records:
            # A fix is learned within one run, so a success goes on where the failure before it ended.
            await self._record("RecordTranscriptActivity", task, report, (report.success and choice.follows) or id)
        return LearningResult(
            report.success, outcome, report.quality, choice.route, choice.reasoning, id, self._unrecorded
        )

    async def _record(self, activity: str, *args: object) -> Any:
        """It waits out an outage. A refusal is noted in the result."""
        try:
            return await workflow.execute_activity(
                activity,
                args=args,
                start_to_close_timeout=timedelta(seconds=30),
                schedule_to_close_timeout=_UNTIL_IT_IS_BACK,
                retry_policy=RetryPolicy(maximum_interval=timedelta(seconds=30)),
            )
        except ActivityError as error:
            self._unrecorded.append(f"{activity}: {_told(error)}")
            return None


async def _past_decisions(task: Task) -> list[PastDecision] | None:
    """The task does not wait long for them."""
    try:
        past: list[PastDecision] = await workflow.execute_activity(
            "QueryPastDecisionsActivity",
            task,
            result_type=list[PastDecision],
            start_to_close_timeout=_BRIEFLY,
            retry_policy=RetryPolicy(initial_interval=timedelta(seconds=0.2), maximum_attempts=2),
        )
    except ActivityError as error:
        workflow.logger.warning("Going on without past decisions: %s", _told(error))
        return None
    return past


async def _execute(choice: Choice, assignment: Assignment) -> TaskResult:
    if choice.route is None:
        return TaskResult(
            False, _NO_ROUTE.format(tool=json.dumps(assignment.tool), task=json.dumps(assignment.task[:200]))
        )
    try:
        report = await _take(choice, assignment)
    except (ActivityError, ChildWorkflowError) as error:
        report = TaskResult(False, ending(_told(error), 64 * 1024))
    if report.records or not (target := choice.workflow or choice.activity):
        return report
    call = {"tool": target, "command": json.dumps({"task": assignment.task, "context": assignment.context})}
    return replace(
        report, records=[call | {"role": "tool_result", "text": report.outcome, "is_error": not report.success}]
    )


async def _take(choice: Choice, assignment: Assignment) -> TaskResult:
    limit, retries = timedelta(seconds=choice.timeout), RetryPolicy(maximum_attempts=choice.attempts)
    if choice.workflow:
        return report_of(
            await workflow.execute_child_workflow(
                choice.workflow,
                assignment,
                id=f"{workflow.info().run_id}-task",
                task_queue=choice.task_queue,
                run_timeout=limit,
                retry_policy=retries,
            )
        )
    if choice.activity:
        return report_of(
            await workflow.execute_activity(
                choice.activity,
                assignment,
                task_queue=choice.task_queue,
                schedule_to_start_timeout=limit,
                start_to_close_timeout=limit,
                retry_policy=retries,
            )
        )
    report: TaskResult = await workflow.execute_activity(
        "RunCommandActivity",
        args=[choice.route, assignment],
        result_type=TaskResult,
        start_to_close_timeout=limit + _GRACE,
        heartbeat_timeout=2 * _BRIEFLY,
        retry_policy=retries,
    )
    return report


def _told(error: Exception) -> str:
    """A cancelled workflow ends as cancelled."""
    if is_cancelled_exception(error) and workflow.cancellation_reason() is not None:
        raise error
    return failure_text(error)
