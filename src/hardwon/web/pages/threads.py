"""A chat thread, and what to remember of it."""

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.chat import Promotion
from hardwon.model.fields import Named
from hardwon.model.fixes import Caution
from hardwon.model.problems import InvalidInputError
from hardwon.model.submits import Receipt, Undo
from hardwon.web import states
from hardwon.web.forms import Form
from hardwon.web.notices import is_new, of_writing
from hardwon.web.steps import commands_in
from hardwon.web.visit import Visit

_MESSAGES = 50


def thread(visit: Visit) -> Response:
    found = visit.call(op.GET_THREAD, id=visit.id)
    drafted = states.of_thread(found)
    form = visit.form if "kind" in visit.form else Form(drafted.pairs())
    form.problems, form.status = visit.form.problems, visit.form.status
    messages, more = visit.part(found.messages, limit=_MESSAGES)
    shown = {
        "kept": visit.service.threads.memories(visit.caller, Named(id=found.id)),
        "cautions": cautions_in(visit, form),
    }
    return visit.show("thread", form=form, state=drafted, thread=found, messages=messages, next_cursor=more, **shown)


def state(visit: Visit) -> Form:
    return states.of_thread(visit.call(op.GET_THREAD, id=visit.id))


def cautions_in(visit: Visit, form: Form) -> list[Caution]:
    return visit.service.review.cautions(commands_in(form), form["error"], form["command"])


def promote(visit: Visit) -> Receipt:
    """A button in Review sends no fields, and approves the draft that its row showed."""
    found = visit.call(op.GET_THREAD, id=visit.id)
    form = visit.form if "kind" in visit.form else states.of_thread(found)
    said = form.fields(*(("error", "command") if form["kind"] == "fix" else ("title", "content")))
    steps = commands_in(form) if form["kind"] in ("fix", "procedure") else None
    for name in (name for name, text in said.items() if not text and name != "command"):
        raise InvalidInputError(f"{name}: fill this in")
    if steps == []:
        raise InvalidInputError("steps: give at least one")
    promotion = Promotion.model_validate({"id": found.id, "kind": form["kind"], "steps": steps, **said})
    item = visit.service.threads.promote(visit.caller, promotion, with_draft=False)
    may_undo = is_new(item, visit.began) and found.state == "open" and visit.may_curate
    undo = Undo(id=item.id, shown=visit.state_of(item).version, erases=True, reopens=found.id)
    return of_writing(item, visit.began).model_copy(update={"undo": undo if may_undo else None})


def dismiss(visit: Visit) -> Receipt:
    dismissed = visit.call(op.DISMISS, id=visit.id)
    undo = Undo(id=dismissed.id, shown=state(visit).version, reopens=dismissed.id)
    return Receipt(notice="Dismissed.", path="/review", undo=undo)


def reopen(visit: Visit) -> Receipt:
    visit.service.threads.reopen(visit.caller, Named(id=visit.id))
    return Receipt(notice="It is open again.", path="/threads", id=visit.id)
