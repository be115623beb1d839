"""Ask an OpenAI-compatible endpoint."""

import time
from urllib.parse import urlsplit

import httpx2
import tenacity
from pydantic import BaseModel, Field, ValidationError

from hardwon.distiller.choice import Choice
from hardwon.distiller.problems import MOST_ANSWER_BYTES, CallFailedError, OutOfReachError, quoted, too_long, too_slow
from hardwon.model.hosts import is_loopback

_ROUTE = "/chat/completions"
_CONNECT_SECONDS = 10
_EVERY_INTERFACE = ("0.0.0.0", "::")
"""A server prints these as its address, and they lead to this machine too."""
_TRIES = 5
_LONGEST_WAIT = 120
_BACKOFF = tenacity.wait_exponential(multiplier=2) + tenacity.wait_random(0, 1)
_MOST_REPLY_BYTES = 8 * MOST_ANSWER_BYTES
"""A reply also holds the model's reasoning, and escapes."""
_BUSY = (429, 503, 529)
_REMEDIES = {
    401: "check MEM_DISTILL_API_KEY",
    402: "check the account's credit",
    403: "check MEM_DISTILL_API_KEY",
    404: "check the address and the model's name",
    405: "check the address",
}


class _Message(BaseModel):
    content: str | None = None


class _Completion(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Reply(BaseModel):
    choices: list[_Completion] = Field(min_length=1)


class _BusyError(OutOfReachError):
    def __init__(self, detail: str, retry_after: str) -> None:
        super().__init__(detail)
        self.seconds = float(retry_after) if retry_after.isdecimal() else None


def ask_endpoint(choice: Choice, prompt: str) -> str:
    """A busy server is tried again. Redirects are not followed: the user named this address alone."""
    retrying = tenacity.Retrying(
        retry=tenacity.retry_if_exception_type(_BusyError),
        wait=_pause,
        stop=tenacity.stop_after_attempt(_TRIES) | tenacity.stop_before_delay(min(choice.timeout, _LONGEST_WAIT)),
        reraise=True,
    )
    try:
        first = _Reply.model_validate_json(retrying(_post, choice, prompt)).choices[0]
    except ValidationError:
        raise CallFailedError(f"{choice.recipient} does not answer as OpenAI's API does: check the address") from None
    if first.finish_reason == "length":
        raise CallFailedError(f"{choice.recipient} ran out of room for its answer: lower MEM_DISTILL_BATCH_SIZE")
    return first.message.content or ""


def _pause(state: tenacity.RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    return error.seconds if isinstance(error, _BusyError) and error.seconds is not None else _BACKOFF(state)


def _post(choice: Choice, prompt: str) -> bytes:
    who, parts, deadline = choice.recipient, urlsplit(choice.endpoint or ""), time.monotonic() + choice.timeout
    url = parts._replace(
        path=(parts.path.rstrip("/").removesuffix(_ROUTE) if parts.path.strip("/") else "/v1") + _ROUTE
    )
    request = {"model": choice.model, "messages": [{"role": "user", "content": prompt}]}
    body = bytearray()
    try:
        with httpx2.stream(
            "POST",
            url.geturl(),
            json=request | ({"response_format": {"type": "json_object"}} if choice.name == "ollama" else {}),
            headers={"authorization": f"Bearer {choice.api_key.get_secret_value()}"} if choice.api_key else {},
            timeout=httpx2.Timeout(choice.timeout, connect=_CONNECT_SECONDS),
            trust_env=not (is_loopback(parts.hostname or "") or parts.hostname in _EVERY_INTERFACE),
        ) as reply:
            for chunk in reply.iter_bytes():
                body += chunk
                if len(body) > _MOST_REPLY_BYTES:
                    raise too_long(who)
                if time.monotonic() > deadline:
                    raise too_slow(who, choice.timeout)
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError, httpx2.InvalidURL) as error:
        raise OutOfReachError(f"{who} cannot be reached: {quoted(str(error))}") from None
    except httpx2.TimeoutException:
        raise too_slow(who, choice.timeout) from None
    except httpx2.HTTPError as error:
        raise CallFailedError(f"{who} broke off: {quoted(str(error))}") from None
    if not reply.is_success:
        raise _refusal(who, reply, quoted(body.decode(errors="replace")))
    return bytes(body)


def _refusal(who: str, reply: httpx2.Response, said: str) -> Exception:
    remedy = _REMEDIES[405] if reply.is_redirect else _REMEDIES.get(reply.status_code)
    detail = f"{who} answered {reply.status_code}" + (f" ({remedy})" if remedy else "") + (said and f": {said}")
    if reply.status_code in _BUSY:
        return _BusyError(detail, reply.headers.get("retry-after", ""))
    return OutOfReachError(detail) if remedy else CallFailedError(detail)
