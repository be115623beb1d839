"""Decide on a memory or a guard, and take a decision back."""

from hardwon.model import operations as op
from hardwon.model.entities import NOTE_KINDS
from hardwon.model.fields import Named
from hardwon.model.guards import Guard
from hardwon.model.items import Item
from hardwon.model.problems import InvalidInputError, NotFoundError
from hardwon.model.submits import Receipt, Undo
from hardwon.service.access import must_curate
from hardwon.web import choices, states
from hardwon.web.forms import Form
from hardwon.web.notices import consequences
from hardwon.web.visit import Visit


def decide(visit: Visit) -> Receipt:
    must_curate(visit.caller)
    before = visit.item()
    for choice in choices.on_item(before):
        if choice.name == visit.form["choice"]:
            return carry_out(visit, before, choice.edit)
    raise InvalidInputError(f"that cannot be done to it while it is {before.status}")


def carry_out(visit: Visit, before: Item, edit: dict[str, object]) -> Receipt:
    replaced = visit.replaced_by(before)
    after = visit.call(op.EDIT_ITEM, id=before.id, **edit)
    retired = replaced.id if replaced and visit.item(replaced.id).status == "retired" else None
    if not (said := consequences(before, after) + ["The note that it replaces is retired."] * bool(retired)):
        return Receipt(notice=f"Nothing changed: it is {after.status}.", tone="warn", id=after.id)
    was = before.model_dump(include={"id", "status", "guard", "proposed_guard", "needs_review"})
    undo = Undo(
        **was, shown=visit.state_of(after).version, restores=retired, restores_as=replaced.status if replaced else None
    )
    # To make a fix or a skill active again is to vouch for it, which nobody may have done before.
    is_exact = before.status != "active" or not (before.fix or before.procedure)
    return Receipt(notice=" ".join(said), id=after.id, undo=undo if is_exact else None)


def guard_state(visit: Visit) -> Form:
    """It is no note until someone has decided on it."""
    proposal = next((one for one in visit.guards_from_fixes if one.id == visit.id), None)
    return states.of_guard(proposal) if proposal else visit.state_of(visit.item())


def decide_guard(visit: Visit) -> Receipt:
    note = visit.call(op.DECIDE_GUARD, id=visit.id, accept=visit.form["choice"] == "guard")
    undo = Undo(id=note.id, shown=visit.state_of(note).version, erases=True)
    return Receipt(notice="The guard is on." if note.guard else "The guard is declined.", id=note.id, undo=undo)


def undo(visit: Visit) -> Receipt:
    """Its receipt offers to undo the decision before."""
    must_curate(visit.caller)
    receipt = visit.service.submits.receipt(visit.caller, visit.id)
    if not (receipt and (step := receipt.undo)):
        raise NotFoundError("that can no longer be undone")
    now = (
        states.of_thread(visit.call(op.GET_THREAD, id=step.id))
        if step.id == step.reopens
        else visit.state_of(visit.item(step.id))
    )
    if now.version != step.shown:
        return Receipt(notice="Nothing was undone: it has changed since.", tone="warn", path="")
    _take_back(visit, step)
    earlier = visit.service.submits.receipt(visit.caller, receipt.earlier or "") or Receipt(notice="")
    return Receipt(
        notice="Undone.",
        path="/review" if step.erases else "",
        row=step.reopens or step.id,
        undo=earlier.undo,
        earlier=earlier.earlier,
    )


def _take_back(visit: Visit, step: Undo) -> None:
    if step.erases:
        visit.call(op.ERASE_ITEM, id=step.id)
    elif step.status:
        guards = {name: getattr(step, name) or Guard() for name in ("guard", "proposed_guard")}
        is_note = visit.item(step.id).entity_type in NOTE_KINDS
        visit.call(op.EDIT_ITEM, id=step.id, status=step.status, **(guards if is_note else {}))
    if step.needs_review:
        visit.service.editor.flag(visit.caller, step.id, step.needs_review)
    if step.restores:
        visit.call(op.EDIT_ITEM, id=step.restores, status=step.restores_as)
    if step.reopens:
        visit.service.threads.reopen(visit.caller, Named(id=step.reopens))
