"""Read a row's fields, whatever a newer version of its agent has put there."""

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any


def text_at(value: object, *keys: str) -> str:
    """Empty if no text is there."""
    return found if isinstance(found := _at(value, keys), str) else ""


def object_at(value: object, *keys: str) -> Mapping[str, Any]:
    return found if isinstance(found := _at(value, keys), Mapping) else {}


def code_at(value: object, *keys: str) -> int | None:
    found = re.fullmatch(r"(-?[0-9]{1,10})(?:\.0)?", str(_at(value, keys)))
    return int(found[1]) if found else None


def object_in(text: str) -> Mapping[str, Any]:
    """Empty unless the text is a JSON object."""
    try:
        return object_at(json.loads(text))
    except (ValueError, RecursionError):
        return {}


def instant(value: object) -> datetime | None:
    """From ISO 8601, seconds or milliseconds. A time that cannot be read is not worth the record that carries it."""
    try:
        if isinstance(value, int | float) and value > 10**9:
            return datetime.fromtimestamp(value / 1000 if value > 10**11 else value, UTC)
        return datetime.fromisoformat(value.strip().upper()) if isinstance(value, str) else None
    except (ValueError, OverflowError, OSError):
        return None


def within(tag: str, text: str) -> str:
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]


def without(tag: str, text: str) -> str:
    first, *others = text.split(f"<{tag}>")
    parts = (part.partition(f"</{tag}>") for part in others)
    return first + "".join(after if closed else f"<{tag}>{inside}" for inside, closed, after in parts)


def _at(value: object, keys: tuple[str, ...]) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value
