"""The health of a store, as one caller sees it."""

from typing import Literal

from hardwon.model.evidence import JobStatus
from hardwon.model.fields import Shape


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
    records: int
    fixes: int
    items: dict[str, int]
    """How many there are of each entity type."""
    jobs: dict[JobStatus, int]
    failed_ingests: list[str]
    """The ids of the latest whose jobs failed."""
    model: ModelStatus
    keys_required: bool


class Backlog(Shape):
    """The jobs that have not ended."""

    jobs: int
    age_seconds: float
    """Of the oldest."""
