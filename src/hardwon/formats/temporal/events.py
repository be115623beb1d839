"""The events of a history, in any of the spellings that Temporal's tools save."""

from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, PlainValidator, ValidationError, model_validator
from pydantic.alias_generators import to_camel

from hardwon.formats.temporal.payloads import Payload
from hardwon.model.endings import UNREAD_FAILURE
from hardwon.model.fields import Instant, describe_problems
from hardwon.model.problems import InvalidInputError

_MAX_CAUSES = 20
_MAX_MESSAGE_LENGTH = 128 * 1024


def _payloads(written: object) -> list[Payload]:
    listed = written.get("payloads", []) if isinstance(written, dict) else written
    return [Payload.of_json(one) for one in (listed if isinstance(listed, list) else [listed])]


Payloads = Annotated[list[Payload], PlainValidator(_payloads)]


class _Message(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, sent: Any) -> Any:
        return {name: value for name, value in sent.items() if value is not None} if isinstance(sent, dict) else sent


class _Named(_Message):
    name: str = Field(default="", validation_alias=AliasChoices("name", "type"))


class Failure(_Message):
    message: str = ""
    encoded_attributes: Annotated[Payload, PlainValidator(Payload.of_json)] | None = None
    """Where an SDK can put the message, so that its codec covers that too."""
    cause: "Failure | None" = None
    application_failure_info: _Named = _Named()
    activity_failure_info: dict[str, Any] | None = None
    child_workflow_execution_failure_info: dict[str, Any] | None = None
    canceled_failure_info: dict[str, Any] | None = None

    @property
    def is_passed_on(self) -> bool:
        """It only says that an activity or a child failed. Its cause says why."""
        return self.activity_failure_info is not None or self.child_workflow_execution_failure_info is not None

    @property
    def is_cancellation(self) -> bool:
        return next(self._causes()).canceled_failure_info is not None

    @property
    def text(self) -> str:
        """Without stack traces, so that an error reads alike wherever it was seen."""
        if any(one._real_message is None for one in self._causes()):
            return UNREAD_FAILURE
        lines = (
            ": ".join(filter(None, [one.application_failure_info.name, one._real_message or ""]))[:_MAX_MESSAGE_LENGTH]
            for one in self._causes()
        )
        return "\nCaused by: ".join(dict.fromkeys(filter(None, lines))) or "failed without a message"

    @property
    def _real_message(self) -> str | None:
        """None if a codec has sealed it."""
        if not self.encoded_attributes:
            return self.message
        decoded = self.encoded_attributes.value
        return str(decoded.get("message") or "") if isinstance(decoded, dict) else None

    def _causes(self) -> Iterator["Failure"]:
        chain = [self]
        while chain[-1].cause and len(chain) < _MAX_CAUSES:
            chain.append(chain[-1].cause)
        return (one for one in chain if not one.is_passed_on or one is chain[-1])


class Attributes(_Message):
    """Those of every kind of event that is read."""

    workflow_type: _Named = _Named()
    activity_type: _Named = _Named()
    workflow_id: str = ""
    activity_id: str = ""
    original_execution_run_id: str = ""
    first_execution_run_id: str = ""
    new_run_id: str = ""
    scheduled_event_id: int = 0
    initiated_event_id: int = 0
    attempt: int = 1
    input: Payloads = []
    result: Payloads = []
    failure: Failure | None = None
    last_failure: Failure | None = None
    cause: str = ""
    reason: str = ""
    signal_name: str = ""
    marker_name: str = ""
    details: Any = None

    def detail(self, name: str) -> list[Payload]:
        return _payloads(self.details.get(name) or []) if isinstance(self.details, dict) else []


class Event(_Message):
    event_id: int
    event_time: Instant
    kind: str
    """Its type in small letters, such as `activitytaskfailed`."""
    attributes: Attributes

    @model_validator(mode="before")
    @classmethod
    def _of_any_kind(cls, sent: Any) -> Any:
        if not isinstance(sent, dict):
            return sent
        for name, attributes in sent.items():
            if attributes is not None and (kind := _plain(name)).endswith("eventattributes"):
                return sent | {"kind": kind.removesuffix("eventattributes"), "attributes": attributes}
        kind = _plain(sent.get("eventType") or sent.get("event_type") or "")
        return sent | {"kind": kind.removeprefix("eventtype"), "attributes": {}}


def is_history(value: object) -> bool:
    """Whether a parsed JSON document is a workflow's history."""
    events = _listed(value)
    first = {_plain(name) for name in events[0]} if events and isinstance(events[0], dict) else set()
    return {"eventid", "eventtype"} <= first and any(name.endswith("eventattributes") for name in first)


def read_events(value: object) -> list[Event]:
    """Oldest first."""
    events: dict[int, Event] = {}
    for index, written in enumerate(_listed(value)):
        try:
            event = Event.model_validate(written)
        except ValidationError as error:
            raise InvalidInputError(f"events[{index}]: {describe_problems(error.errors())[:500]}") from None
        if events.setdefault(event.event_id, event) != event:
            raise InvalidInputError(f"events[{index}]: another event has the id {event.event_id}. Give one run a file")
    return [events[id] for id in sorted(events)]


def _listed(value: object) -> list[Any]:
    history = value.get("history", value) if isinstance(value, dict) else value
    events = history.get("events") if isinstance(history, dict) else history
    return events if isinstance(events, list) else []


def _plain(name: object) -> str:
    return str(name).replace("_", "").strip().lower()
