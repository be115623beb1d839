"""What waits for a person: proposals, chat threads that may teach something, and memories whose evidence changed."""

from starlette.responses import Response

from hardwon.model import operations as op
from hardwon.model.chat import Draft
from hardwon.model.problems import InvalidInputError
from hardwon.web.forms import Form
from hardwon.web.steps import commands_in
from hardwon.web.visit import Visit

_MESSAGES = 50
_NEEDS = {"fix": ("error", "command"), "procedure": ("title", "content")}


def review(visit: Visit) -> Response:
    counts = dict(visit.waiting)
    tab = visit.query["show"] or next((name for name, count in counts.items() if count), "proposed")
    match tab:
        case "proposed":
            return visit.show("review", tab=tab, page=visit.listed(op.LIST_PROPOSALS))
        case "candidates":
            return visit.show("review", tab=tab, page=visit.listed(op.LIST_CANDIDATES))
        case "flagged":
            return visit.show("review", tab=tab, page=visit.listed(op.QUERY, needs_review=True))
    raise InvalidInputError(f"show: give one of {', '.join(counts)}")


def thread(visit: Visit) -> Response:
    found = visit.call(op.GET_THREAD, id=visit.id)
    form = visit.form if visit.is_post and visit.form["kind"] else _form_of(found.draft)
    if visit.is_post:
        with form.checked():
            edits = _edits(form) if visit.form["kind"] else {}
            if not form.problems:
                return visit.finish("saved", "/items", visit.call(op.PROMOTE, id=found.id, **edits).id)
    messages, more = visit.part(found.messages, limit=_MESSAGES)
    return visit.show("thread", form=form, thread=found, messages=messages, next_cursor=more)


def dismiss(visit: Visit) -> Response:
    visit.call(op.DISMISS, id=visit.id)
    return visit.finish("dismissed", "/review")


def _form_of(draft: Draft | None) -> Form:
    if draft is None:
        return Form(kind="learning", title="", content="", error="")
    note = "pattern" if draft.kind == "how_to" else "learning"
    kind = ("fix" if draft.error else "procedure") if draft.steps else note
    said = draft.model_dump(include={"title", "content", "error", "command"})
    return Form((("step_action", step) for step in draft.steps), kind=kind, **said)


def _edits(form: Form) -> dict[str, object]:
    """A field that is left out would be taken from the draft, so an emptied one is refused."""
    said = form.fields(*_NEEDS.get(form["kind"], ("title", "content")))
    for name, text in said.items():
        if not text and name != "command":
            form.refuse(name, "fill this in")
    if form["kind"] == "fix" and not commands_in(form):
        form.refuse("steps", "give at least one")
    return {"kind": form["kind"], "steps": commands_in(form), **said}
