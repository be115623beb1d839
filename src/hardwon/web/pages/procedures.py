"""The grid of procedures, one procedure in full, and its export."""

from functools import partial
from typing import get_args

from starlette.responses import Response

from hardwon.formats.skills.skill_md import standard_name, write_skill_md
from hardwon.model import operations as op
from hardwon.model.entities import EVIDENCE_TYPES, Entity
from hardwon.model.items import Item
from hardwon.model.overview import Shelf
from hardwon.model.problems import InvalidInputError
from hardwon.model.procedures import NewLink, ProcedureType
from hardwon.model.submits import Receipt
from hardwon.web.charts import over_time
from hardwon.web.grounds import Grounds
from hardwon.web.rendering import HEADERS
from hardwon.web.visit import Visit

_CARDS = 24
_ROWS = 10
_CHARTED = 200


def procedures(visit: Visit) -> Response:
    page = visit.listed(op.LIST_PROCEDURES, limit=_CARDS, **visit.query.fields("query", "type", "status"))
    total = partial(
        visit.overview.count, visit.caller, visit.wanted(Shelf, types=["procedure"], status=visit.query["status"])
    )
    is_narrowed = visit.query["query"] or visit.query["type"]
    return visit.show_list(
        "procedures", page.procedures, page.next_cursor, None if is_narrowed else total, types=get_args(ProcedureType)
    )


def procedure(visit: Visit, grounds: Grounds) -> Response:
    item = grounds.item
    latest = visit.call(op.LIST_EXECUTIONS, id=item.id, limit=_CHARTED).executions
    links = visit.call(op.LIST_LINKS, id=item.id, limit=_ROWS, cursor=visit.query["links"])
    return visit.show(
        "procedure",
        item=item,
        grounds=grounds,
        namesakes=_meant(visit, item) if visit.form.problem("memory") else [],
        executions=visit.listed(op.LIST_EXECUTIONS, id=item.id, limit=_ROWS),
        chart=over_time([(one.timestamp.date(), 1, one.success) for one in latest]) if latest else None,
        links=links,
    )


def link(visit: Visit, item: Item) -> Receipt:
    found = _meant(visit, item)
    if len(found) != 1:
        raise InvalidInputError(
            f"memory: {'several memories have' if found else 'no memory of this project has'} such a title"
        )
    [other] = found
    if other.id in item.links:
        return Receipt(notice="Nothing was done: they are linked already.", tone="warn", id=item.id)
    if other.status == "retired":
        raise InvalidInputError("memory: that one is retired, so restore it before you link to it")
    if other.project != item.project or other.entity_type in EVIDENCE_TYPES:
        raise InvalidInputError("memory: name a fix, a note or a procedure of this project")
    visit.call(op.ADD_LINK, id=item.id, memory_id=other.id)
    return Receipt(notice="Linked.", id=item.id)


def unlink(visit: Visit) -> Receipt:
    was_linked = visit.form["memory"] in visit.item().links
    visit.service.procedures.unlink(visit.caller, NewLink(id=visit.id, memory_id=visit.form["memory"]))
    if was_linked:
        return Receipt(notice="The link is removed.", id=visit.id)
    return Receipt(notice="Nothing was done: the link was removed already.", tone="warn", id=visit.id)


def _meant(visit: Visit, item: Item) -> list[Entity]:
    """By its id, its title, or words of that."""
    words = (visit.form["picked"] or visit.form["memory"]).strip()
    found = (
        [one for one in visit.overview.titled(visit.caller, item.project, words) if one.id != item.id] if words else []
    )
    return [one for one in found if one.title.casefold() == words.casefold()] or found


def export(visit: Visit) -> Response:
    headers = HEADERS | {"Content-Disposition": 'attachment; filename="SKILL.md"'}
    found = visit.call(op.GET_PROCEDURE, id=visit.id)
    return Response(write_skill_md(found, found.name, standard_name(found.name)), 200, headers, "text/markdown")
