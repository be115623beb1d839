"""The words of a query that are looked up. The database then stems them."""

from dataclasses import dataclass
from typing import Self

from hardwon.words import is_unspaced, vocabulary, whole_words

_MAX_WORDS = 48
_MAX_PHRASE = 24

_STOP_WORDS = vocabulary("""
    a about after all also am an and any are as at be been before being but by can could did do does doing for from
    had has have having he her hers him his how i if in into is it its me my of on or our s she should so some t
    than that the their them then there these they this those to us was we were what when where which while who whom
    whose why will with would you your
""")
"""Unlike in `STOP_WORDS`, `no` and `not` are missing: they tell one error from another."""


@dataclass(frozen=True)
class Terms:
    words: list[str]
    """Each distinct word that tells something, from both ends of a long query."""
    phrase: list[str]
    """All the words of a short query, in their order."""

    @classmethod
    def of(cls, query: str) -> Self:
        every = [word.lower() if word.isascii() else word for word in whole_words(query)]
        words = list(dict.fromkeys(every))
        words = [word for word in words if word not in _STOP_WORDS] or words
        if len(words) > _MAX_WORDS:
            words = words[: _MAX_WORDS // 2] + words[-_MAX_WORDS // 2 :]
        return cls(words, every if 1 < len(every) <= _MAX_PHRASE else [])


def is_prefix(word: str) -> bool:
    """One character of a script without spaces stands for every pair that it begins."""
    return len(word) == 1 and is_unspaced(word)
