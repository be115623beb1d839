"""The grid of procedures, one procedure in full, and its export."""

from typing import get_args

from starlette.responses import Response

from hardwon.formats.skills.skill_md import standard_name, write_skill_md
from hardwon.model import operations as op
from hardwon.model.items import Item
from hardwon.model.procedures import ProcedureType
from hardwon.web.charts import over_time
from hardwon.web.rendering import HEADERS
from hardwon.web.visit import Visit

_CARDS = 24
_ROWS = 10
_CHARTED = 200


def procedures(visit: Visit) -> Response:
    page = visit.listed(op.LIST_PROCEDURES, limit=_CARDS, **visit.query.fields("query", "type", "status"))
    return visit.show("procedures", page=page, types=get_args(ProcedureType))


def procedure(visit: Visit, item: Item) -> Response:
    latest = visit.call(op.LIST_EXECUTIONS, id=item.id, limit=_CHARTED).executions
    links = visit.call(op.LIST_LINKS, id=item.id, limit=_ROWS, cursor=visit.query["links"])
    return visit.show(
        "procedure",
        item=item,
        executions=visit.listed(op.LIST_EXECUTIONS, id=item.id, limit=_ROWS),
        chart=over_time([(one.timestamp.date(), 1, one.success) for one in latest]) if latest else None,
        links=links,
    )


def export(visit: Visit) -> Response:
    headers = HEADERS | {"Content-Disposition": 'attachment; filename="SKILL.md"'}
    found = visit.call(op.GET_PROCEDURE, id=visit.id)
    return Response(write_skill_md(found, found.name, standard_name(found.name)), 200, headers, "text/markdown")
