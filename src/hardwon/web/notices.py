"""Say what a change did, from how the memory stood before and after it."""

from datetime import datetime

from hardwon.model.items import Item
from hardwon.model.submits import Receipt
from hardwon.web.choices import offered_guard
from hardwon.web.wording import kind

_MOVES = {
    ("proposed", "active"): "Approved.",
    ("proposed", "retired"): "Dismissed.",
    ("active", "retired"): "Retired: agents are no longer told of it.",
    ("retired", "active"): "Restored.",
    ("active", "proposed"): "It is a proposal again.",
    ("retired", "proposed"): "It is a proposal again.",
}


def consequences(before: Item, after: Item) -> list[str]:
    was_on, is_on = (one.guard if one.status == "active" else None for one in (before, after))
    was_offered = offered_guard(before)
    is_declined = was_offered and after.status == "active" and was_offered not in (after.guard, after.proposed_guard)
    was_told, is_told = (one.procedure and one.procedure.is_volunteered for one in (before, after))
    facts = {
        _MOVES.get((before.status, after.status), ""): before.status != after.status,
        "Briefs now hold it.": is_told and not was_told and before.status == "active",
        "Agents are now told of it.": before.fix
        and after.fix
        and before.fix.is_in_doubt > after.fix.is_in_doubt
        and after.status == "active",
        "Its guard is on.": is_on and is_on != was_on,
        "Its guard is off.": was_on and not is_on,
        "The guard is declined.": is_declined,
        "It is no longer flagged.": before.needs_review and not after.needs_review,
    }
    return [sentence for sentence, holds in facts.items() if holds]


def is_new(item: Item, since: datetime) -> bool:
    return bool(item.versions) and item.versions[0].timestamp >= since and not (item.fix and item.fix.occurrences)


def of_writing(item: Item, since: datetime) -> Receipt:
    """What is written may be one with a memory that was there."""
    noun = "note" if not (item.fix or item.procedure) else kind(item.entity_type).lower()
    if is_new(item, since):
        return Receipt(notice="Saved." if item.status == "active" else "Proposed. It waits in Review.", id=item.id)
    if item.versions and item.versions[-1].timestamp >= since:
        notice = f"The same {noun} was there, so that one was updated. It is {item.status}."
        return Receipt(notice=notice, id=item.id)
    notice = f"Nothing was stored: the same {noun} is there already, and it is {item.status}."
    return Receipt(notice=notice, tone="warn", id=item.id)
