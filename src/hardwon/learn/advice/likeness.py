"""Decide whether the error that is asked about is a known one."""

import re
from typing import Literal, NamedTuple

from hardwon.learn.advice.slots import Comparison
from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.errors.masks import says_little
from hardwon.learn.errors.symptoms import statement
from hardwon.learn.fixes.packages import missing_module
from hardwon.learn.rules import Table
from hardwon.learn.words import STOP_WORDS, split_words
from hardwon.programs import Command
from hardwon.words import stem

_OPTION = re.compile(r"(?<=--)[a-z][\w-]+|(?<![\w-])[a-z]+[A-Z-][\w-]+(?=\W{0,2}[=:] ?(?:true|false))")
_CLOSE_IN_MEANING = 0.62
_NAME = re.compile(r"""['"`]([^'"`\s]+)['"`]|(?<!\S)(\w+(?:[_./]\w+)+|\d{3,}|[A-Z]+\d+)""")


class Match(NamedTuple):
    score: float
    """1 for the same error of the same tool, and 0 for one that may well need another remedy."""
    swaps: Literal["nothing", "places", "names"] = "nothing"


MATCH: Table[Comparison, Match] = Table("match", Match(0), "It is another error.")


@MATCH.decides(
    fires="./app ✗ error: redis is down → systemctl start redis → ./app ? ./app ✗ error: redis is down",
    spares="./app ✗ error: redis is down → systemctl start redis → ./app ? ./app ✗ error: redis is full",
)
def is_the_same_error(pair: Comparison) -> Match | None:
    """It differs at most in times, ids and the checkout."""
    if not pair.is_same_error:
        return None
    tool, call = pair.asked.tool, read_written_call(pair.learned.command)
    programs = (pair.learned.tool, call.program, *call.launcher) if call else (pair.learned.tool,)
    is_one_tool = not (tool and pair.learned.tool) or tool in programs
    return Match(1 if is_one_tool else 0.95, "places")


@MATCH.rule(
    Match(0),
    fires="./app ✗ Build failed → export CI=1 → ./app ? ./job ✗ Build failed",
    spares="./app ✗ Build failed → export CI=1 → ./app ? ./app ✗ Build failed",
)
def names_nothing(pair: Comparison) -> bool:
    """An error that identifies nothing is like no other."""
    return pair.asked.vague or pair.learned.vague


@MATCH.rule(
    Match(0.95),
    fires="./app ✗ No module named 'yaml' → pip install pyyaml → ./app ? ./job ✗ No module named yaml",
    spares="./app ✗ No module named 'yaml' → pip install pyyaml → ./app ? ./job ✗ No module named toml",
)
def misses_the_same_module(pair: Comparison) -> bool:
    """A module is missing for all that imports it, in whatever words and under whatever command."""
    old, new = (missing_module(symptom.error) or "." for symptom in (pair.learned, pair.asked))
    families = {Command(symptom.tool).family for symptom in (pair.learned, pair.asked)} - {""}
    return old == new and not new.startswith((".", "/")) and len(families) < 2


@MATCH.rule(
    Match(0.9, "names"),
    fires="./app ✗ No module named 'flask' → pip install flask → ./app ? ./app ✗ No module named 'rich'",
    spares="./app ✗ No module named 'flask' → pip install -e . → ./app ? ./app ✗ No module named 'rich'",
)
def differs_in_names(pair: Comparison) -> bool:
    """Every word that differs is a slot of the fix, an argument of the command, or a location."""
    return pair.differs_in_names_alone


@MATCH.rule(
    Match(0.85),
    fires="./app ✗ error: redis is down → docker start redis → ./app ? ./app ✗ error: redis is down\nerror: no cache",
    spares="./app ✗ error: redis is down → docker start redis → ./app ? ./app ✗ error: mysql is gone\nerror: no cache",
)
def shares_its_lines(pair: Comparison) -> bool:
    """The new error holds all of the known one, is an excerpt of it, or differs only in how it signs off."""
    asked, learned = pair.asked, pair.learned
    new, old = ([statement(line) for line in symptom.error.split("\n")] for symptom in (asked, learned))
    shared = [line for line in old if line in new]
    is_excerpt = set(shared) == set(new) and not asked.command
    ends_otherwise = len(old) > 2 and shared == old[:-1] and _names(asked.error) == _names(learned.error)
    return (shared == old or is_excerpt or ends_otherwise) and not says_little(shared)


@MATCH.rule(
    Match(0.85, "places"),
    fires="kit up ✗ error: 'web' exists; use --force → kit up --force ? kit up ✗ error: 'db' exists; use --force",
    spares="kit up ✗ error: 'web' exists → kit up --force ? kit up ✗ error: 'db' exists",
)
def both_name_the_option(pair: Comparison) -> bool:
    """The errors differ in names that the fix does not hold, and both outputs speak of the option that it sets."""
    said = ("\n".join([symptom.error, *symptom.asides]) for symptom in (pair.learned, pair.asked))
    then, now, used = (set(_OPTION.findall(text)) for text in (*said, pair.remedy))
    is_named = then & now & used - set(_OPTION.findall(pair.learned.command))
    wording = _words(pair.learned.error) & _words(pair.asked.error) - _words(pair.learned.command)
    is_worded = pair.asked.tool == pair.learned.tool and wording & _words(" ".join(used))
    return bool(pair.old_names and (is_named or is_worded)) and not pair.uses_old_names


@MATCH.decides(
    fires="./app ✗ error: redis refused the connection → docker start redis → ./app ? user: redis refused",
    spares="./app ✗ error: redis refused the connection → docker start redis → ./app ? user: mysql refused",
)
def is_told_in_a_few_words(pair: Comparison) -> Match | None:
    """Without a command, the question may be a few words of the error, or someone's account of it."""
    asked, learned, closeness = pair.asked, pair.learned, pair.closeness or 0
    if asked.command or (asked.tool and learned.tool and asked.tool != learned.tool):
        return None
    words, known = _words(asked.error), _words(f"{learned.tool} {learned.error}")
    if len(words) < 2 or not _names(asked.error) <= known:
        return None
    if words <= known:
        return Match(0.8)
    is_own_words = "\n" not in asked.error and not re.search(r"\w: ", asked.error)
    is_close = is_own_words and closeness >= _CLOSE_IN_MEANING and len(words & known) >= len(words) / 2
    return Match(round(0.8 * closeness, 3)) if is_close else None


def _names(error: str) -> set[str]:
    return {word for found in _NAME.findall(error) for word in _words("".join(found))}


def _words(text: str) -> set[str]:
    return {stem(word) for word in split_words(text) if word not in STOP_WORDS}
