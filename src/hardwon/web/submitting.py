"""The one way in which a form or a button changes anything.

It carries the version of what its page showed. In one transaction that is compared with what is stored, the change is
made, and a receipt is kept, which is the page's notice and the answer to the same form sent again.
"""

from collections.abc import Callable

from starlette.responses import RedirectResponse, Response

from hardwon.model.problems import ConflictError, NotFoundError
from hardwon.model.submits import Receipt
from hardwon.redaction import redact
from hardwon.web import differences
from hardwon.web.forms import Form
from hardwon.web.steps import STEP_FIELDS, step_rows
from hardwon.web.visit import Visit, own_url

View = Callable[[Visit], Response]
Change = Callable[[Visit], Receipt]
Subject = Callable[[Visit], Form]
"""All that a page shows of what its form is about, as it is stored now."""

_OWN_FIELDS = {"csrf", "submit", "shown", "base", "page", "stay", "earlier"}
_NOT_SAVED = "it was changed after you opened this form, so nothing was saved. What you typed is kept"


def submit(visit: Visit, change: Change, subject: Subject | None, view: View | None) -> Response:
    """With a `view`, a form that is refused is shown again as it was typed."""
    key = Form(visit.form.pairs(), address=visit.here()).digest()

    def carry_out() -> Response:
        receipt = visit.service.submits.once(visit.caller, key, lambda: _checked(visit, change, subject))
        stays = visit.form["stay"] or not receipt.path
        if stays and (page := own_url(visit.form["page"])):
            return RedirectResponse(f"{page}{'&' if '?' in page else '?'}done={key}", 303)
        return visit.go(receipt.path or "/", receipt.id if receipt.path else None, done=key)

    if view is None:
        return carry_out()
    with visit.form.checked():
        return carry_out()
    return view(visit)


def changed(form: Form, shown: Form) -> set[str]:
    """The fields that a person has edited. The steps are one field."""
    names = {name for name, _ in shown.pairs() if name in form and name not in STEP_FIELDS}
    edited = {name for name in names if form[name] != shown[name]}
    return edited | ({"steps"} if step_rows(form) != step_rows(shown) else set())


def typed(form: Form) -> list[tuple[str, str]]:
    """What a person wrote in a form, by field."""
    return [(name, text) for name, text in form.pairs() if name not in _OWN_FIELDS and text.strip()]


def _checked(visit: Visit, change: Change, subject: Subject | None) -> Receipt:
    form = visit.form
    try:
        now = subject(visit) if subject else None
    except NotFoundError:
        if not form["stay"]:
            raise
        return Receipt(notice="Nothing was done: it has been erased meanwhile.", tone="warn", path="")
    if now and form["shown"] not in ("", now.version):
        if not form["base"]:
            return Receipt(notice=_overtaken(form["shown"], now), tone="warn", path="")
        _merge(visit, Form.unpack(form["base"]), now)
        raise ConflictError(_NOT_SAVED)
    receipt = change(visit)
    if receipt.tone == "good" and any(redact(text) != text for _, text in typed(form)):
        receipt = receipt.model_copy(update={"notice": f"{receipt.notice} What looked like a secret was redacted."})
    return receipt.model_copy(update={"earlier": receipt.earlier or form["earlier"][:64] or None})


def _overtaken(shown: str, now: Form) -> str:
    if shown.partition(":")[0] != now["status"]:
        return f"Nothing was done: someone has handled it meanwhile, and it is now {now['status']}."
    return "Nothing was done: it has changed since it was shown. Read it again."


def _merge(visit: Visit, base: Form, now: Form) -> None:
    """The form takes the other change wherever its own person has made none, and is then up to date."""
    form, mine = visit.form, changed(visit.form, base)
    form.take(now, {name for name, _ in now.pairs() if name in form and name not in STEP_FIELDS} - mine)
    form.take(now, () if "steps" in mine else STEP_FIELDS)
    form["shown"], form["base"] = now.version, now.packed()
    theirs = changed(now, base)
    visit.conflict = differences.Conflict(
        differences.of_forms(base, now), contested=sorted(mine & theirs & changed(form, now))
    )
