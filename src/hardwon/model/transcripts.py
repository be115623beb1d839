"""Runs as people read them."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from hardwon.model.entities import Entity
from hardwon.model.evidence import IngestNamed, JobStatus
from hardwon.model.fields import Listing, Page, PageSize, Shape
from hardwon.model.fixes import KnownError

Mark = Literal["failure", "fix", "confirmation"]


class RunFilter(Listing):
    failed: bool = False
    """Only those with a job that failed."""


class RunSummary(Shape):
    project: str
    ingest_id: str
    """Of its first part, or of a part whose job has not ended well."""
    run_id: str | None
    source: str | None
    received_at: datetime
    began_at: datetime | None
    status: JobStatus
    error: str | None
    title: str | None
    parts: int
    records: int
    errors: int
    fixes: int


class RunPage(Page):
    runs: list[RunSummary]


class ErrorHistory(RunPage):
    error: KnownError
    fixes: list[Entity]


class Failure(Shape):
    """What a written fix must state to be a fix for one known error."""

    error: str
    command: str


class ShownRecord(Shape):
    id: str
    position: int
    role: str
    tool: str | None
    command: str | None
    text: str
    is_cut: bool
    """The middle of a long text is left out."""
    exit_code: int | None
    is_error: bool | None
    marks: tuple[Mark, ...] = ()


class TranscriptPart(IngestNamed):
    start: int = Field(default=0, ge=0, lt=2**53)
    """The first position wanted."""
    limit: PageSize = 50


class Taught(Shape):
    memory: Entity
    position: int
    """Where the run met its error, or began its task."""


class Transcript(Shape):
    run: RunSummary
    records: list[ShownRecord]
    taught: list[Taught]
    earlier: int | None
    """Where the page before this one starts."""
    later: int | None


class Episode(Shape):
    """The records in which a run overcame an error."""

    ingest_id: str
    source: str | None
    at: datetime
    failed_at: int
    records: list[ShownRecord]


class Said(Shape):
    """One time that a person taught a lesson."""

    ingest_id: str
    at: datetime
    quote: str
    turn: ShownRecord
    before: ShownRecord | None
    """What the agent had last said or done."""


class EpisodePage(Page):
    episodes: list[Episode]
