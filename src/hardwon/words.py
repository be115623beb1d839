"""The one tokeniser: the words of a text, the parts of a name, and stems.

Stores hold what `indexed_text`, `indexed_words` and `spaced` gave. To change those, rebuild the index in a migration.
"""

import re
import threading
from collections.abc import Set
from functools import lru_cache

from Stemmer import Stemmer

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
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_COMPOUND = re.compile(r"[A-Za-z]+")
_PART = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+|[^\W\x00-\x7f]+")
READ_AT_MOST = 6000
"""Characters of a text whose names are split."""

_STEMMER = Stemmer("english", 0)
_STEMMING = threading.Lock()  # a stemmer keeps its word while it works


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOP_WORDS = vocabulary("""
    a an and any are as at be been but by can could did do does for from had has have how i if in into is it its
    may me my no not of on or our please s should so such t than that the their then there these this to too us
    was we were what when where which while who why will with would you your
""")


def whole_words(text: str) -> list[str]:
    """In their order and their letter case. A script without spaces gives overlapping pairs."""
    apart = _UNSPACED.sub(lambda run: f" {_pairs(run[0]) or run[0]} ", without_colours(text))
    return _WORD.findall(apart.replace("_", " "))


def split_words(text: str) -> list[str]:
    """The smallest parts of names: `parseHTTPBody_v2` gives parse, http, body and v2."""
    return [word.lower() for word in _PART.findall(text[:READ_AT_MOST])]


def spaced(text: str) -> str:
    """For prose: `KubePodNotReady` gives `Kube Pod Not Ready`, while `URLs` and `IPv6` stay whole."""
    return _JOINT.sub(" ", text)


def compounds_apart(text: str) -> list[str]:
    return [apart for word in dict.fromkeys(_COMPOUND.findall(text)) if (apart := spaced(word)) != word]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Snowball's, of a word in lower case: `migrations`, `migrating` and `migrate` have the same."""
    with _STEMMING:
        stemmed = str(_STEMMER.stemWord(word))
    # Snowball keeps these two apart, but an error says `failed` where its runbook says `failure`.
    return "fail" if stemmed == "failur" else stemmed


def overlap(one: Set[str], other: Set[str]) -> float:
    """Dice's coefficient: 1 for equal sets, and 0 for those that share nothing."""
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 0.0


def indexed_text(text: str) -> str:
    """A script without spaces is indexed as overlapping pairs, and its last character so that each begins a word."""
    text = without_colours(text)
    if text.isascii():
        return text
    return _UNSPACED.sub(lambda run: f" {_pairs(run[0])} {run[0][-1]} ", _SYMBOL.sub(" ", text))


def indexed_words(text: str) -> list[str]:
    return _WORD.findall(indexed_text(text).replace("_", " "))


def is_unspaced(word: str) -> bool:
    return _UNSPACED.match(word) is not None


def without_colours(text: str) -> str:
    return _COLOUR.sub(" ", text)


def _pairs(run: str) -> str:
    return " ".join(run[start : start + 2] for start in range(len(run) - 1))
