"""A session is the key, in a cookie that scripts cannot read. So no replica keeps state, and revoking ends it."""

import hmac
import secrets

from starlette.requests import HTTPConnection
from starlette.responses import Response

_KEY = "hardwon_key"
_NONCE = "hardwon_csrf"
_SESSION_SECONDS = 14 * 24 * 3600


def session_key(request: HTTPConnection) -> str | None:
    return request.cookies.get(_KEY)


def start_session(request: HTTPConnection, response: Response, key: str) -> None:
    _set(request, response, _KEY, key, _SESSION_SECONDS)


def end_session(request: HTTPConnection, response: Response) -> None:
    _set(request, response, _KEY, "", 0)


class FormToken:
    """Shows that a form came from one of these pages. It is tied to the key, so a planted cookie cannot forge it."""

    def __init__(self, request: HTTPConnection) -> None:
        self._request = request
        self._nonce = request.cookies.get(_NONCE) or secrets.token_urlsafe(24)
        self.value = hmac.new((session_key(request) or "").encode(), self._nonce.encode(), "sha256").hexdigest()

    def fits(self, sent: str) -> bool:
        is_foreign = self._request.headers.get("sec-fetch-site", "same-origin") not in ("same-origin", "none")
        return not is_foreign and hmac.compare_digest(sent.encode(), self.value.encode())

    def keep(self, response: Response) -> None:
        if self._request.cookies.get(_NONCE) != self._nonce:
            _set(self._request, response, _NONCE, self._nonce, None)


def _set(request: HTTPConnection, response: Response, name: str, value: str, seconds: int | None) -> None:
    is_secure = "https" in (request.scope["scheme"], request.headers.get("x-forwarded-proto"))
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="lax", secure=is_secure)
