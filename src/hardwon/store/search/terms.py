"""Split texts and queries into words the same way. The database then stems them."""

import re
from dataclasses import dataclass
from typing import Self

_MAX_WORDS = 48
_MAX_PHRASE = 24

_COLOUR = re.compile(r"\x1b\[[0-9;]{0,32}[A-Za-z]")
# Thai, Lao, Myanmar, Khmer, kana and Han.
_UNSPACED = re.compile(
    "[\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3\u3005\u3041-\u3096\u30a1-\u30fa\u30fc"
    "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af]+"
)
# Accents and the vowel signs of Hebrew, Arabic, Indic and South-East Asian scripts, which `\w` leaves out.
_MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0ecd\u102b-\u103e\u17b4-\u17d3"
# An accent that stands alone is no word: folding would leave nothing of it.
_WORD = re.compile(f"(?![\u0300-\u036f])[\\w{_MARKS}]+")
# FTS5's Unicode tables are old: it would glue a recent emoji to the next word.
_SYMBOL = re.compile(f"[^\\x00-\\x7f\\w{_MARKS}]")

_STOP_LIST = """
    a about after all also am an and any are as at be been before being but by can could did do does doing for from
    had has have having he her hers him his how i if in into is it its me my of on or our s she should so some t
    than that the their them then there these they this those to us was we were what when where which while who whom
    whose why will with would you your
"""
_STOP_WORDS = frozenset(_STOP_LIST.split())


def indexed_text(text: str) -> str:
    """A script without spaces is indexed as overlapping pairs, and its last character so that each begins a word."""
    text = _COLOUR.sub(" ", text)
    if text.isascii():
        return text
    return _UNSPACED.sub(lambda run: f" {_pairs(run[0])} {run[0][-1]} ", _SYMBOL.sub(" ", text))


def indexed_words(text: str) -> list[str]:
    return _WORD.findall(indexed_text(text).replace("_", " "))


@dataclass(frozen=True)
class Terms:
    words: list[str]
    """Each distinct word that tells something, from both ends of a long query."""
    phrase: list[str]
    """All the words of a short query, in their order."""

    @classmethod
    def of(cls, query: str) -> Self:
        every = _words(query)
        words = list(dict.fromkeys(every))
        words = [word for word in words if word not in _STOP_WORDS] or words
        if len(words) > _MAX_WORDS:
            words = words[: _MAX_WORDS // 2] + words[-_MAX_WORDS // 2 :]
        return cls(words, every if 1 < len(every) <= _MAX_PHRASE else [])


def is_prefix(word: str) -> bool:
    """One character of a script without spaces stands for every pair that it begins."""
    return len(word) == 1 and _UNSPACED.match(word) is not None


def _words(query: str) -> list[str]:
    spaced = _UNSPACED.sub(lambda run: f" {_pairs(run[0]) or run[0]} ", _COLOUR.sub(" ", query))
    return [word.lower() if word.isascii() else word for word in _WORD.findall(spaced.replace("_", " "))]


def _pairs(run: str) -> str:
    return " ".join(run[start : start + 2] for start in range(len(run) - 1))
