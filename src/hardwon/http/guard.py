"""Decide who is calling before a request's body is read. It stands before every route, present and future."""

from urllib.parse import parse_qsl, urlencode, urlsplit

from anyio import CapacityLimiter, to_thread
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from hardwon.http.problems import reply_to
from hardwon.model.access import Caller
from hardwon.model.hosts import is_loopback
from hardwon.model.problems import ForbiddenError, HardwonError
from hardwon.service.upkeep.keys import Keys, keyless_caller
from hardwon.web import mounting as pages
from hardwon.web.routing import refusal
from hardwon.web.sessions import session_key

OPEN_PATH = "/healthz"
_AT_ONCE = 40
"""Threads of its own: the shared ones may all be waiting to write."""


class Guard:
    def __init__(self, app: ASGIApp, keys: Keys, behind_gateway: bool) -> None:
        self._app = app
        self._keys = keys
        self._behind_gateway = behind_gateway
        self._threads = CapacityLimiter(_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["path"] != OPEN_PATH:
            request, is_page = Request(scope), pages.is_page(scope["path"])
            try:
                request.state.caller = await to_thread.run_sync(self._caller, request, is_page, limiter=self._threads)
            except HardwonError as error:
                await (refusal(request, error) if is_page else reply_to(request, error))(scope, receive, send)
                return
            if scope["path"].startswith(("/memory/", "/api/")) and scope["raw_path"].endswith(b"/"):
                scope["path"] = scope["path"].removesuffix("/")
            scope["query_string"] = _without_blanks(scope["query_string"])
        await self._app(scope, receive, send)

    def _caller(self, request: Request, is_page: bool) -> Caller | None:
        """None on the way to signing in. Only pages take the session's cookie, since only they check for forgery."""
        headers = request.headers
        tenant = headers.get("x-tenant-id", "").encode("latin-1").decode(errors="replace") or None
        if self._keys.are_required():
            if pages.is_open(request.scope["path"]):
                return None
            return self._keys.authenticate(_key_in(headers) or (session_key(request) if is_page else None), tenant)
        host = headers.get("host", "")
        if not self._behind_gateway and not is_loopback(_name_in(host)):
            raise ForbiddenError("Host: without keys, this service answers as localhost only. See `mem keys create`")
        if "origin" in headers and headers["origin"].partition("://")[2].lower() != host.lower():
            raise ForbiddenError("Origin: without keys, this service does not answer other sites' pages")
        # Behind a gateway the tenant is the gateway's to choose.
        request.state.picks_tenant = is_page and not tenant and not self._behind_gateway
        return keyless_caller(request.query_params.get("tenant") if request.state.picks_tenant else tenant)


def _key_in(headers: Headers) -> str | None:
    scheme, _, token = headers.get("authorization", "").partition(" ")
    return headers.get("apikey") or (token.strip() if scheme.lower() == "bearer" else None)


def _name_in(host: str) -> str:
    try:
        return urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _without_blanks(query: bytes) -> bytes:
    """`?tool=&error=x` names no tool."""
    return urlencode(parse_qsl(query.decode(errors="replace"))).encode()
