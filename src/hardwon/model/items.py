"""One stored entity in full, its edits and its outcomes."""

from datetime import datetime

from pydantic import ConfigDict, Field

from hardwon.model import limits
from hardwon.model.evidence import Record
from hardwon.model.fields import Label, Name, Request, Shape, StepText
from hardwon.model.fixes import Fix, Status
from hardwon.model.search import Entity


class NewOutcome(Request):
    """Whether a memory worked."""

    memory_id: Name
    success: bool
    outcome_id: Name | None = None
    """Makes a retry safe. Without it, each call counts."""
    quality: float | None = Field(default=None, ge=0, le=1)
    note: Label | None = None
    project: Name | None = None


class Outcome(Shape):
    outcome_id: str
    memory_id: str
    success: bool
    quality: float | None
    note: str | None
    timestamp: datetime


class OutcomeReceipt(Outcome):
    """The outcome, and where the memory stands after it."""

    confidence: float
    status: Status


class Version(Shape):
    """A memory as a person left it."""

    version: int
    status: Status
    steps: list[str]
    timestamp: datetime


class Item(Entity):
    status: Status
    evidence: list[str]
    """The ids of the records that a memory was learned from."""
    versions: list[Version]
    outcomes: list[Outcome]
    links: list[str]
    """The ids of related memories: a fix's rivals, or the fixes that a record taught."""
    fix: Fix | None = None
    record: Record | None = None


class ItemEdit(Request):
    model_config = ConfigDict(extra="forbid")

    id: Name
    status: Status | None = None
    steps: list[StepText] | None = Field(default=None, min_length=1, max_length=limits.MAX_STEPS)
