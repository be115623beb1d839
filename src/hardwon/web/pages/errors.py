"""The errors that runs met, and their fixes."""

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.fixes import ErrorFilter
from hardwon.model.overview import ErrorNamed
from hardwon.service.access import must_contribute
from hardwon.web.forms import Form
from hardwon.web.steps import commands_in
from hardwon.web.visit import Visit


def errors(visit: Visit) -> Response:
    wanted = visit.wanted(ErrorFilter, solved=visit.query["solved"])
    return visit.show("errors", page=visit.service.fixes.errors(visit.caller, wanted))


def error(visit: Visit) -> Response:
    page = visit.transcripts.error(visit.caller, _named(visit, visit.id))
    found, more = visit.part(page.fixes, "fixes")
    return visit.show("error", page=page, fixes=found, more_fixes=more)


def fixes(visit: Visit) -> Response:
    page = visit.listed(op.LIST_FIXES, status=visit.query["status"] or "active", tool=visit.query["tool"].strip())
    return visit.show("fixes", page=page)


def new_fix(visit: Visit) -> Response:
    must_contribute(visit.caller)
    if not visit.is_post:
        return visit.show("fix_form", form=_start(visit), item=None)
    with visit.form.checked():
        said = visit.form.fields("id", "project", "error", "command", "tool")
        fix = visit.call(op.WRITE_FIX, steps=commands_in(visit.form), **said)
        return visit.finish("saved", "/items", fix.id)
    return visit.show("fix_form", item=None)


def _start(visit: Visit) -> Form:
    """With the known error, or the question, that it is to be a fix for."""
    if not visit.query["signature"]:
        return Form(visit.query.fields("error", "command", "tool").items(), project=visit.home_project)
    named = _named(visit, visit.query["signature"])
    return Form(visit.transcripts.failure(visit.caller, named), project=named.project, tool=named.tool)


def _named(visit: Visit, signature: str) -> ErrorNamed:
    return visit.wanted(ErrorNamed, project=visit.query["of"], tool=visit.query["tool"], signature=signature)
