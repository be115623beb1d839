"""Names and words, as the learner compares them."""

import hashlib
import re
from functools import lru_cache
from posixpath import basename

from hardwon.words import READ_AT_MOST
from hardwon.words import STOP_WORDS as STOP_WORDS
from hardwon.words import split_words as split_words
from hardwon.words import vocabulary as vocabulary

SHELL_WORD = re.compile(r"""(?:'[^']*'|"(?:[^"\\]|\\.)*"|\\.|\S)+""", re.DOTALL)
_NAME = re.compile(r"[\w@+][\w@+.-]*")
_FILE = re.compile(r"\.[A-Za-z][\w+]{0,9}$|^(?:[A-Z][a-z]+file|\.\w[\w.-]*)$")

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


@lru_cache(maxsize=512)
def _terms(text: str) -> frozenset[str]:
    whole = (name.strip(".-").lower().replace("-", "_") for name in _NAME.findall(text))
    found = {*whole, *split_words(text)}
    return frozenset(term for term in found if len(term) > (3 if term.isdigit() else 2)) - _COMMON


def terms(text: str) -> frozenset[str]:
    """The telling names in a text, whole and in their parts."""
    return _terms(text[:READ_AT_MOST])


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
