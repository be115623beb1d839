"""Call a service's JSON API, at its pace."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import httpx2

from hardwon.model.hosts import is_loopback
from hardwon.model.problems import NotFoundError, RateLimitedError, UnavailableError

_TRIES = 4
_LONGEST_WAIT = 60
"""Asked to wait longer, a sync fails and notes when to come back."""
_LONGEST_BAN = 24 * 3600
_REMEDIES = {401: "check the credential", 403: "the account lacks a permission"}


class ExpiredError(UnavailableError):
    """The token is not, or is no longer, accepted."""


class Api:
    def __init__(self, client: httpx2.Client, url: str, pause: float) -> None:
        self._client = client
        self._url = url
        self._pause = pause
        self._free_at = 0.0

    def use_token(self, token: str) -> None:
        self._client.headers["Authorization"] = f"Bearer {token}"

    def get(self, path: str, **params: str | int) -> Any:
        return self._call("GET", f"{self._url}/{path}", params=params)

    def post(self, path: str, **body: Any) -> Any:
        return self._call("POST", f"{self._url}/{path}", **body)

    def follow(self, link: str) -> Any:
        if urlsplit(link)[:2] != urlsplit(self._url)[:2]:
            raise UnavailableError("the link to the next page leads to another host, which must not get the token")
        return self._call("GET", link)

    def _call(self, method: str, url: str, **request: Any) -> Any:
        asked = f"{method} {urlsplit(url).path}"
        for tries_left in reversed(range(_TRIES)):
            time.sleep(max(0, self._free_at - time.monotonic()))
            try:
                response = self._client.request(method, url, **request)
            except httpx2.TimeoutException:
                raise UnavailableError(f"{asked} timed out: try again, or raise `timeout_seconds`") from None
            except httpx2.HTTPError as error:
                raise UnavailableError(f"{self._url} cannot be reached: {error}") from None
            self._free_at = time.monotonic() + self._pause
            if response.status_code != 429:
                break
            wait = _seconds_to_wait(response, default=2 ** (_TRIES - 1 - tries_left))
            if wait > _LONGEST_WAIT or not tries_left:
                raise RateLimitedError(f"{asked} answered 429: it is rate limited for {wait} s", wait)
            self._free_at += wait
        return _body(response, asked)


@contextmanager
def open_api(url: str, timeout: float, *, pause: float = 0) -> Iterator[Api]:
    """`pause` is the least time between requests. Redirects are not followed."""
    is_local = is_loopback(urlsplit(url).hostname or "")  # plain HTTP must not go through a proxy
    with httpx2.Client(timeout=timeout, trust_env=not is_local) as client:
        yield Api(client, url, pause)


def _seconds_to_wait(response: httpx2.Response, default: int) -> int:
    said = response.headers.get("Retry-After") or response.headers.get("X-RateLimit-Reset") or ""
    seconds = int(said) if said.isdecimal() else default
    if seconds > 10**9:  # a time, not a span
        seconds = max(1, seconds - int(time.time()))
    return min(seconds, _LONGEST_BAN)


def _body(response: httpx2.Response, asked: str) -> Any:
    if not response.is_success:
        code = response.status_code
        problem = {401: ExpiredError, 404: NotFoundError}.get(code, UnavailableError)
        parts = [f"{asked} answered {code}", _REMEDIES.get(code), response.text[:10_000].strip()]
        raise problem(": ".join(filter(None, parts)))
    try:
        return response.json()
    except ValueError:
        raise UnavailableError(f"{asked} answered with something other than JSON: check `url`") from None
