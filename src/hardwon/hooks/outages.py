"""Keep the last fault of each kind for `mem status`, since a hook must not trouble its agent with it."""

import json
import time
from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from hardwon.hooks.folder import destination_folder, write_whole

Work = Literal["asking", "learning"]
_DETAIL_LENGTH = 500


class OutageError(Exception):
    """The memory gave no answer."""


class Outage(NamedTuple):
    work: Work
    since: float
    detail: str


def begin(work: Work, detail: str) -> None:
    from hardwon.redaction import redact

    since = next((outage.since for outage in current() if outage.work == work), time.time())
    write_whole(destination_folder() / f"{work}.outage", Outage(work, since, redact(detail)[:_DETAIL_LENGTH]))


def end(work: Work) -> None:
    (destination_folder() / f"{work}.outage").unlink(missing_ok=True)


def current() -> list[Outage]:
    found = []
    for work in get_args(Work):
        with suppress(OSError, ValueError, TypeError):
            found.append(Outage(*json.loads((destination_folder() / f"{work}.outage").read_bytes())))
    return found
