"""Edit a fix, a procedure or a note."""

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.entities import NOTE_KINDS
from hardwon.model.guards import Guard
from hardwon.model.items import Item
from hardwon.model.problems import InvalidInputError
from hardwon.model.submits import Receipt
from hardwon.service.access import must_curate
from hardwon.web.choices import offered_guard
from hardwon.web.pages import deciding, procedure_form
from hardwon.web.steps import commands_in
from hardwon.web.submitting import changed
from hardwon.web.visit import Visit


def edit(visit: Visit) -> Response:
    must_curate(visit.caller)
    item = visit.item()
    state = visit.state_of(item)
    form = visit.form if visit.is_post else state
    return visit.show(_template_for(item), form=form, item=item, state=state, types=procedure_form.TYPES)


def save(visit: Visit) -> Receipt:
    """An edit that began in Review goes back there."""
    receipt = _saved(visit)
    return (
        receipt.model_copy(update={"path": "/review", "id": None, "row": receipt.id})
        if visit.query["review"]
        else receipt
    )


def _saved(visit: Visit) -> Receipt:
    must_curate(visit.caller)
    before = visit.item()
    shown = visit.state_of(before)
    _template_for(before)
    if edited := changed(visit.form, shown):
        _send(visit, before, edited)
    after = visit.item()
    is_saved = bool(changed(visit.state_of(after), shown) - {"needs_review"})
    if visit.form["approve"] and after.status == "proposed":
        guard = offered_guard(after)  # it goes on waiting
        waits: dict[str, object] = {"guard": Guard(), "proposed_guard": guard} if guard else {}
        approval = deciding.carry_out(visit, after, {"status": "active", **waits})
        return approval.model_copy(update={"notice": "Saved. " * is_saved + approval.notice})
    if not is_saved:
        return Receipt(notice="Nothing was changed.", tone="warn", id=after.id)
    return Receipt(notice="Saved." if after.status == "active" else f"Saved. It is {after.status}.", id=after.id)


def _template_for(item: Item) -> str:
    if item.procedure or item.fix:
        return f"{item.entity_type}_form"
    if item.entity_type in NOTE_KINDS:
        return "note_form"
    raise InvalidInputError("only fixes, procedures and notes can be edited")


def _send(visit: Visit, item: Item, edited: set[str]) -> None:
    if item.procedure:
        procedure_form.revise(visit, item.procedure, edited)
    elif item.fix:
        visit.call(op.EDIT_ITEM, id=item.id, steps=commands_in(visit.form))
    elif said := visit.form.fields(*edited & {"title", "content", "context", "category"}):
        # To the API a blank title means "leave it", but here someone has emptied the field.
        emptied = {name: " " for name in ("title", "content") if said.get(name) == ""}
        visit.call(op.EDIT_ITEM, id=item.id, **said | emptied)
