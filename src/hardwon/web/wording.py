"""How times, counts and stored text are put on a page."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]{0,32}[A-Za-z]")
_UNITS = (("d", 86400), ("h", 3600), ("min", 60))
_RECENT_DAYS = 30

_PLURALS = {"fix": "fixes", "memory": "memories"}
_LABELS = {"step_action": "Step", "needs_review": "Flagged", "skills_required": "Required skills"}
_CODE = re.compile(r"`([^`\n]+)`")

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
    return f"{number:,} {noun if number == 1 else _PLURALS.get(noun, f'{noun}s')}"


def percent(share: float) -> str:
    """Only all is 100%, and only none is 0%."""
    return f"{share:.0%}" if share in (0, 1) else f"{min(max(share, 0.01), 0.99):.0%}"


def label(field: str) -> str:
    return _LABELS.get(field) or kind(field.removeprefix("step_"))


def with_code(text: str) -> list[str]:
    """Every second part stood between backticks."""
    return _CODE.split(text)


def around(text: str, quote: str, reach: int = 240) -> tuple[str, str, str]:
    """What comes before a quote, the quote, and what follows. If the text was cut there, the quote alone."""
    found = re.search(r"\s+".join(map(re.escape, quote.split())), text, re.IGNORECASE)
    if not found:
        return "", quote, ""
    before = text[: found.start()]
    return before if len(before) <= reach else f"…{before[-reach:]}", found[0], clipped(text[found.end() :], reach)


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


def opening(text: str, lines: int = 6, length: int = 600) -> str:
    return clipped(text, min(length, len("\n".join(text.split("\n")[:lines]))))
