"""Every refusal and fault of the API is answered with RFC 9457 problem details, but for OTLP's, which has its own."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

from hardwon.http import otlp
from hardwon.model.fields import Shape, describe_problems
from hardwon.model.problems import HardwonError, RateLimitedError, UnauthorizedError, UnavailableError
from hardwon.web.mounting import is_page
from hardwon.web.routing import no_such_page

MEDIA_TYPE = "application/problem+json"
_RETRY_SECONDS = 5


class Problem(Shape):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    codes: {"description": meaning, "content": {MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}}
    for codes, meaning in (("4XX", "Refused; nothing was stored"), ("5XX", "The service or its store failed"))
}


def reply_to(request: Request, error: HardwonError) -> Response:
    headers = {}
    if isinstance(error, UnauthorizedError):
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, RateLimitedError):
        headers["Retry-After"] = str(error.retry_after)
    if isinstance(error, UnavailableError):
        headers["Retry-After"] = str(_RETRY_SECONDS)
    return _problem(request, error.status, str(error), headers)


def answer_with_problems(app: FastAPI) -> None:
    @app.exception_handler(HardwonError)
    async def refused(request: Request, error: HardwonError) -> Response:
        return reply_to(request, error)

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        problems = ({**problem, "loc": problem["loc"][1:]} for problem in error.errors())
        return _problem(request, 422, describe_problems(problems))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if is_page(request.scope["path"]):
            return no_such_page(request, error)
        remedy = "a client's service URL has no path, and /openapi.json lists the routes"
        return _problem(request, error.status_code, f"{error.detail}: {remedy}", error.headers)


def _problem(request: Request, status: int, detail: str, headers: Mapping[str, str] | None = None) -> Response:
    if request.scope["path"] == otlp.PATH:
        return otlp.refusal(request.headers, status, detail, headers)
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return JSONResponse(problem.model_dump(), status, headers, MEDIA_TYPE)
