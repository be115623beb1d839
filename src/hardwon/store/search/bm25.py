"""BM25, with each word's rarity taken from what the caller may see.

Taken from the whole store, one project's favourite word would count for nothing in all the others.
"""

import math

_SATURATION = 1.2
_LENGTH_SHARE = 0.75


def odds(total: int, holders: int) -> float:
    return (max(total - holders, 0) + 0.5) / (holders + 0.5)


def rarity(total: int, holders: int) -> float:
    return math.log1p(odds(total, holders))


def weight(occurrences: float, relative_length: float) -> float:
    """With the constants of FTS5, so that both databases rank alike."""
    damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * relative_length)
    return occurrences * (_SATURATION + 1) / (occurrences + damping)
