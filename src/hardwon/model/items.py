"""One stored entity in full, its edits and its outcomes."""

from datetime import datetime
from typing import ClassVar, Self

from pydantic import ConfigDict, Field, model_validator

from hardwon.model import limits
from hardwon.model.entities import Entity, Status
from hardwon.model.evidence import Record
from hardwon.model.fields import Label, Line, Name, Page, PageSize, Prose, Quality, Request, Shape, StepText, if_any
from hardwon.model.fixes import Fix
from hardwon.model.guards import Guard
from hardwon.model.notes import NoteText
from hardwon.model.procedures import Procedure, ProcedureText
from hardwon.model.work import Work


class ReportedOutcome(Request):
    """Whether something worked."""

    success: bool
    outcome_id: Name | None = None
    """Makes a retry safe. Without it, each call counts."""
    quality: Quality | None = None
    note: Label | None = None
    project: Name | None = None


class NewOutcome(ReportedOutcome):
    """Of a memory by its id, or of a skill or a prompt by its name."""

    memory_id: Name | None = None
    skill: Name | None = None
    prompt: Name | None = None

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if sum(subject is not None for subject in (self.memory_id, self.skill, self.prompt)) != 1:
            raise ValueError("give exactly one of memory_id, skill and prompt")
        return self


class NewExecution(ReportedOutcome):
    id: Name


class Outcome(Shape):
    outcome_id: str
    memory_id: str | None
    """None for a prompt."""
    success: bool
    quality: float | None
    note: str | None
    timestamp: datetime


class OutcomeReceipt(Outcome):
    """The outcome, and where the memory stands after it."""

    confidence: float | None = None
    status: Status | None = None


class Execution(Shape):
    """A reported outcome, or a run that did the task."""

    success: bool
    timestamp: datetime
    outcome_id: str | None = None
    ingest_id: str | None = None
    quality: float | None = None
    note: str | None = None


class ExecutionPage(Page):
    executions: list[Execution]


class Version(Shape):
    """A memory as a person left it."""

    version: int
    status: Status
    timestamp: datetime
    content: str
    """The whole of it as text."""
    steps: list[str] = []
    procedure: ProcedureText | None = None
    name: str | None = if_any()
    """Of a procedure, once a person has chosen one."""
    note: NoteText | None = if_any()
    """Of a note. A lesson's holds only what a person wrote."""


class VersionPage(Page):
    versions: list[Version]


class LinkPage(Page):
    links: list[Entity]


class PartsOf(Request):
    """A page of an item's versions, executions or links."""

    id: Name
    limit: PageSize = 100
    cursor: Label | None = None


class Item(Entity):
    evidence: list[str]
    """The ids of the records or messages that a memory rests on."""
    versions: list[Version]
    outcomes: list[Outcome]
    links: list[str]
    """The ids of related memories: linked ones, a fix's rivals, or those that rest on this evidence."""
    supersedes: str | None = None
    superseded_by: str | None = None
    fix: Fix | None = None
    record: Record | None = None
    procedure: Procedure | None = None
    work: Work | None = if_any()


class Loss(Shape):
    """A memory that goes with the evidence that is erased."""

    memory: Entity
    is_curated: bool
    """Someone has edited it, decided on it or reported on it."""


class ItemEdit(Request):
    """Any memory has a `status`. A fix has `steps`, a procedure `title` and `steps`, and a note the rest."""

    model_config = ConfigDict(extra="forbid")
    _meaningful_blanks: ClassVar = frozenset({"context", "category"})

    id: Name
    status: Status | None = None
    steps: list[StepText] | None = Field(default=None, min_length=1, max_length=limits.MAX_STEPS)
    title: Line | None = None
    content: Prose | None = None
    context: Label | None = None
    category: Label | None = None
    guard: Guard | None = None
    """An empty one takes the guard off, and declines one that is proposed."""
    proposed_guard: Guard | None = None
    """An empty one declines it, and leaves the guard alone."""
    if_unchanged: Name | None = None
    """The `fingerprint` of the proposal as it was shown. The edit is refused if it has changed since."""
