"""Notes, decisions and prompt statistics."""

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.entities import NOTE_KINDS
from hardwon.model.overview import Shelf
from hardwon.service.access import must_contribute
from hardwon.web.forms import Form
from hardwon.web.visit import Visit


def notes(visit: Visit) -> Response:
    kinds = [kind for kind in NOTE_KINDS if kind == visit.query["kind"]] or NOTE_KINDS
    wanted = visit.wanted(Shelf, types=kinds, status=visit.query["status"])
    return visit.show("notes", page=visit.overview.shelf(visit.caller, wanted))


def new_note(visit: Visit) -> Response:
    must_contribute(visit.caller)
    form = visit.form if visit.is_post else Form(project=visit.home_project)
    if visit.is_post:
        with form.checked():
            said = form.fields("id", "project", "kind", "title", "content", "context", "category")
            return visit.finish("saved", "/items", visit.call(op.WRITE_NOTE, verified=True, **said).id)
    return visit.show("note_form", form=form, item=None)


def decisions(visit: Visit) -> Response:
    wanted = visit.wanted(Shelf, types=["agent_decision"], status=visit.query["status"])
    return visit.show("decisions", page=visit.overview.shelf(visit.caller, wanted))


def prompts(visit: Visit) -> Response:
    return visit.show("prompts", page=visit.listed(op.LIST_PROMPTS))
