"""The errors that runs met, and their fixes."""

from functools import partial

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.fixes import ErrorFilter
from hardwon.model.overview import ErrorNamed, Shelf
from hardwon.model.submits import Receipt
from hardwon.service.access import must_contribute
from hardwon.web.forms import Form
from hardwon.web.notices import of_writing
from hardwon.web.steps import commands_in
from hardwon.web.visit import Visit

_QUESTION = "error", "command", "tool"


def errors(visit: Visit) -> Response:
    wanted = visit.wanted(ErrorFilter, solved=visit.query["solved"])
    page, total = (
        visit.service.fixes.errors(visit.caller, wanted),
        partial(visit.overview.count_errors, visit.caller, wanted),
    )
    return visit.show_list("errors", page.errors, page.next_cursor, total)


def error(visit: Visit) -> Response:
    page = visit.transcripts.error(visit.caller, _named(visit, visit.id))
    found, more = visit.part(page.fixes, "fixes")
    return visit.show("error", page=page, fixes=found, more_fixes=more)


def fixes(visit: Visit) -> Response:
    status, tool = visit.query["status"] or "active", visit.query["tool"].strip()
    page = visit.listed(op.LIST_FIXES, status=status, tool=tool)
    total = partial(visit.overview.count, visit.caller, visit.wanted(Shelf, types=["fix"], status=status))
    return visit.show_list("fixes", page.fixes, page.next_cursor, None if tool else total)


def new_fix(visit: Visit) -> Response:
    must_contribute(visit.caller)
    return visit.show("fix_form", form=visit.form if visit.is_post else _start(visit), item=None, state=None)


def fix_for_question(visit: Visit) -> Response:
    """The question is posted, since it can be too long for an address."""
    must_contribute(visit.caller)
    form = Form(visit.form.fields(*_QUESTION).items(), project=visit.home_project)
    return visit.show("fix_form", form=form, item=None, state=None, address=visit.url("/fixes/new"))


def write_fix(visit: Visit) -> Receipt:
    said = visit.form.fields(*_QUESTION)
    if said["command"] and not said["error"]:
        said["error"] = " "  # it fails without a word
    fix = visit.call(op.WRITE_FIX, project=visit.chosen_project(), steps=commands_in(visit.form), **said)
    return of_writing(visit.item(fix.id), visit.began)


def _start(visit: Visit) -> Form:
    """With the known error that it is to be a fix for."""
    if not visit.query["signature"]:
        return Form(visit.query.fields(*_QUESTION).items(), project=visit.home_project)
    named = _named(visit, visit.query["signature"])
    return Form(visit.transcripts.failure(visit.caller, named), project=named.project, tool=named.tool)


def _named(visit: Visit, signature: str) -> ErrorNamed:
    return visit.wanted(ErrorNamed, project=visit.query["of"], tool=visit.query["tool"], signature=signature)
