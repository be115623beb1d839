"""What happened: a run's records, and the job that learns from them."""

from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from hardwon.model import limits
from hardwon.model.decisions import Decision
from hardwon.model.fields import Instant, Label, Name, Request, Shape, Text, if_any
from hardwon.model.problems import TooLargeError

Role = Annotated[
    Literal["user", "assistant", "tool_result", "system"],
    BeforeValidator(lambda role: role.strip().lower() if isinstance(role, str) else role),
]
JobStatus = Literal["pending", "processing", "done", "failed"]


class Record(Request):
    """One message or tool result of a transcript."""

    _meaningful_blanks: ClassVar = frozenset({"command"})
    _other_names: ClassVar = {"content": "text"}

    role: Role
    text: Text
    timestamp: Instant | None = None
    source_position: int | None = Field(default=None, ge=0, lt=2**53)
    command: Text | None = None
    """What was run. Without it, a tool result's first line is the command if it reads as one."""
    tool: Label | None = None
    exit_code: int | None = Field(default=None, gt=-(2**53), lt=2**53)
    is_error: bool | None = None
    cwd: Label | None = None
    key: Name | None = None
    """Names what happened, when several senders may report it. A run keeps the first record with each key."""


class Ingest(Request):
    """One run, or with `run_id` the next part of a growing one."""

    records: list[Record] = Field(default=[], max_length=limits.MAX_RECORDS_PER_INGEST, fail_fast=True)
    project: Name | None = None
    source: Label | None = None
    ingest_id: Name | None = None
    """Makes a retry safe. It defaults to the content's SHA-256."""
    run_id: Name | None = None
    success: bool | None = None
    workflow: Name | None = None
    """The run's workflow type. Once its runs keep succeeding, they are the executions of one procedure."""
    no_lessons: bool | None = None
    """Its `user` records are not from someone who may teach agents, but from a customer or another agent."""
    entity_type: Literal["agent_decision"] | None = None
    decision: Decision | None = None
    """In place of `records`."""

    @model_validator(mode="after")
    def _has_records_or_a_decision(self) -> Self:
        if self.entity_type and not self.decision:
            raise ValueError("decision: an agent_decision needs it, with `tool` and `task`")
        if self.decision and (self.records or self.run_id):
            raise ValueError("decision: it stands alone, without `records` and `run_id`")
        if not self.decision and not self.records:
            raise ValueError("records: give at least one")
        return self


def parse_ingests(sent: object, project: str | None = None) -> list[Ingest]:
    """One ingest, or a batch. Those that name no project go to `project`."""
    if not isinstance(sent, list):
        batch = [Ingest.parse(sent)]
    elif len(sent) <= limits.MAX_INGESTS_PER_BATCH:
        batch = [Ingest.parse(one, f"ingest [{index}]: ") for index, one in enumerate(sent)]
    else:
        raise TooLargeError(f"a batch holds at most {limits.MAX_INGESTS_PER_BATCH:,} ingests: split it")
    return [one.model_copy(update={"project": project}) if project and not one.project else one for one in batch]


class IngestNamed(Request):
    ingest_id: Name
    project: Name | None = None
    """Needed when the id is in several projects."""


class RunNamed(Request):
    run_id: Name
    project: Name | None = None


class NextPosition(Shape):
    next_position: int
    """After the last that the run ever held, erased or not."""
    last_position: int | None = None
    last_timestamp: Instant | None = None
    """Of the last record that it holds now."""


class Learned(Shape):
    fixes: int = 0
    skills: int = 0


class IngestStatus(Shape):
    ingest_id: str
    job_id: str
    project: str
    status: JobStatus
    status_url: str
    records: int
    learned: Learned
    """From the ingest's whole run."""
    error: str | None = None
    entity_id: str | None = if_any()
    """Of a decision."""

    @property
    def has_ended(self) -> bool:
        return self.status in ("done", "failed")
