"""Try a call again after a fault that passes."""

import math
from collections.abc import Callable
from typing import TypeVar

import tenacity

from hardwon.model.problems import RateLimitedError, UnavailableError

T = TypeVar("T")

FIRST_WAIT = 1.0


class PassingError(UnavailableError):
    """A dropped connection, or a service that is busy or restarting."""

    def __init__(self, detail: str, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


def patiently(
    call: Callable[[], T],
    *,
    after: type[Exception] | tuple[type[Exception], ...] = (PassingError, RateLimitedError),
    tries: int = 4,
    longest_wait: float = 60,
) -> T:
    """Waits for the error's `retry_after`, or else twice as long each time. Asked to wait too long, it raises."""
    backoff = tenacity.wait_exponential(FIRST_WAIT) + tenacity.wait_random(0, FIRST_WAIT / 2)

    def wait(state: tenacity.RetryCallState) -> float:
        asked = getattr(state.outcome and state.outcome.exception(), "retry_after", None)
        return backoff(state) if asked is None else float(asked)

    def is_enough(state: tenacity.RetryCallState) -> bool:
        return state.attempt_number >= tries or state.upcoming_sleep > longest_wait

    return tenacity.Retrying(retry=tenacity.retry_if_exception_type(after), wait=wait, stop=is_enough, reraise=True)(
        call
    )


def within_rate(call: Callable[[], T]) -> T:
    """For a long import, which waits out its key's rate however long that takes."""
    return patiently(call, after=RateLimitedError, tries=6, longest_wait=math.inf)
