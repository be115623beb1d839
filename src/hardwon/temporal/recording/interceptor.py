"""Watch each attempt at an activity. Nothing that goes wrong here reaches the activity."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any

from temporalio import activity
from temporalio.exceptions import is_cancelled_exception
from temporalio.worker import ActivityInboundInterceptor, ExecuteActivityInput, Interceptor

from hardwon.formats.temporal.attempts import Attempt, Recording, attempt_key
from hardwon.formats.temporal.payloads import Payload
from hardwon.temporal.failures import failure_text
from hardwon.temporal.learning.shapes import WORKFLOW
from hardwon.temporal.recording.outbox import Seen

_log = logging.getLogger("hardwon.temporal")


class Watching(Interceptor):
    def __init__(self, recording: Recording, on_attempt: Callable[[Seen], None]) -> None:
        self.recording = recording
        self.on_attempt = on_attempt

    def intercept_activity(self, next: ActivityInboundInterceptor) -> ActivityInboundInterceptor:
        return _Watcher(next, self)


class _Watcher(ActivityInboundInterceptor):
    def __init__(self, next: ActivityInboundInterceptor, watching: Watching) -> None:
        super().__init__(next)
        self._recording = watching.recording
        self._on_attempt = watching.on_attempt

    async def execute_activity(self, input: ExecuteActivityInput) -> Any:
        info = activity.info()
        if info.workflow_type == WORKFLOW or not self._recording.includes(info.activity_type):  # that records itself
            return await super().execute_activity(input)
        arguments, began = self._payloads(input.args), time.monotonic()  # now, since the activity may change them
        try:
            result = await super().execute_activity(input)
        except (Exception, asyncio.CancelledError) as error:
            self._note(info, began, arguments, error=error)
            raise
        self._note(info, began, arguments, result=result)
        return result

    def _note(
        self,
        info: activity.Info,
        began: float,
        arguments: list[Payload],
        result: object = None,
        error: BaseException | None = None,
    ) -> None:
        try:
            took = timedelta(seconds=time.monotonic() - began)
            failure: str | None
            if info.start_to_close_timeout and took > info.start_to_close_timeout:
                # The server has given up on it, whatever it says now.
                took, failure = info.start_to_close_timeout, "activity StartToClose timeout"
            elif error is not None and is_cancelled_exception(error):
                return
            else:
                failure = None if error is None else failure_text(error)
            key = attempt_key(info.activity_id, None if info.is_local else info.scheduled_time, info.attempt)
            # It is dated by the server's clock, which all workers and the history share.
            attempt = Attempt(
                key, info.activity_type, info.started_time + took, arguments, self._payloads([result]), failure
            )
            run_id = info.workflow_run_id or key  # an activity can be started with no workflow
            self._on_attempt(Seen(info.workflow_id or info.activity_id, run_id, info.workflow_type or "", attempt))
        except Exception:
            _log.warning("An attempt at %s was not recorded.", info.activity_type, exc_info=True)

    def _payloads(self, values: Sequence[object]) -> list[Payload]:
        if not self._recording.payloads:
            return []
        try:
            converted = activity.payload_converter().to_payloads(values)
            return [Payload(one.metadata.get("encoding", b"").decode(), one.data) for one in converted]
        except Exception:
            return [Payload("unknown", b"")]
