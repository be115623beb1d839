"""Read a workflow's history as one run."""

from collections.abc import Iterator, Sequence

from hardwon.formats.temporal.attempts import Attempt, Recording, position_at, run_ingest
from hardwon.formats.temporal.calls import Calls
from hardwon.formats.temporal.events import Event, read_events
from hardwon.formats.temporal.payloads import Payload, result_text
from hardwon.model.evidence import Ingest, Record, Role
from hardwon.model.problems import InvalidInputError

_ENDINGS = {
    "workflowexecutioncompleted": ("completed", True),
    "workflowexecutioncontinuedasnew": ("continued as new", True),
    "workflowexecutionfailed": ("failed", False),
    "workflowexecutiontimedout": ("timed out", False),
    # Stopped from outside, it says nothing of whether the workflow works.
    "workflowexecutioncanceled": ("was cancelled", None),
    "workflowexecutionterminated": ("was terminated", None),
}


def read_history(
    value: object, workflow_id: str | None = None, *, run_id: str | None = None, recording: Recording | None = None
) -> Ingest:
    """The run in a parsed JSON history. As the history grows, its earlier records stay as they were."""
    events = read_events(value)
    if not events or events[0].kind != "workflowexecutionstarted":
        raise InvalidInputError("the history lacks its first event, WorkflowExecutionStarted: export all of it")
    start, last = events[0].attributes, events[-1]
    # A reset copies the first event, and names the new run in a later one.
    resets = [event.attributes.new_run_id for event in events if event.attributes.new_run_id]
    run_id = run_id or next(reversed(resets), start.original_execution_run_id or start.first_execution_run_id)
    if not run_id:
        raise InvalidInputError("the history's first event has no originalExecutionRunId: export it again")
    success = _ENDINGS[last.kind][1] and not last.attributes.failure if last.kind in _ENDINGS else None
    records = _in_order(_Story(events, recording or Recording()).records())
    return run_ingest(workflow_id or start.workflow_id, run_id, start.workflow_type.name, list(records), success)


class _Story:
    def __init__(self, events: Sequence[Event], recording: Recording) -> None:
        self._events = events
        self._recording = recording
        self._start = events[0].attributes
        self._name = self._start.workflow_type.name

    def records(self) -> Iterator[Record]:
        yield self._remark(self._events[0], "user", f"Run the workflow {self._name}", self._start.input)
        calls = Calls({event.event_id: event for event in self._events})
        for event in self._events[1:]:
            said = event.attributes
            if event.kind in _ENDINGS:
                yield self._ending(event)
            elif event.kind == "workflowexecutionsignaled":
                yield self._remark(event, "system", f"Signal {said.signal_name}", said.input)
            elif event.kind == "workflowtaskfailed" and said.failure and not said.new_run_id:
                yield self._own_error(event, said.failure.text)
            for attempt in calls.ended_by(event):
                if self._recording.includes(attempt.name):
                    yield self._recording.record_of(attempt)

    def _ending(self, event: Event) -> Record:
        said, verdict = event.attributes, f"The workflow {self._name} {_ENDINGS[event.kind][0]}"
        if event.kind == "workflowexecutiontimedout":
            return self._own_error(event, "the workflow timed out")
        if said.failure and not said.failure.is_passed_on:
            return self._own_error(event, said.failure.text)
        # A failure that it only passed on was recorded where it arose, and counts there.
        return self._remark(event, "system", ": ".join(filter(None, [verdict, said.reason])), said.result)

    def _own_error(self, event: Event, error: str) -> Record:
        attempt = Attempt(f"event/{event.event_id}", self._name, event.event_time, self._start.input, error=error)
        return self._recording.record_of(attempt)

    def _remark(self, event: Event, role: Role, text: str, payloads: Sequence[Payload]) -> Record:
        lines = [text[:4096], result_text(payloads if self._recording.payloads else ())]
        return Record(
            role=role,
            key=f"event/{event.event_id}",
            text="\n".join(filter(None, lines)),
            timestamp=event.event_time,
            source_position=position_at(event.event_time),
        )


def _in_order(records: Iterator[Record]) -> Iterator[Record]:
    """Events may share a time, or be written after a later one."""
    position = -1
    for record in records:
        position = max(position + 1, record.source_position or 0)
        yield record.model_copy(update={"source_position": position})
