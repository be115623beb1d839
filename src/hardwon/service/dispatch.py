"""Which use case does each operation."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hardwon.model import operations as op
from hardwon.model.access import Caller
from hardwon.model.operations import AnyOperation, Operation, Reply, Sent

if TYPE_CHECKING:
    from hardwon.service import Service

UseCase = Callable[[Caller, Any], Any]


def use_cases(service: "Service") -> dict[AnyOperation, UseCase]:
    """Each one's docstring describes its route."""
    table: dict[AnyOperation, UseCase] = {}

    def bind(operation: Operation[Sent, Reply], use_case: Callable[[Caller, Sent], Reply]) -> None:
        table[operation] = use_case

    bind(op.RETRY_INGEST, service.ingests.retry)
    bind(op.ERASE_INGEST, service.eraser.erase_ingest)
    bind(op.NEXT_POSITION, service.ingests.next_position)
    bind(op.CONTEXT, service.answers.answer)
    bind(op.QUERY, service.search.query)
    bind(op.LIST_FIXES, service.fixes.list)
    bind(op.LIST_ERRORS, service.fixes.errors)
    bind(op.WRITE_FIX, service.fixes.write)
    bind(op.RECORD_OUTCOME, service.outcomes.record)
    bind(op.GET_ITEM, service.items.get)
    bind(op.EDIT_ITEM, service.items.edit)
    bind(op.ERASE_ITEM, service.eraser.erase_item)
    bind(op.STATUS, service.health.status)
    bind(op.ERASE_PROJECT, service.eraser.erase_project)
    return table
