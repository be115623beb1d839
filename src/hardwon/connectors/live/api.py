"""Call a service's JSON API, at its pace."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import httpx2

from hardwon.model.problems import ForbiddenError, HardwonError, NotFoundError, RateLimitedError, UnavailableError
from hardwon.network.proxies import Route
from hardwon.network.retrying import PassingError, patiently

_LONGEST_BAN = 24 * 3600
_PASSING = (408, 429, 500, 502, 503, 504)
_REMEDIES = {401: "check the credential", 403: "the account lacks a permission"}


class ExpiredError(UnavailableError):
    """The token is not, or is no longer, accepted."""


class Api:
    def __init__(self, client: httpx2.Client, url: str, pause: float, through: str) -> None:
        self._client = client
        self._url = url
        self._pause = pause
        self._through = through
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
        """No call changes anything, so each may be made again."""
        return patiently(lambda: self._call_once(method, url, **request))

    def _call_once(self, method: str, url: str, **request: Any) -> Any:
        asked = f"{method} {urlsplit(url).path}{self._through}"
        time.sleep(max(0, self._free_at - time.monotonic()))
        try:
            response = self._client.request(method, url, **request)
        except httpx2.TimeoutException:
            raise PassingError(f"{asked} timed out: try again, or raise `timeout_seconds`") from None
        except httpx2.HTTPError as error:
            raise PassingError(f"{self._url} cannot be reached{self._through}: {error}") from None
        finally:
            self._free_at = time.monotonic() + self._pause
        if not response.is_success:
            raise _refusal(response, asked)
        try:
            return response.json()
        except (ValueError, RecursionError):
            raise UnavailableError(f"{asked} answered with something other than JSON: check `url`") from None


@contextmanager
def open_api(url: str, timeout: float, *, pause: float = 0) -> Iterator[Api]:
    """`pause` is the least time between requests. Redirects are not followed."""
    route = Route.to(url)
    with httpx2.Client(timeout=timeout, transport=route.transport()) as client:
        yield Api(client, url, pause, route.through)


def _refusal(response: httpx2.Response, asked: str) -> HardwonError:
    code = response.status_code
    if code in _PASSING and (wait := _seconds_to_wait(response)) is not None:
        return RateLimitedError(f"{asked} answered {code}: it is rate limited for {wait} s", wait)
    detail = ": ".join(filter(None, [f"{asked} answered {code}", _REMEDIES.get(code), response.text[:10_000].strip()]))
    if code in _PASSING:
        return PassingError(detail)
    return {401: ExpiredError, 403: ForbiddenError, 404: NotFoundError}.get(code, UnavailableError)(detail)


def _seconds_to_wait(response: httpx2.Response) -> int | None:
    reset = response.headers.get("X-RateLimit-Reset") if response.status_code == 429 else None  # any answer may have it
    if not (said := response.headers.get("Retry-After") or reset or "").isdecimal():
        return None
    seconds = int(said[:20])
    if seconds > 10**9:  # a time, not a span
        seconds = max(1, seconds - int(time.time()))
    return min(seconds, _LONGEST_BAN)
