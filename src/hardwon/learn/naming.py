"""Name a procedure after its goal."""

import re
from collections.abc import Iterable

_LENGTH = 56
_WORD = re.compile(r"[^\W_]+")


def name_for(goal: str) -> str:
    words = "-".join(_WORD.findall(goal[: 4 * _LENGTH].lower()))
    if len(words) <= _LENGTH:
        return words or "procedure"
    return words[: _LENGTH + 1].rpartition("-")[0] or words[:_LENGTH]


def is_named_from(name: str, texts: Iterable[str]) -> bool:
    """Each of its words is in the texts, but for the number that tells it from a namesake."""
    said = "\n".join(texts).lower()
    return all(word in said for word in _WORD.findall(re.sub(r"-\d{1,2}$", "", name.lower())))
