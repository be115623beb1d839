"""An attempt as a record. A worker and a history both write it here, so they give it the same key."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase

from hardwon.formats.temporal.payloads import Payload, arguments_text, result_text
from hardwon.learn.words import digest
from hardwon.model import limits
from hardwon.model.evidence import Ingest, Record
from hardwon.model.fields import storable

OWN_PREFIX = "hardwon."
"""Of the activities that ask the memory. Their answers are no new evidence."""
_EPOCH = datetime.fromtimestamp(0, UTC)
_LAST_POSITION = 2**53 - 2**32


@dataclass(frozen=True)
class Attempt:
    """One try at an activity, a child workflow or the workflow itself."""

    key: str
    name: str
    ended_at: datetime
    arguments: Sequence[Payload] = ()
    result: Sequence[Payload] = ()
    error: str | None = None


@dataclass(frozen=True)
class Recording:
    """What is kept of a run."""

    exclude: Sequence[str] = ()
    """Names of activities and children to leave out, with `*` for any text."""
    payloads: bool = True

    def includes(self, name: str) -> bool:
        return not name.startswith(OWN_PREFIX) and not any(fnmatchcase(name, pattern) for pattern in self.exclude)

    def record_of(self, attempt: Attempt) -> Record:
        return Record(
            role="tool_result",
            key=attempt.key,
            tool=attempt.name[: limits.MAX_NAME_LENGTH],
            command=arguments_text(attempt.arguments if self.payloads else ()),
            text=attempt.error or result_text(attempt.result if self.payloads else ()),
            is_error=attempt.error is not None,
            timestamp=attempt.ended_at,
            source_position=position_at(attempt.ended_at),
        )


def attempt_key(activity_id: str, scheduled_at: datetime | None, number: int) -> str:
    """A workflow may use an activity's id again, later. A local activity has no time of scheduling in a history."""
    when = position_at(scheduled_at) // 1000 if scheduled_at else "local"
    return f"activity/{digest(storable(activity_id))}/{when}/{number}"


def position_at(moment: datetime) -> int:
    """Microseconds since 1970: the order that several workers and an import agree on without meeting."""
    return min(max((moment - _EPOCH) // timedelta(microseconds=1), 0), _LAST_POSITION)


def run_ingest(
    workflow_id: str, run_id: str, workflow_type: str, records: Sequence[Record], success: bool | None = None
) -> Ingest:
    name = " ".join("".join(filter(str.isprintable, workflow_type)).split())[: limits.MAX_NAME_BYTES // 4].strip()
    source = f"temporal:workflow/{workflow_id or run_id}"[: limits.MAX_LABEL_LENGTH]
    return Ingest.parse(
        {"source": source, "run_id": run_id, "workflow": name, "success": success, "records": list(records)}
    )
