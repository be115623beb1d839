"""Notes, guards, decisions and prompt statistics."""

from collections.abc import Sequence
from functools import partial

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.entities import NOTE_KINDS
from hardwon.model.overview import Shelf
from hardwon.model.submits import Receipt
from hardwon.service.access import must_contribute
from hardwon.web.forms import Form
from hardwon.web.notices import of_writing
from hardwon.web.visit import PAGE_SIZE, Visit


def notes(visit: Visit) -> Response:
    return _shelf(visit, "notes", [kind for kind in NOTE_KINDS if kind == visit.query["kind"]] or NOTE_KINDS)


def new_note(visit: Visit) -> Response:
    must_contribute(visit.caller)
    form = visit.form if visit.is_post else Form(project=visit.home_project)
    return visit.show("note_form", form=form, item=None, state=None)


def write_note(visit: Visit) -> Receipt:
    said = visit.form.fields("kind", "title", "content", "context", "category")
    return of_writing(visit.call(op.WRITE_NOTE, verified=True, project=visit.chosen_project(), **said), visit.began)


def guards(visit: Visit) -> Response:
    every = visit.listed(op.LIST_GUARDS, proposed=False).guards
    return visit.show_list("guards", *visit.part(every, limit=PAGE_SIZE), every.__len__)


def decisions(visit: Visit) -> Response:
    return _shelf(visit, "decisions", ["agent_decision"])


def prompts(visit: Visit) -> Response:
    page = visit.listed(op.LIST_PROMPTS)
    return visit.show_list("prompts", page.prompts, page.next_cursor, None)


def _shelf(visit: Visit, template: str, types: Sequence[str]) -> Response:
    wanted = visit.wanted(Shelf, types=types, status=visit.query["status"])
    page = visit.overview.shelf(visit.caller, wanted)
    return visit.show_list(
        template, page.results, page.next_cursor, partial(visit.overview.count, visit.caller, wanted)
    )
