"""Erase an item or a run, once a person has seen what goes with it."""

from collections.abc import Sequence

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.entities import EVIDENCE_TYPES
from hardwon.model.fields import Named
from hardwon.model.items import Item, Loss
from hardwon.model.submits import Receipt
from hardwon.service.access import must_curate
from hardwon.web.forms import Form
from hardwon.web.navigation import list_of
from hardwon.web.pages.runs import named_run
from hardwon.web.visit import Visit
from hardwon.web.wording import counted


def confirm_item(visit: Visit) -> Response:
    item, losses, state = _of_item(visit)
    return visit.show("erase", item=item, losses=losses, state=state)


def item_state(visit: Visit) -> Form:
    return _of_item(visit)[2]


def erase_item(visit: Visit) -> Receipt:
    item, losses, _ = _of_item(visit)
    visit.call(op.ERASE_ITEM, id=item.id)
    return _erased(losses, list_of(item.entity_type))


def confirm_run(visit: Visit) -> Response:
    run, losses = visit.transcripts.read(visit.caller, named_run(visit)).run, _run_losses(visit)
    return visit.show("erase_run", run=run, losses=losses, state=_with(Form(), losses))


def run_state(visit: Visit) -> Form:
    return _with(Form(), _run_losses(visit))


def erase_run(visit: Visit) -> Receipt:
    losses = _run_losses(visit)
    visit.service.eraser.erase_run(visit.caller, named_run(visit))
    return _erased(losses, "/runs")


def _of_item(visit: Visit) -> tuple[Item, list[Loss], Form]:
    must_curate(visit.caller)
    item = visit.item()
    losses = visit.service.eraser.losses(visit.caller, Named(id=item.id)) if item.entity_type in EVIDENCE_TYPES else []
    return item, losses, _with(visit.state_of(item), losses)


def _run_losses(visit: Visit) -> list[Loss]:
    return visit.service.eraser.losses(visit.caller, named_run(visit))


def _with(state: Form, losses: Sequence[Loss]) -> Form:
    return Form([*state.pairs(), *((one.memory.id, (one.is_curated, one.memory.content)) for one in losses)])


def _erased(losses: Sequence[Loss], path: str) -> Receipt:
    return Receipt(notice=f"Erased, with {counted(len(losses), 'memory')}." if losses else "Erased.", path=path)
