"""How times, counts and stored text are put on a page."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]{0,32}[A-Za-z]")
_UNITS = (("d", 86400), ("h", 3600), ("min", 60))
_RECENT_DAYS = 30

NOTICES = {
    "saved": "Saved.",
    "recorded": "Recorded. It now counts towards this memory's record.",
    "active": "It is active: recall will offer it.",
    "retired": "Retired: recall no longer offers it.",
    "accept": "It is active, and its guard is on.",
    "decline": "The guard is declined.",
    "erased": "Erased.",
    "dismissed": "Dismissed.",
    "linked": "Linked.",
    "queued": "Queued to be learned again.",
}
REFUSALS = {
    403: "Not allowed",
    404: "Not found",
    405: "Not found",
    409: "That cannot be done",
    412: "It has changed",
    413: "Too large",
    422: "That cannot be done",
    429: "Too many requests",
}


def ago(moment: datetime) -> str:
    seconds = (datetime.now(UTC) - moment).total_seconds()
    if not -60 < seconds < _RECENT_DAYS * 86400:
        return f"{moment.day} {moment:%b %Y}"
    return next((f"{seconds // size:.0f} {unit} ago" for unit, size in _UNITS if seconds >= size), "just now")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 'es' if noun.endswith('x') else 's'}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def kind(entity_type: str) -> str:
    return entity_type.removeprefix("agent_").replace("_", " ").capitalize()


def labelled(values: Iterable[str]) -> list[tuple[str, str]]:
    """The options of a list box."""
    return [(value, kind(value)) for value in values]


def plain(output: str) -> str:
    """Without a terminal's colours."""
    return _TERMINAL_CODES.sub("", output).strip("\n")


def clipped(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[:length].rstrip()}…"
