"""What every page has in common: its form is read and checked, and a refusal is a page too."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from pydantic import ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from hardwon.model.fields import describe_problems
from hardwon.model.problems import HardwonError, InvalidInputError, RateLimitedError, UnauthorizedError
from hardwon.service import Service
from hardwon.web.forms import Form, read_form
from hardwon.web.rendering import render
from hardwon.web.sessions import end_session, session_key
from hardwon.web.visit import Visit, chosen_tenant
from hardwon.web.wording import REFUSALS

SIGN_IN = "/sign-in"

View = Callable[[Visit], Response]


@dataclass(frozen=True)
class Page:
    path: str
    view: View
    methods: tuple[str, ...] = ("GET",)

    def endpoint(self, service: Service) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        async def endpoint(request: Request) -> Response:
            try:
                visit = Visit(request, service, await read_form(request) if request.method == "POST" else Form())
                if visit.is_post:
                    visit.token.check(visit.form["csrf"])
                return await run_in_threadpool(self.view, visit)
            except ValidationError as error:
                return refusal(request, InvalidInputError(describe_problems(error.errors(include_input=False))))
            except HardwonError as error:
                return refusal(request, error)

        return endpoint


FORM = "GET", "POST"
ACTION = ("POST",)


def refusal(request: Request, error: HardwonError) -> Response:
    if isinstance(error, UnauthorizedError):
        asked = b"?".join(filter(None, [request.scope["raw_path"], request.scope["query_string"]]))
        returns = request.method == "GET" and asked != b"/"
        response: Response = RedirectResponse(SIGN_IN + (f"?{urlencode({'next': asked})}" if returns else ""), 303)
        if session_key(request):  # another site's form comes without the cookie, and must not sign anyone out
            end_session(request, response)
        return response
    response = _refused(request, error.status, str(error))
    if isinstance(error, RateLimitedError):
        response.headers["Retry-After"] = str(error.retry_after)
    return response


def no_such_page(request: Request, error: HTTPException) -> Response:
    response = _refused(request, error.status_code, "there is no page at this address")
    response.headers.update(error.headers or {})
    return response


def _refused(request: Request, status: int, detail: str) -> Response:
    tenant = chosen_tenant(request)
    home = f"/?{urlencode({'tenant': tenant})}" if tenant else "/"
    title = REFUSALS.get(status, "Something went wrong")
    return render(request, "refused", status, {"title": title, "detail": detail.removesuffix("."), "home": home})
