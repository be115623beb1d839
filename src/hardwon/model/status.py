"""The health of a store, as one caller sees it."""

from typing import Literal

from hardwon.model.evidence import JobStatus
from hardwon.model.fields import Shape
from hardwon.model.spans import SpanCount


class ModelStatus(Shape):
    name: str
    state: Literal["ready", "not_loaded", "unavailable", "off"]
    detail: str | None = None
    backlog: int
    """Entities that are not yet searchable by meaning."""


class StoreStatus(Shape):
    version: str
    projects: list[str]
    runs: int
    runs_to_relearn: int = 0
    """Those that an older learner read. They are learned again in the background."""
    needs_redaction: bool = False
    """It holds texts that passed older rules, or fewer of the user's patterns. Redacting it again mends that."""
    records: int
    fixes: int
    items: dict[str, int]
    """How many there are of each entity type."""
    jobs: dict[JobStatus, int]
    failed_ingests: list[str]
    """The ids of the latest whose jobs failed."""
    model: ModelStatus
    keys_required: bool
    spans: list[SpanCount] = []
    """For each project that was sent OpenTelemetry's traces."""


class Redacted(Shape):
    secrets: int
    """Different values that were taken out."""
    rows: int
    """Those that held one, in any table."""


class Backlog(Shape):
    """The jobs that have not ended."""

    jobs: int
    age_seconds: float
    """Of the oldest."""
