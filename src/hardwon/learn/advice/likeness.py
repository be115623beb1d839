"""How alike two errors are that are neither equal nor one wording with other names."""

import re

from hardwon.learn.errors.masks import says_little
from hardwon.learn.errors.symptoms import statement
from hardwon.learn.words import STOP_WORDS, split_words
from hardwon.model.lessons import Symptom

_CLOSE_IN_MEANING = 0.62
_NAME = re.compile(r"""['"`]([^'"`\s]+)['"`]|(?<!\S)(\w+(?:[_./]\w+)+|\d{3,}|[A-Z]+\d+)""")


def likeness(asked: Symptom, learned: Symptom, closeness: float | None) -> float:
    """From 0, for errors that may well need other remedies, to 0.85."""
    asked_lines, learned_lines = ({statement(line) for line in one.error.split("\n")} for one in (asked, learned))
    shared = asked_lines & learned_lines
    is_excerpt = shared == asked_lines and not asked.command
    if (is_excerpt or shared == learned_lines) and not says_little(list(shared)):
        return 0.85
    if asked.command or (asked.tool and learned.tool and asked.tool != learned.tool):
        return 0.0
    # Without a command, the question may be a few words of the error, or someone's account of it.
    words, known = _words(asked.error), _words(f"{learned.tool} {learned.error}")
    names = {word for found in _NAME.findall(asked.error) for word in _words("".join(found))}
    if len(words) < 2 or not names <= known:
        return 0.0
    if words <= known:
        return 0.8
    is_own_words = len(asked_lines) == 1 and not re.search(r"\w: ", asked.error)
    is_close = closeness is not None and closeness >= _CLOSE_IN_MEANING
    return (
        round(0.8 * (closeness or 0), 3) if is_own_words and is_close and len(words & known) >= len(words) / 2 else 0.0
    )


def _words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in split_words(text) if word not in STOP_WORDS}
