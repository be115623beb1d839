"""Call a service over HTTP, and raise what the embedded store would."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import quote

import httpx2
from pydantic import BaseModel, TypeAdapter, ValidationError

from hardwon.model.entities import TYPES_HEADER
from hardwon.model.evidence import Ingest, IngestNamed, IngestStatus
from hardwon.model.fields import Request
from hardwon.model.operations import Operation, Reply, Sent
from hardwon.model.problems import (
    ConflictError,
    ForbiddenError,
    HardwonError,
    InvalidInputError,
    NotFoundError,
    RateLimitedError,
    StaleError,
    TooLargeError,
    UnauthorizedError,
    UnavailableError,
)
from hardwon.network.proxies import Route
from hardwon.redaction import redact
from hardwon.settings import Settings

T = TypeVar("T")

_TIMEOUT = httpx2.Timeout(330, connect=5)
_REMEDY = "start `mem serve` there, or correct the address, which MEMORY_SERVICE_URL or `mem init` gave"
_PROXY_REMEDY = "check the proxy, or add the service's host to NO_PROXY"
# A gateway's 401 means what the service's would. Its 404 means a wrong address, not a missing memory.
_ANYONES_ERRORS = {error.status: error for error in (UnauthorizedError, ForbiddenError, TooLargeError)}
_OWN_ERRORS = _ANYONES_ERRORS | {
    error.status: error for error in (NotFoundError, ConflictError, StaleError, InvalidInputError, UnavailableError)
}


class _Problem(BaseModel):
    status: int
    detail: str


class Remote:
    def __init__(self, url: str, settings: Settings) -> None:
        self.location = redact(url)
        headers = {"apikey": settings.api_key and settings.api_key.get_secret_value(), "x-tenant-id": settings.tenant}
        if not all(value.strip().isprintable() for value in headers.values() if value):
            raise InvalidInputError("the key and the tenant must each be one line of printable characters")
        if not _is_web_address(url.strip()):
            raise InvalidInputError(f"{self.location!r} is no service's URL: write one such as http://localhost:8080")
        sent = {name.encode(): value.strip().encode() for name, value in headers.items() if value}
        self._route = Route.to(url.strip())
        self._way = self.location + self._route.through
        self._http = httpx2.Client(
            transport=self._route.transport(),
            base_url=url.strip(),
            headers=sent | {TYPES_HEADER.encode(): b"work"},
            timeout=_TIMEOUT,
        )

    def call(self, operation: Operation[Sent, Reply], sent: Sent) -> Reply:
        fields = _sent(sent)
        path = operation.path.format(**{name: _segment(fields.pop(name)) for name in operation.path_fields})
        parts = {"params" if operation.method in ("GET", "DELETE") else "json": fields}
        return self._ask(operation.reply, operation.method, path, **parts)

    def submit(self, batch: Sequence[Ingest]) -> list[IngestStatus]:
        return self._ask(list[IngestStatus], "POST", "/memory/ingest", json=[_sent(ingest) for ingest in batch])

    def ingest_status(self, ingest: IngestNamed, wait: float) -> IngestStatus:
        path = f"/memory/ingest/{_segment(ingest.ingest_id)}"
        return self._ask(IngestStatus, "GET", path, params={"project": ingest.project, "wait": wait})

    def start_learning(self) -> None:
        """A service is always learning."""

    def close(self) -> None:
        self._http.close()

    def _ask(self, shape: type[T], method: str, path: str, **parts: Any) -> T:
        reply = self._call(method, path, **parts)
        try:
            return TypeAdapter(shape).validate_json(
                "null" if reply.status_code == HTTPStatus.NO_CONTENT else reply.content
            )
        except ValidationError:  # a login page answers 200 too
            raise UnavailableError(f"{self._way} does not answer as Hardwon does: check the address") from None

    def _call(self, method: str, path: str, **parts: Any) -> httpx2.Response:
        try:
            reply = self._http.request(method, path, **parts)
        except httpx2.RequestError as error:
            cause, remedy = redact(str(error)) or type(error).__name__, _PROXY_REMEDY if self._route.proxy else _REMEDY
            raise UnavailableError(f"no answer from {self._way} ({cause}): {remedy}") from None
        if not reply.is_success:
            raise self._error_in(reply)
        return reply

    def _error_in(self, reply: httpx2.Response) -> HardwonError:
        try:
            detail = _Problem.model_validate_json(reply.content).detail
            kind = _OWN_ERRORS.get(reply.status_code, HardwonError)
        except ValidationError:
            detail = f"{self._way} answered {reply.status_code} {reply.reason_phrase}"
            detail += f": {_PROXY_REMEDY}" if self._route.proxy else ""
            kind = _ANYONES_ERRORS.get(reply.status_code, UnavailableError)
        if kind is UnauthorizedError and "apikey" not in self._http.headers:
            detail = f"{self.location} needs a key: set MEMORY_API_KEY to one from `mem keys create`"
        if reply.status_code == RateLimitedError.status:
            seconds = reply.headers.get("retry-after", "")
            return RateLimitedError(detail, int(seconds) if seconds.isdecimal() else 1)
        return kind(detail)


def _is_web_address(url: str) -> bool:
    try:
        parsed = httpx2.URL(url)
    except httpx2.InvalidURL:
        return False
    return parsed.scheme in ("http", "https") and bool(parsed.host) and (parsed.port or 0) < 2**16


def _sent(request: Request) -> dict[str, Any]:
    return request.model_dump(mode="json", exclude_unset=True)


def _segment(id: str) -> str:
    """Dots are quoted too, or an id of `..` would lead to another route."""
    return quote(id, safe="").replace(".", "%2E")
