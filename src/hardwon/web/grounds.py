"""What a person needs to see of a memory in order to decide on it."""

from collections.abc import Sequence
from dataclasses import dataclass

from hardwon.model.fixes import Caution
from hardwon.model.guards import PastStops
from hardwon.model.items import Item, PartsOf
from hardwon.model.transcripts import Said
from hardwon.web import states
from hardwon.web.choices import offered_guard
from hardwon.web.forms import Form
from hardwon.web.visit import Visit


@dataclass(frozen=True)
class Grounds:
    item: Item
    state: Form
    replaces: Item | None
    said: list[Said]
    past: PastStops | None
    """Of the guard that is offered, or else of the one that it has."""
    cautions: Sequence[Caution]


def grounds_of(visit: Visit, items: Sequence[Item], turns: int) -> list[Grounds]:
    guards = {one.id: (one.project, guard.terms) for one in items if (guard := offered_guard(one) or one.guard)}
    past = visit.service.guard_previews.past_stops(visit.caller, guards.values()) if guards else {}
    found = []
    for item in items:
        replaces = visit.replaced_by(item)
        said = visit.transcripts.said(visit.caller, PartsOf(id=item.id, limit=turns)) if item.times_said else []
        stops = past.get(guards[item.id]) if item.id in guards else None
        found.append(Grounds(item, states.of_item(item, replaces), replaces, said, stops, _cautions(visit, item)))
    return found


def _cautions(visit: Visit, item: Item) -> Sequence[Caution]:
    if item.fix:
        return item.fix.cautions
    steps = [step.action for step in item.procedure.steps] if item.procedure else []
    steps += [guard.instead for guard in (item.guard, item.proposed_guard) if guard and guard.instead]
    return visit.service.review.cautions(steps) if steps else []
