"""Every refusal and fault of the API is answered with RFC 9457 problem details."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, Response
from starlette.exceptions import HTTPException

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


def reply_to(error: HardwonError) -> JSONResponse:
    headers = {}
    if isinstance(error, UnauthorizedError):
        headers["WWW-Authenticate"] = "Bearer"
    if isinstance(error, RateLimitedError):
        headers["Retry-After"] = str(error.retry_after)
    if isinstance(error, UnavailableError):
        headers["Retry-After"] = str(_RETRY_SECONDS)
    return _problem(error.status, str(error), headers)


def answer_with_problems(app: FastAPI) -> None:
    @app.exception_handler(HardwonError)
    async def refused(_: Request, error: HardwonError) -> JSONResponse:
        return reply_to(error)

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> JSONResponse:
        return _problem(422, describe_problems({**problem, "loc": problem["loc"][1:]} for problem in error.errors()))

    @app.exception_handler(HTTPException)
    async def unrouted(request: Request, error: HTTPException) -> Response:
        if is_page(request.scope["path"]):
            return no_such_page(request, error)
        remedy = "a client's service URL has no path, and /openapi.json lists the routes"
        return _problem(error.status_code, f"{error.detail}: {remedy}", error.headers)


def _problem(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return JSONResponse(problem.model_dump(), status, headers, MEDIA_TYPE)
