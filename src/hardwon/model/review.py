"""What waits for a person's decision."""

import hashlib

from hardwon.model.entities import Entity
from hardwon.model.fields import Page
from hardwon.model.items import Item
from hardwon.model.procedures import procedure_content

_DECIDED_ON = {"status", "title", "content", "context", "category", "guard", "proposed_guard", "supersedes"}


class Proposal(Item):
    fingerprint: str
    """As `if_unchanged` of an edit, it makes sure that the decision is on what was read."""
    replaces: Entity | None = None
    """The note that approval retires."""


class ProposalPage(Page):
    proposals: list[Proposal]
    total: int
    """How many wait, on all pages."""


def fingerprint(item: Item) -> str:
    """It changes with all that approval would put into effect, and not when a lesson is merely said again."""
    parts = [item.model_dump_json(include=_DECIDED_ON), *(item.fix.steps if item.fix else ())]
    parts += [procedure_content(item.procedure)] if item.procedure else []
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:32]
