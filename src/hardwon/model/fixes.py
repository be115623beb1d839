"""Fixes, the evidence that they are computed from, and the errors that runs met."""

from datetime import datetime
from typing import Literal, Self

from pydantic import Field

from hardwon.model import limits
from hardwon.model.entities import Status as Status
from hardwon.model.fields import Label, Name, Page, PageSize, Request, Shape, StepText, Text
from hardwon.model.occurrences import Action, Miss, Occurrence, Symptom

Caution = Literal["destructive", "bypass", "transient", "unverified_package", "example"]


class FixKey(Shape):
    """Occurrences that agree in all of this are one fix."""

    tenant: str
    project: str
    tool: str
    signature: str
    remedy: str


class Origin(Shape):
    """Where an occurrence or a miss was seen."""

    run: int = Field(default=0, exclude=True)
    """The run's key. It is stored beside the origin, where an import can renumber it."""
    ingest_id: str
    source: str | None
    is_demonstration: bool = False
    """A person sent the run to show how it is done."""
    lineage: tuple[str, ...] = ()
    """Runs that share one of these names are not independent."""

    def of_run(self, run: int) -> Self:
        return self.model_copy(update={"run": run})


class Trial(Shape):
    """One use of a memory, and whether it worked."""

    success: bool
    at: datetime
    weight: float = 1.0


class Authored(Shape):
    """What a person wrote or decided about a fix. Learning never overwrites it."""

    symptom: Symptom | None = None
    """Set when a person wrote the fix."""
    steps: tuple[str, ...] | None = None
    status: Status | None = None
    status_at: datetime | None = None
    citation: str | None = None
    """The chat thread that it was promoted from."""
    suggested: bool = False
    """It comes from a key that may only propose, and no person has looked at it."""


class FixEvidence(Shape):
    """All that a fix is computed from."""

    occurrences: list[tuple[Origin, Occurrence]]
    """The latest."""
    earlier_runs: int = 0
    """The other runs in which it worked."""
    misses: list[tuple[Origin, Miss]]
    """The project's misses for the fix's tool and signature, whatever they tried."""
    outcomes: list[Trial]
    """Those reported since a person last changed what it does."""
    authored: Authored


class Standing(Shape):
    """A fix as computed from its evidence."""

    status: Status
    symptom: Symptom
    actions: tuple[Action, ...]
    did_not_help: tuple[str, ...]
    cautions: tuple[Caution, ...]
    confidence: float
    successes: int
    failures: int
    runs: int = 0
    """The independent ones in which it was seen to work. The other successes were reported."""
    runs_met: int = 0
    """The runs that overcame its error, with these steps or with those that a person has replaced."""
    is_demonstrated: bool = False
    doubt: str = ""
    is_obvious: bool = False
    """These two are as in the occurrence that the steps are taken from."""
    varies: tuple[str, ...] = ()
    """The names in the error and the steps that were others in other runs."""
    last_confirmed: datetime | None
    origin: Origin | None
    """The run that the steps are taken from. None when a person wrote the fix and no run has used it."""


class KnownFix(Shape):
    id: str
    authored: Authored = Authored()
    project: str
    remedy: str
    standing: Standing


class FixOccurrence(Shape):
    """The positions are `source_position`s of the run."""

    ingest_id: str
    failed_at: int
    fixed_by: list[int]
    confirmed_at: int


class Fix(Shape):
    id: str
    project: str
    status: Status
    tool: str
    command: str
    """The one that failed."""
    error: str
    steps: list[str]
    did_not_help: list[str]
    cautions: list[Caution]
    confidence: float
    successes: int
    failures: int
    last_confirmed: datetime | None
    occurrences: list[FixOccurrence]
    is_in_doubt: bool = False
    """It is withheld until another run or a person agrees."""


class FixPage(Page):
    fixes: list[Fix]


class FixFilter(Request):
    project: Name | None = None
    tool: Label | None = None
    ingest_id: Name | None = None
    status: Status | None = None
    limit: PageSize = 100
    cursor: Label | None = None


class WrittenFix(Request):
    """A fix that a person wrote."""

    error: Text = Field(min_length=1)
    steps: list[StepText] = Field(min_length=1, max_length=limits.MAX_STEPS)
    project: Name | None = None
    tool: Label | None = None
    command: Text | None = None
    """The command that fails. It is needed when the error says too little by itself."""
    id: Name | None = None
    """Makes a retry safe."""


class KnownError(Shape):
    project: str
    tool: str
    signature: str
    """What all showings of this error have in common. It may change when a store is learned again."""
    error: str
    runs: int
    passed_on_retry: int
    last_seen: datetime
    fix_id: str | None


class ErrorPage(Page):
    errors: list[KnownError]


class ErrorFilter(Request):
    project: Name | None = None
    solved: bool | None = None
    limit: PageSize = 100
    cursor: Label | None = None
