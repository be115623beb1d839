"""Workflows and activities such as a user has."""

from datetime import timedelta

from temporalio import activity, workflow
from temporalio.common import RetryPolicy
from temporalio.exceptions import ActivityError, ApplicationError

from hardwon.temporal import Assignment, recall_brief, recall_context

QUICKLY = {
    "start_to_close_timeout": timedelta(seconds=20),
    "retry_policy": RetryPolicy(initial_interval=timedelta(milliseconds=1), maximum_attempts=3),
}
NO_BUCKET = "NoSuchBucket: the bucket invoices does not exist"


@activity.defn
async def flaky(order: dict) -> str:
    if (attempt := activity.info().attempt) < 3:
        raise ConnectionError(f"gateway {'north' if attempt == 1 else 'south'} refused the connection")
    return f"charged {order['id']}"


@activity.defn
def pack(item: str) -> dict:
    return {"packed": item}


@activity.defn
async def upload(target: dict) -> str:
    if not target.pop("ready"):
        raise ApplicationError(
            "the bucket invoices does not exist", "a detail", type="NoSuchBucket", non_retryable=True
        )
    return "uploaded"


@activity.defn
async def create_bucket(target: dict) -> str:
    return "created"


ACTIVITIES = [flaky, pack, upload, create_bucket]


@workflow.defn
class Calling:
    """Calls each `[activity, argument, options]` in turn, and returns their results and errors."""

    def __init__(self):
        self.goes_on = False

    @workflow.signal
    def go_on(self):
        self.goes_on = True

    @workflow.run
    async def run(self, calls: list) -> list:
        results = []
        for name, argument, options in calls:
            if options.pop("waits", False):
                await workflow.wait_condition(lambda: self.goes_on)
            execute = workflow.execute_local_activity if options.pop("local", False) else workflow.execute_activity
            try:
                results.append(await execute(name, argument, **QUICKLY, **options))
            except ActivityError as error:
                results.append([error.cause.type, error.cause.message, list(error.cause.details)])
        return results


@workflow.defn
class Asking:
    @workflow.run
    async def run(self) -> list:
        try:
            await workflow.execute_activity(upload, {"ready": False}, **QUICKLY)
        except ActivityError as error:
            context = await recall_context(error)
        return [[match.steps for match in context.matches], (await recall_brief("upload the invoices")).text]


@workflow.defn
class Child:
    @workflow.run
    async def run(self, assignment: Assignment) -> dict:
        if assignment.context == "broken":
            raise ApplicationError("the node pool is drained", type="Unschedulable")
        return {"Success": True, "Quality": 0.8, "Outcome": f"saw {len(assignment.past_decisions)} decisions"}
