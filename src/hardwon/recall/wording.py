"""The words of a question or a memory, and how much each says. No weight depends on what else is stored."""

import re
import unicodedata
from functools import lru_cache

from hardwon.words import STOP_WORDS, is_unspaced, spaced, stem, vocabulary, whole_words, without_colours

_ORDINARY_WEIGHT = 0.35
_DIGIT = re.compile(r"\d")
_CODE = re.compile(r"[a-z]{1,6}\d{1,5}[a-z]?|[45]\d\d|1[2-4]\d")
"""With digits, only such words name a thing: s3, ts2307, 503, 137. The rest are amounts, times and ids."""

_EMPTY = STOP_WORDS | vocabulary("""
    about after again all also am before being both doing don each either else etc even ever he her here him his
    just let like ll might must need needs now only other re she some still thank thanks them they those very ve
    via want whether within without yet hi hello help ok okay yes sure
""")
_ORDINARY_LIST = """
    error err fail failure fatal warning warn cannot unable found find missing invalid unknown exist exception
    traceback recent call last first next most more less many much least one two three new old same different file
    directory folder line name command run use used using try value type object module true false none null self def
    return import print class function method set get add see show check make create change update remove fix issue
    problem bug work write read open close start stop end take give go come keep put look know think say tell ask
    user server service host port key option argument package version config configuration default example usr bin
    lib local home dev tmp var opt src site content root com org www http https txt json yaml yml py js code data
    project repo repository task step result output input time minute second hour day long number expect follow
    provide require specify contain include allow support available possible current correct right good well way
    thing part case point out up down over under between through because since however instead always never often
    already likely cause mean system app application instance process request response message information detail
    note status state list item level high low large small own such able actual describe exit non zero source
"""


def words_of(text: str) -> list[str]:
    """Those that say something, in their order."""
    words = whole_words(spaced(unicodedata.normalize("NFKC", without_colours(text))))
    return [word for word in map(str.lower, words) if _says_something(word)]


def stems_of(text: str) -> list[str]:
    return list(map(stem, words_of(text)))


def weight(stemmed: str) -> float:
    """A word that any text about software may hold says little."""
    return _ORDINARY_WEIGHT if stemmed in _ORDINARY else 1.0


@lru_cache(maxsize=50_000)
def _says_something(word: str) -> bool:
    if _DIGIT.search(word):
        return _CODE.fullmatch(word) is not None
    return (1 < len(word) < 40 and word not in _EMPTY) or is_unspaced(word)


_ORDINARY = frozenset(map(stem, _ORDINARY_LIST.split()))
