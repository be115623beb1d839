"""What a person can decide on a memory."""

from dataclasses import dataclass, field, replace

from hardwon.model.entities import EVIDENCE_TYPES
from hardwon.model.guards import Guard
from hardwon.model.items import Item

_NO_GUARD = Guard()


@dataclass(frozen=True)
class Choice:
    name: str
    label: str
    key: str | None = None
    """In Review. Only `g` turns a guard on."""
    edit: dict[str, object] = field(default_factory=dict)


GUARD_CHOICES = Choice("guard", "Turn the guard on", "g"), Choice("decline", "Decline the guard", "d")


def offered_guard(item: Item) -> Guard | None:
    """A proposed note's own guard is not on yet either."""
    return (
        None if item.status == "retired" else item.proposed_guard or (item.guard if item.status == "proposed" else None)
    )


def on_proposal(item: Item) -> list[Choice]:
    guard, dismiss = offered_guard(item), Choice("dismiss", "Dismiss", "d", {"status": "retired"})
    if item.status != "proposed":
        edits: tuple[dict[str, object], ...] = {"guard": guard}, {"proposed_guard": _NO_GUARD}
        return [replace(one, edit=edit) for one, edit in zip(GUARD_CHOICES, edits, strict=True) if guard]
    if not guard:
        return [Choice("approve", "Approve", "a", {"status": "active"}), dismiss]
    return [
        Choice("approve", "Approve without the guard", "a", {"status": "active", "guard": _NO_GUARD}),
        Choice("guard", "Approve with the guard", "g", {"status": "active", "guard": guard}),
        dismiss,
    ]


def on_flagged(item: Item) -> list[Choice]:
    keep = Choice("keep", "Keep", "a", {"status": "active"})
    return [*([keep] if item.needs_review else []), Choice("retire", "Retire", "d", {"status": "retired"})]


def on_item(item: Item) -> list[Choice]:
    if item.entity_type in EVIDENCE_TYPES:
        return []
    if item.status == "retired":
        return [Choice("restore", "Restore", edit={"status": "active"})]
    if item.status == "proposed":
        return on_proposal(item)
    is_unvouched = (item.procedure and not item.procedure.is_volunteered) or (item.fix and item.fix.is_in_doubt)
    return [
        *on_proposal(item),
        *(
            [Choice("vouch", "Approve for briefs" if item.procedure else "Approve", edit={"status": "active"})]
            if is_unvouched
            else []
        ),
        *([Choice("unguard", "Take the guard off", edit={"guard": _NO_GUARD})] if item.guard else []),
        *on_flagged(item),
    ]
