"""A question about an error, and its answer in three tiers."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field

from hardwon.model.entities import Entity
from hardwon.model.explanations import Withheld
from hardwon.model.fields import Label, Name, Request, Shape, Text, if_any
from hardwon.model.fixes import Caution, KnownFix
from hardwon.model.occurrences import Occurrence


class Question(Request):
    error: Text = Field(min_length=1)
    """A whole output, or a few words."""
    tool: Label | None = None
    command: Text | None = None
    project: Name | None = None
    widen: bool = False
    """Add the fixes of the caller's other projects that worked in at least two."""
    limit: int = Field(default=3, ge=1, le=50)
    """Matches for each tier."""
    why: bool = False
    """Add the nearest fixes that were withheld, each with the rule that withheld it."""
    counted: bool = True
    """A running service counts its answer as shown to an agent. A hook says no, and reports what it showed."""


class Candidate(Shape):
    """A fix that may answer a question."""

    fix: KnownFix
    variant: Occurrence | None = None
    """A time that it overcame this very error, if that is not the one that it shows."""
    twins: list[Occurrence] = []
    """Times that it overcame the error with other names. One may suit a question that the shown one does not."""
    closeness: float | None = None
    """The cosine between the two errors, when the model gave one."""
    foreign: bool = False
    """It belongs to another project than the one asked about."""


@dataclass(frozen=True)
class Hit:
    """An entity that a search found, and that has yet to be judged."""

    pk: int
    entity: Entity
    part_of: str | None
    by_words: float
    """Its score by words, as a share of the best."""
    closeness: float | None


class Match(Shape):
    tier: Literal[1, 2, 3]
    id: str
    entity_type: str
    project: str
    score: float
    confidence: float
    error: str
    steps: list[str]
    """The commands to run now. An edit of a file is described in a line that begins with `#`."""
    adapted: bool
    did_not_help: list[str]
    cautions: list[Caution]
    successes: int
    failures: int
    title: str | None = if_any()
    """Of a note, a procedure or a doc, as is the next."""
    content: str | None = if_any()
    path: str | None = if_any()
    """Of a doc, as are the rest. It is relative to its repository or folder."""
    heading: str | None = if_any()
    commit: str | None = if_any()
    source: str | None = if_any()

    @classmethod
    def of_text(cls, tier: int, entity: Entity, fit: float, **others: object) -> Self:
        """Of anything but a fix. It has no error and no record of runs."""
        blank = {"error": "", "steps": [], "adapted": False, "did_not_help": [], "cautions": []}
        scores = {"score": round(fit / (fit + 0.3), 3), "confidence": entity.confidence or 0}
        return cls.model_validate(
            {**dict(entity), **blank, **scores, "successes": 0, "failures": 0, "tier": tier} | others
        )


class Seen(Shape):
    """How many runs met this very error, and in how many it passed on a plain retry."""

    runs: int = 0
    passed_on_retry: int = 0


class Context(Shape):
    """Each tier is ready for a prompt, and empty when nothing is good enough."""

    tier_1: str
    tier_2: str
    tier_3: str
    matches: list[Match]
    seen: Seen
    is_withheld: bool = Field(default=False, exclude_if=lambda is_withheld: not is_withheld)
    """No fix is given, though runs met this very error and it has one: in doubt, proposed or retired."""
    withheld: list[Withheld] | None = if_any()
    """Only when the question asks `why`."""
