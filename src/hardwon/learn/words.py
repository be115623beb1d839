"""Names and words, as the learner compares them."""

import hashlib
import re
from functools import lru_cache
from posixpath import basename

_WORD = re.compile(r"[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+|[^\W\x00-\x7f]+")
_NAME = re.compile(r"[\w@+][\w@+.-]*")
_FILE = re.compile(r"\.[A-Za-z][\w+]{0,9}$|^(?:[A-Z][a-z]+file|\.\w[\w.-]*)$")
_READ_AT_MOST = 6000


def vocabulary(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOP_WORDS = vocabulary("""
    a an and any are as at be been but by can could did do does for from had has have how i if in into is it its
    may me my no not of on or our please s should so such t than that the their then there these this to too us
    was we were what when where which while who why will with would you your
""")

_ERROR_WORDS = STOP_WORDS | vocabulary("""
    error errors err failed failure fail fatal warning cannot unable found find missing invalid unknown exist exists
""")

# Sharing one of these is no sign that two texts are about the same thing.
_COMMON = _ERROR_WORDS | vocabulary("""
    file files directory line lines name named command run running use used using try value type object module
    true false none null nil self def return import print class function new set get add all one more see only
    table column database user server host port key option argument package version config configuration
    usr bin lib local home dev tmp var opt srv etc src site packages content root com org www http https
    txt json yaml yml toml ini cfg conf csv log sql xml php cpp java lua python python3 eof
""")


def split_words(text: str) -> list[str]:
    """`parseHTTPBody_v2` gives parse, http, body and v2."""
    return [word.lower() for word in _WORD.findall(text[:_READ_AT_MOST])]


@lru_cache(maxsize=512)
def _terms(text: str) -> frozenset[str]:
    whole = (name.strip(".-").lower().replace("-", "_") for name in _NAME.findall(text))
    found = {*whole, *split_words(text)}
    return frozenset(term for term in found if len(term) > (3 if term.isdigit() else 2)) - _COMMON


def terms(text: str) -> frozenset[str]:
    """The telling names in a text, whole and in their parts."""
    return _terms(text[:_READ_AT_MOST])


def is_ordinary(word: str) -> bool:
    return word in _ERROR_WORDS


def mentions(text: str, name: str) -> bool:
    """The name stands in the text as a whole word."""
    return bool(name) and name in text and whole_word(name).search(text) is not None


def whole_word(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])")


def is_file(word: str) -> bool:
    return " " not in word and "://" not in word and _FILE.search(basename(word)[-80:]) is not None


def shorten(text: str, length: int) -> str:
    """The text on one line of at most this length."""
    line = " ".join(text[: length * 8].split())
    return line if len(line) <= length else line[: length - 1] + "…"


def digest(*parts: str) -> str:
    return hashlib.sha256("\x1f".join(parts).encode(errors="replace")).hexdigest()[:32]
