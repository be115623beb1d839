"""Find the attempts at activities, local activities and children among a history's events."""

from collections.abc import Iterator, Mapping

from hardwon.formats.temporal.attempts import Attempt, attempt_key
from hardwon.formats.temporal.events import Attributes, Event

_ACTIVITY_ENDS = ("activitytaskcompleted", "activitytaskfailed", "activitytasktimedout")
_LOCAL_MARKERS = ("core_local_activity", "LocalActivity")
_CHILD_ERRORS = {
    "childworkflowexecutioncompleted": None,
    "childworkflowexecutionfailed": "failed without a message",
    "childworkflowexecutiontimedout": "the workflow timed out",
    "startchildworkflowexecutionfailed": "the child workflow could not be started",
}


class Calls:
    """Only the event that schedules a call names it, so the later ones are joined to that."""

    def __init__(self, events: Mapping[int, Event]) -> None:
        self._events = events
        self._numbers: dict[int, int] = {}

    def ended_by(self, event: Event) -> Iterator[Attempt]:
        """A cancelled attempt is none: it neither worked nor failed."""
        said = event.attributes
        if said.failure and said.failure.is_cancellation:
            return
        if scheduled := self._events.get(said.scheduled_event_id):
            yield from self._of_activity(scheduled, event)
        elif event.kind in _CHILD_ERRORS and (initiated := self._events.get(said.initiated_event_id)):
            error = said.failure.text if said.failure else _CHILD_ERRORS[event.kind]
            name, arguments = initiated.attributes.workflow_type.name, initiated.attributes.input
            yield Attempt(f"event/{event.event_id}", name, event.event_time, arguments, said.result, error)
        elif said.marker_name in _LOCAL_MARKERS:
            yield _of_local_activity(event)

    def _of_activity(self, scheduled: Event, event: Event) -> Iterator[Attempt]:
        said, asked = event.attributes, scheduled.attributes
        if event.kind == "activitytaskstarted":
            self._numbers[scheduled.event_id] = said.attempt
            if said.last_failure is None:
                return
            number, error = said.attempt - 1, said.last_failure.text
        elif event.kind in _ACTIVITY_ENDS:
            # One that timed out while it waited for a worker was never started, and has no number.
            number, error = self._numbers.get(scheduled.event_id, 0), said.failure.text if said.failure else ""
        else:
            return
        key = attempt_key(asked.activity_id, scheduled.event_time, number)
        failed = None if event.kind == "activitytaskcompleted" else error or "failed without a message"
        yield Attempt(key, asked.activity_type.name, event.event_time, asked.input, said.result, failed)


def _of_local_activity(event: Event) -> Attempt:
    """Python, TypeScript, .NET and Ruby write one form of marker, Go another and Java a third."""
    said = event.attributes
    data = _detail(said, "data")
    facts = {name.replace("_", "").lower(): fact for name, fact in data.items()} if isinstance(data, dict) else {}
    name = facts.get("activitytype") or _detail(said, "type") or "local activity"
    id, number = facts.get("activityid"), facts.get("attempt")
    key = attempt_key(str(id), None, number) if id and isinstance(number, int) else f"event/{event.event_id}"
    error = said.failure.text if said.failure else None
    return Attempt(key[:200], str(name), event.event_time, said.detail("input"), said.detail("result"), error)


def _detail(said: Attributes, name: str) -> object:
    return next((payload.value for payload in said.detail(name)), None)
