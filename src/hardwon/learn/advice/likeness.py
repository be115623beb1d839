"""How alike two errors are that are neither equal nor one wording with other names."""

import re

from rapidfuzz import fuzz

from hardwon.learn.errors.masks import says_little
from hardwon.learn.errors.symptoms import statement
from hardwon.learn.words import STOP_WORDS, split_words
from hardwon.model.lessons import Symptom

_CLOSE_IN_MEANING = 0.62
_NAME = re.compile(r"""['"`]([^'"`\s]+)['"`]|(?<!\S)(\w+(?:[_./]\w+)+|\d{3,}|[A-Z]+\d+)""")


def likeness(asked: Symptom, learned: Symptom, closeness: float | None) -> float:
    """From 0, for errors that may well need other remedies, to 0.85."""
    if asked.vague or learned.vague:
        return 0.0
    if _shares_its_lines(asked, learned):
        return 0.85
    if asked.command or (asked.tool and learned.tool and asked.tool != learned.tool):
        return 0.0
    # Without a command, the question may be a few words of the error, or someone's account of it.
    words, known = _words(asked.error), _words(f"{learned.tool} {learned.error}")
    if len(words) < 2 or not _names(asked.error) <= known:
        return 0.0
    if words <= known:
        return 0.8
    is_own_words = "\n" not in asked.error and not re.search(r"\w: ", asked.error)
    if is_own_words and closeness and closeness >= _CLOSE_IN_MEANING and len(words & known) >= len(words) / 2:
        return round(0.8 * closeness, 3)
    return 0.0


def _shares_its_lines(asked: Symptom, learned: Symptom) -> bool:
    """The new error holds all of the known one, is an excerpt of it, or differs only in how it signs off."""
    new, old = ([statement(line) for line in symptom.error.split("\n")] for symptom in (asked, learned))
    shared = [line for line in old if line in new]
    is_excerpt = set(shared) == set(new) and not asked.command
    ends_otherwise = len(old) > 2 and shared == old[:-1] and _names(asked.error) == _names(learned.error)
    return (shared == old or is_excerpt or (ends_otherwise and fuzz.ratio(old[-1], new[-1]) > 50)) and not says_little(
        shared
    )


def _names(error: str) -> set[str]:
    return {word for found in _NAME.findall(error) for word in _words("".join(found))}


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in split_words(text) if word not in STOP_WORDS}
