"""What can go wrong with a call. The same classes are raised embedded and over HTTP."""

import sys
from typing import ClassVar


class HardwonError(Exception):
    """The message names the cause and the remedy."""

    status: ClassVar[int] = 500


class UnauthorizedError(HardwonError):
    status = 401


class ForbiddenError(HardwonError):
    status = 403


class NotFoundError(HardwonError):
    status = 404


class ConflictError(HardwonError):
    status = 409


class StaleError(ConflictError):
    """What was edited has changed meanwhile."""

    status = 412


class TooLargeError(HardwonError):
    status = 413


class InvalidInputError(HardwonError, ValueError):
    status = 422


class RateLimitedError(HardwonError):
    status = 429

    def __init__(self, detail: str, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.retry_after = retry_after


class UnavailableError(HardwonError):
    """The service or its store cannot be used now."""

    status = 503


def missing_extra(needer: str, extra: str) -> UnavailableError:
    """It names this very Python, whose pip finds the installed Hardwon and looks for no other."""
    return UnavailableError(f"{needer} needs an extra: {sys.executable} -m pip install 'hardwon[{extra}]'")
