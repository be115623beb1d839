"""Edit, approve, retire or erase a memory."""

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.entities import NOTE_KINDS
from hardwon.model.guards import Guard
from hardwon.model.items import Item
from hardwon.model.notes import NoteText
from hardwon.model.problems import InvalidInputError, StaleError
from hardwon.service.access import must_curate
from hardwon.web.differences import Line, between
from hardwon.web.forms import Form
from hardwon.web.pages import procedure_form
from hardwon.web.steps import commands_in
from hardwon.web.visit import Visit

_LISTS = {"fix": "/fixes", "procedure": "/procedures", "agent_decision": "/decisions"} | dict.fromkeys(
    NOTE_KINDS, "/notes"
)


def edit(visit: Visit) -> Response:
    must_curate(visit.caller)
    item, form, theirs = visit.item(), visit.form, None
    template, unchanged = _form_for(item)
    if not visit.is_post:
        form = unchanged
        form["version"] = len(item.versions)
    else:
        with form.checked():
            try:
                _save(visit, item)
                return visit.finish("saved", "/items", item.id)
            except StaleError:
                theirs = _conflict(form, visit.item())
    return visit.show(template, form=form, item=item, theirs=theirs, types=procedure_form.TYPES)


def set_status(visit: Visit) -> Response:
    form = visit.form
    verdicts: dict[str, dict[str, Guard | None]] = {
        "accept": {"guard": visit.item().proposed_guard},
        "decline": {"proposed_guard": Guard()},
    }
    guards = verdicts.get(form["guard"], {})
    item = visit.call(op.EDIT_ITEM, id=visit.id, status=form["status"], if_unchanged=form["shown"], **guards)
    return visit.finish(form["guard"] if guards else item.status, "/items", item.id)


def erase(visit: Visit) -> Response:
    must_curate(visit.caller)
    item = visit.item()
    if not visit.is_post:
        return visit.show("erase", item=item)
    visit.call(op.ERASE_ITEM, id=item.id)
    return visit.finish("erased", _LISTS.get(item.entity_type, "/search"))


def _form_for(item: Item) -> tuple[str, Form]:
    if item.procedure:
        return "procedure_form", procedure_form.form_of(item.procedure)
    if item.fix:
        return "fix_form", Form(("step_action", step) for step in item.fix.steps)
    if item.entity_type in NOTE_KINDS:
        return "note_form", Form((name, getattr(item, name)) for name in NoteText.model_fields)
    raise InvalidInputError("only fixes, procedures and notes can be edited")


def _save(visit: Visit, item: Item) -> None:
    form = visit.form
    if form["version"] != str(len(item.versions)):
        raise StaleError
    if item.procedure:
        procedure_form.revise(visit, item)
    elif item.fix:
        visit.call(op.EDIT_ITEM, id=item.id, steps=commands_in(form))
    else:
        # To the API a blank title means "leave it", but here someone has emptied the field.
        said = {name: text or " " for name, text in form.fields("title", "content").items()}
        visit.call(op.EDIT_ITEM, id=item.id, **said, **form.fields("context", "category"))
    if form["approve"]:
        visit.call(op.EDIT_ITEM, id=item.id, status="active")


def _conflict(form: Form, now: Item) -> list[Line]:
    """What the other person changed. Once that has been shown, saving again replaces it."""
    seen = next((one for one in now.versions if str(one.version) == form["version"]), now.versions[0])
    form["version"] = len(now.versions)
    form.refuse("", "someone else saved a change while you were editing. Yours is kept below, unsaved", 409)
    return between(seen, now.versions[-1])
