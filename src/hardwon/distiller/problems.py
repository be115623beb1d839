"""How a call of the model can fail."""

import os
import re

from hardwon.model.problems import UnavailableError
from hardwon.redaction import redact

MOST_ANSWER_BYTES = 256 * 1024
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD")
_SHORTEST_SECRET = 6
_QUOTED_LENGTH = 400


class CallFailedError(UnavailableError):
    """Another prompt may do better."""


class OutOfReachError(UnavailableError):
    """No prompt would get an answer now, and this one cost nothing."""


def too_slow(who: str, seconds: float) -> CallFailedError:
    return CallFailedError(f"{who} gave no answer in {seconds:g} s: raise MEM_DISTILL_TIMEOUT if it needs longer")


def too_long(who: str) -> CallFailedError:
    return CallFailedError(f"{who} gave more than {MOST_ANSWER_BYTES // 1024} KiB, which is no answer")


def quoted(said: str) -> str:
    """The end of what a program or a server said, on one line. Some repeat the key that they were given."""
    for name, value in os.environ.items():
        if _SECRET_NAME.search(name) and len(value.strip()) >= _SHORTEST_SECRET:
            said = said.replace(value.strip(), "[key]")
    return " ".join(redact(said).split())[-_QUOTED_LENGTH:]
