"""Name a procedure after its goal."""

import re

_LENGTH = 56


def name_for(goal: str) -> str:
    words = "-".join(re.findall(r"[^\W_]+", goal[: 4 * _LENGTH].lower()))
    return (words if len(words) <= _LENGTH else words[: _LENGTH + 1].rpartition("-")[0]) or "procedure"
