"""What a person can decide on a proposal, and how each decision is made and taken back."""

from dataclasses import dataclass
from datetime import UTC, datetime
from textwrap import shorten
from typing import Self

from hardwon.cli.views import repeats_title
from hardwon.client import Memory
from hardwon.model.entities import NOTE_KINDS, Entity, Status
from hardwon.model.guards import Guard, GuardProposal
from hardwon.model.items import Item
from hardwon.model.problems import NotFoundError, StaleError
from hardwon.model.review import Proposal, fingerprint
from hardwon.redaction import redact

_TITLE_LENGTH = 80
_NO_GUARD = Guard()


class GuardFromFixes(Proposal):
    """It is no note until a person decides on it."""

    conversations: int

    @classmethod
    def of(cls, found: GuardProposal) -> Self:
        own = found.model_dump(include={"id", "project", "title", "content", "conversations"})
        blank = {"evidence": [], "versions": [], "outcomes": [], "links": [], "fingerprint": ""}
        note = {"entity_type": "correction", "status": "proposed", "timestamp": datetime.now(UTC)}
        return cls.model_validate({**own, **blank, **note, "proposed_guard": found.guard})


@dataclass(frozen=True)
class Choice:
    label: str
    result: str
    status: Status | None = None
    guard: Guard | None = None
    proposed_guard: Guard | None = None
    content: str | None = None


@dataclass(frozen=True)
class Decision:
    before: Proposal
    after: Item


def choices(proposal: Proposal) -> dict[str, Choice]:
    """By key. Only `g` turns a guard on."""
    guard = proposal.offered_guard
    if proposal.status == "active" or isinstance(proposal, GuardFromFixes):
        return {
            "g": Choice("turn the guard on", "The guard is on.", guard=guard),
            "d": Choice("decline the guard", "Declined the guard.", proposed_guard=_NO_GUARD),
        }
    dismiss = Choice("dismiss", "Dismissed.", "retired")
    if not guard:
        return {"a": Choice("approve", "Approved.", "active"), "d": dismiss}
    return {
        "a": Choice("approve without the guard", "Approved, with no guard.", "active", _NO_GUARD),
        "g": Choice("approve with the guard", "Approved, and the guard is on.", "active", guard),
        "d": dismiss,
    }


def approval_alone(proposal: Proposal) -> Choice:
    """Its guard goes on waiting."""
    return Choice("approve", "Approved", "active", proposal.guard and _NO_GUARD, proposal.offered_guard)


def can_be_reworded(proposal: Proposal) -> bool:
    is_note = proposal.entity_type in NOTE_KINDS and not isinstance(proposal, GuardFromFixes)
    return is_note and "\n" not in proposal.content.strip()


def decide(memory: Memory, shown: Proposal, choice: Choice) -> Decision:
    """Raises `StaleError` unless the proposal, and the note that it replaces, are as they were shown."""
    if isinstance(shown, GuardFromFixes):
        return Decision(shown, memory.decide_guard(shown.id, accept=bool(choice.guard)))
    if choice.status == "active" and _gist(_replaced(memory, shown)) != _gist(shown.replaces):
        raise StaleError(f"the note that {shown.id} replaces has changed since it was shown")
    after = memory.edit(
        shown.id,
        status=choice.status,
        guard=choice.guard,
        proposed_guard=choice.proposed_guard,
        title=choice.content and _title(shown, choice.content),
        content=choice.content,
        if_unchanged=shown.fingerprint,
    )
    return Decision(shown, after)


def undo(memory: Memory, decision: Decision) -> None:
    before, after = decision.before, decision.after
    if isinstance(before, GuardFromFixes):
        if fingerprint(memory.get(after.id)) != fingerprint(after):
            raise StaleError(f"{after.id} has changed since")
        memory.forget(after.id)
        return
    is_note = before.entity_type in NOTE_KINDS
    memory.edit(
        before.id,
        status=before.status,
        title=before.title if is_note and not before.is_lesson else None,
        content=before.content if is_note else None,
        guard=(before.guard or _NO_GUARD) if is_note else None,
        proposed_guard=(before.proposed_guard or _NO_GUARD) if is_note else None,
        if_unchanged=fingerprint(after),
    )
    if before.replaces and after.status == "active":
        memory.edit(before.replaces.id, status=before.replaces.status)


def as_it_is_now(memory: Memory, listed: Proposal) -> Proposal | None:
    """None if it waits no longer."""
    try:
        item = memory.get(listed.id)
    except NotFoundError:
        return listed if isinstance(listed, GuardFromFixes) else None
    if item.status != "proposed" and not (item.status == "active" and item.proposed_guard):
        return None
    return listed.model_copy(
        update={**dict(item), "fingerprint": fingerprint(item), "replaces": _replaced(memory, item)}
    )


def _title(note: Proposal, content: str) -> str | None:
    """One that was only the beginning of the old words must not outlive them. A lesson's follows by itself."""
    is_outdated = repeats_title(note) and not note.is_lesson
    return shorten(redact(content), _TITLE_LENGTH, placeholder="…") if is_outdated else None


def _replaced(memory: Memory, item: Item) -> Entity | None:
    old = memory.get(item.supersedes) if item.supersedes and item.status == "proposed" else None
    return old if old and old.status != "retired" else None


def _gist(note: Entity | None) -> object:
    return note and (note.title, note.content, note.guard)
