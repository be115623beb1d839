"""What waits for a person's decision."""

import hashlib
from datetime import datetime

from hardwon.model.entities import Entity
from hardwon.model.fields import Page
from hardwon.model.guards import Guard
from hardwon.model.items import Item
from hardwon.model.lessons import LessonReceipt
from hardwon.model.procedures import procedure_content

_DECIDED_ON = {"status", "title", "content", "context", "category", "guard", "proposed_guard", "supersedes"}


class Proposal(Item):
    fingerprint: str
    """As `if_unchanged` of an edit, it makes sure that the decision is on what was read."""
    replaces: Entity | None = None
    """The note that approval retires."""
    first_said: datetime | None = None
    """Of a lesson, as is the next."""
    last_said: datetime | None = None

    @property
    def is_lesson(self) -> bool:
        return self.entity_type == "correction" and bool(self.is_learned)

    @property
    def offered_guard(self) -> Guard | None:
        """A proposed note's own guard is not on yet either."""
        return self.proposed_guard or (self.guard if self.status == "proposed" else None)


class ProposalPage(Page):
    proposals: list[Proposal]
    total: int
    """How many wait, on all pages."""
    lessons: int
    """How many of those are lessons."""


def fingerprint(item: Item) -> str:
    """It changes with all that approval would put into effect, and not when a lesson is merely said again."""
    parts = [item.model_dump_json(include=_DECIDED_ON), *(item.fix.steps if item.fix else ())]
    parts += [procedure_content(item.procedure)] if item.procedure else []
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]


def guard_in_words(guard: Guard) -> str:
    instead = f", and says to run `{guard.instead}`" if guard.instead else ""
    sentences = [
        guard.never and f"Stops `{guard.never}`{instead}.",
        guard.before and f"Stops `{guard.before}` until `{guard.require}` has passed since the last edit.",
        guard.editing and f"Shows this when a file that matches `{guard.editing}` is edited.",
    ]
    return " ".join(filter(None, sentences))


def receipt_in_words(receipt: LessonReceipt) -> str:
    """For the agent, which has nothing more to do either way."""
    if receipt.state == "waiting":
        return "Noted. It is proposed to the person once their words are found in this conversation's log."
    return f"Recorded as {receipt.id}. The person decides on it; there is nothing more to do."
