"""Write, read, edit and erase single items, and report their outcomes."""

from fastapi import APIRouter

from hardwon.http.openapi import takes
from hardwon.http.parts import Body, Id, TheCaller, TheService
from hardwon.model.fixes import Fix, WrittenFix
from hardwon.model.items import Item, ItemEdit, NewOutcome, OutcomeReceipt
from hardwon.model.json_text import parse_json

router = APIRouter(prefix="/memory", tags=["memory"])


@router.post("/fixes", status_code=201, openapi_extra=takes(WrittenFix))
def write_fix(service: TheService, caller: TheCaller, body: Body) -> Fix:
    """Store a fix that a person wrote. From a contribute-only key it is a proposal."""
    return service.fixes.write(caller, WrittenFix.parse(parse_json(body)))


@router.post("/outcomes", status_code=201, openapi_extra=takes(NewOutcome))
def record_outcome(service: TheService, caller: TheCaller, body: Body) -> OutcomeReceipt:
    """Say whether a memory worked."""
    return service.outcomes.record(caller, NewOutcome.parse(parse_json(body)))


@router.get("/items/{id:path}")
def get_item(service: TheService, caller: TheCaller, id: Id) -> Item:
    """Any entity, with its evidence, versions, outcomes and links."""
    return service.items.get(caller, id)


@router.patch("/items/{id:path}", openapi_extra=takes(ItemEdit))
def edit_item(service: TheService, caller: TheCaller, id: Id, body: Body) -> Item:
    """Edit a memory, or set its status."""
    return service.items.edit(caller, id, ItemEdit.parse(parse_json(body)))


@router.delete("/items/{id:path}", status_code=204)
def erase_item(service: TheService, caller: TheCaller, id: Id) -> None:
    """Erase a memory or a record."""
    service.eraser.erase_item(caller, id)
