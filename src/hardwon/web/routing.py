"""What every page has in common: its form is read and checked, and a refusal is a page too."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode, urlsplit

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from hardwon.model.problems import ForbiddenError, HardwonError, InvalidInputError, RateLimitedError, UnauthorizedError
from hardwon.service import Service
from hardwon.web.forms import Form, read_form
from hardwon.web.problems import in_plain_words, of_field
from hardwon.web.rendering import render
from hardwon.web.sessions import end_session, session_key
from hardwon.web.submitting import Change, Subject, View, submit, typed
from hardwon.web.visit import Visit, chosen_tenant, own_url
from hardwon.web.wording import REFUSALS, label

SIGN_IN = "/sign-in"


@dataclass(frozen=True)
class Page:
    path: str
    view: View | None = None
    change: Change | None = None
    subject: Subject | None = None
    """A change is made only while this is as its page showed it."""
    methods: tuple[str, ...] = ()
    """Only for a view that is posted a form, and stores nothing."""

    def __post_init__(self) -> None:
        implied = ("GET",) * bool(self.view) + ("POST",) * bool(self.change)
        object.__setattr__(self, "methods", self.methods or implied)

    def endpoint(self, service: Service) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        async def endpoint(request: Request) -> Response:
            form = Form()
            try:
                form = await read_form(request) if request.method == "POST" else form
                return await run_in_threadpool(self._answer, Visit(request, service, form))
            except ValidationError as error:
                causes = (f"{label(str(one['loc'][0]))}: {of_field(one)}" for one in error.errors() if one["loc"])
                return refusal(request, InvalidInputError("; ".join(causes) or "the form cannot be read"), form)
            except HardwonError as error:
                return refusal(request, error, form)

        return endpoint

    def _answer(self, visit: Visit) -> Response:
        if visit.is_post and not visit.token.fits(visit.form["csrf"]):
            if not (self.view and self.change and "base" in visit.form and _is_own(visit.request)):
                raise ForbiddenError("this form is from another site or an earlier session: load its page again")
            visit.form.refuse("", "you have signed in again since you opened this form. Send it once more", 403)
        elif visit.is_post and self.change:
            return submit(visit, self.change, self.subject, self.view)
        assert self.view, "a page has a view or a change"
        return self.view(visit)


def refusal(request: Request, error: HardwonError, form: Form | None = None) -> Response:
    if isinstance(error, UnauthorizedError):
        asked = _page_asked_for(request)
        response: Response = RedirectResponse(SIGN_IN + (f"?{urlencode({'next': asked})}" if asked != "/" else ""), 303)
        if session_key(request):  # another site's form comes without the cookie, and must not sign anyone out
            end_session(request, response)
        return response
    response = _refused(
        request, error.status, str(error), typed(form) if form and "base" in form and _is_own(request) else []
    )
    if isinstance(error, RateLimitedError):
        response.headers["Retry-After"] = str(error.retry_after)
    return response


def no_such_page(request: Request, error: HTTPException) -> Response:
    response = _refused(request, error.status_code, "there is no page at this address", [])
    response.headers.update(error.headers or {})
    return response


def _is_own(request: Request) -> bool:
    """Browsers say so only over HTTPS and to localhost, but name the origin of any form."""
    origin = request.headers.get("origin", "").partition("://")[2]
    return request.headers.get("sec-fetch-site") == "same-origin" or origin == request.headers.get("host")


def _page_asked_for(request: Request) -> str:
    """For a form, the page that it was on, where its draft waits."""
    if request.method == "GET":
        return b"?".join(filter(None, [request.scope["raw_path"], request.scope["query_string"]])).decode("latin-1")
    with suppress(ValueError):
        return own_url(urlsplit(request.headers.get("referer", ""))._replace(scheme="", netloc="").geturl()) or "/"
    return "/"


def _refused(request: Request, status: int, detail: str, written: list[tuple[str, str]]) -> Response:
    tenant = chosen_tenant(request)
    home = f"/?{urlencode({'tenant': tenant})}" if tenant else "/"
    title = REFUSALS.get(status, "Something went wrong")
    return render(
        request, "refused", status, {"title": title, "detail": in_plain_words(detail), "home": home, "typed": written}
    )
