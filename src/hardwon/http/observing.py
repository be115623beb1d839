"""Give each request an id, and record how it went: in the metrics, and in one line of the log."""

import logging
import re
import secrets
import time
from http import HTTPMethod, HTTPStatus

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hardwon import logs
from hardwon.http.metrics import Metrics
from hardwon.http.problems import reply_to
from hardwon.model.problems import HardwonError
from hardwon.redaction import redact

logger = logging.getLogger("hardwon.http")

_HEADER = "x-request-id"
_GIVEN_ID = re.compile(r"[\w.:=-]{1,128}", re.ASCII)
_PROBES = ("/healthz", "/readyz", "/metrics")


class Observer:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        given = Headers(scope=scope).get(_HEADER, "")
        id = given if _GIVEN_ID.fullmatch(given) and redact(given) == given else secrets.token_hex(8)
        logs.request_id.set(id)
        started, status = time.perf_counter(), None

        async def watch(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                MutableHeaders(scope=message)[_HEADER] = id
            await send(message)

        try:
            await self._app(scope, receive, watch)
        except Exception:
            logger.exception("The request failed")
            if status is None:
                fault = HardwonError(f"the service failed on this request: its log has the cause, under the id {id}")
                await reply_to(Request(scope), fault)(scope, receive, watch)
        finally:
            self._record(scope, status or HTTPStatus.INTERNAL_SERVER_ERROR.value, time.perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        """By the route's pattern, since a URL can hold an error, and an error a secret."""
        method = scope["method"] if scope["method"] in HTTPMethod.__members__ else "other"
        route = getattr(scope.get("route"), "path_format", "none")
        self._metrics.requests.labels(method, route, status).observe(seconds)
        if route not in _PROBES or status != HTTPStatus.OK:
            fields = {"method": method, "route": route, "status": status, "ms": round(1000 * seconds, 1)}
            logger.info("%s %s %d", method, route, status, extra={"fields": fields})
