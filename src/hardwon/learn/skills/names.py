"""Name a skill."""

import re
from collections import Counter
from collections.abc import Sequence

from hardwon.learn.skills.goals import intent_of, is_request, words_of
from hardwon.learn.skills.slot_names import kind_by_shape
from hardwon.learn.words import STOP_WORDS, split_words, vocabulary
from hardwon.model.tasks import Task

_NAME_LENGTH = 56
_NAME_WORDS = 6
_CLAUSE_END = re.compile(
    r"[,;:] | \(|\s(?:so|because|before|after|then|since|using|which|that|available|as|and then)\s"
)
_FILLER = (STOP_WORDS - {"to", "and"}) | vocabulary(
    "new latest again now today tonight some all both just py sh js mcp starting"
)
_ADDRESS = re.compile(r"\w+://\S+")


def name_of(tasks: Sequence[Task], goals: Sequence[str]) -> str:
    """`goals` are the tasks' own, with slots, and the most typical comes first."""
    main = tasks[0].main
    doing = [word for word in split_words(main.key) if word not in _FILLER]
    tool = [word for word in split_words(main.key.partition(" ")[0]) if word not in _FILLER]
    if tasks[0].tested_code is not None:
        code = split_words(tested_code_of(tasks))
        words = ["run", *code, "tests"] if code else ["run", "tests", "with", *tool]
    elif (main.form == "api" and len(doing) > 1) or not (words := _asked_words(goals)):
        words = doing if len(doing) > 1 or main.form == "api" else ["run", *doing]
    elif len(words) < 3 and not set(tool) & set(words):
        words += ["with", *tool]
    plain = [word for word in words if word.isascii() and word.isalnum()]
    while plain and (plain[-1] in STOP_WORDS or len("-".join(plain)) > _NAME_LENGTH):
        plain.pop()
    return "-".join(plain) or "task"


def tested_code_of(tasks: Sequence[Task]) -> str:
    """The folder in which most of the runs changed code."""
    folder, count = Counter(task.tested_code or "" for task in tasks).most_common(1)[0]
    return folder if 2 * count > len(tasks) else ""


def first_clause(goal: str) -> str:
    return _CLAUSE_END.split(goal)[0]


def _asked_words(goals: Sequence[str]) -> list[str]:
    """The request's verb, and those of its words that most of the runs used."""
    asked = [goal for goal in goals if is_request(goal)]
    if not asked:
        return []
    said = _name_words(asked[0])
    counts = Counter(word for goal in goals for word in set(_name_words(goal)))
    words = [word for word in said if 2 * counts[word] > len(goals)]
    if said[:1] != words[:1]:
        if not (intent := Counter(map(intent_of, asked)).most_common(1)[0][0]):
            return []
        words.insert(0, "run" if intent == "test" else intent)
    words = list(dict.fromkeys(words))[:_NAME_WORDS]
    while words and words[-1] in STOP_WORDS:
        words.pop()
    return words


def _name_words(goal: str) -> list[str]:
    clause = first_clause(_ADDRESS.sub("", goal))
    clause = re.sub(r"\{version\}|(?:\b(?:to|in|on|for|from) (?:the )?)\{\w+\}", "", clause)
    named = [word for word in words_of(clause) if kind_by_shape(word) in ("", "environment") and not word.isdigit()]
    return [part for word in named for part in re.findall(r"[a-z0-9]+", word.lower()) if part not in _FILLER]
