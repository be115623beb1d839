"""Decide whether a task is another run of a skill."""

import re
from collections.abc import Sequence, Set
from statistics import fmean

from hardwon.learn.skills.goals import intent_of, topic_of
from hardwon.learn.words import split_words, vocabulary
from hardwon.model.tasks import Task

# A program that serves any purpose, or a script whose name any project has, does not tell what a task was.
_SERVES_ANYTHING = vocabulary("""
    curl wget psql mysql sqlite3 redis-cli python node ssh cp mv rm ln mkdir touch chmod sed tar zip rsync scp echo cat
    printf cd export source main run train eval evaluate test predict exec http_request request fetch install pip
""")
_ALIKE_INTENTS = {"release": "deploy", "update": "deploy"}
_SAME_TOPIC = 0.4
_SAME_FLAGS = 0.6
_SHARED_ROUTINE = 3


def likeness(task: Task, members: Sequence[Task]) -> float:
    """0 unless it is like a third of the members, so that one odd member does not draw in strangers."""
    scores = [_likeness(task, member) for member in members]
    return fmean(scores) if scores and 3 * sum(score > 0 for score in scores) >= len(scores) else 0.0


def _likeness(one: Task, other: Task) -> float:
    if one.anchor != other.anchor or (one.tested_code is None) != (other.tested_code is None):
        return 0.0
    if one.repository and other.repository and "." in one.main.key:  # a script is its repository's own
        return 2.0 + overlap(_routine(one), _routine(other)) if one.repository == other.repository else 0.0
    if one.main.key != other.main.key:
        return 0.0
    topic = overlap(topic_of(one.goal), topic_of(other.goal))
    routine = overlap(_routine(one), _routine(other))
    wording = overlap(set(split_words(one.main.text)), set(split_words(other.main.text)))
    return 1 + topic + routine + wording if _is_same_task(one, other, topic, wording) else 0.0


def _is_same_task(one: Task, other: Task, topic: float, wording: float) -> bool:
    if one.tested_code is not None:
        return True
    intents = [_ALIKE_INTENTS.get(intent, intent) for intent in (intent_of(one.goal), intent_of(other.goal))]
    shared = _routine(one) & _routine(other)
    name = one.main.key.partition(".")[0]
    if name in _SERVES_ANYTHING or name.partition(" ")[2] in ("exec", "run", "post"):
        flags = [set(re.findall(r"(?<!\S)--[\w-]+", task.main.text)) for task in (one, other)]
        if name != one.main.key:
            return topic >= 2 * _SAME_TOPIC or (len(flags[0]) > 1 and overlap(*flags) >= _SAME_FLAGS)
        agree = intents[0] == intents[1] != ""
        return wording >= 0.8 or (wording >= 0.4 and (agree or topic >= _SAME_TOPIC or len(shared) >= _SHARED_ROUTINE))
    if one.main.form == "api" or not all(intents) or intents[0] == intents[1]:
        return True
    return len(shared) >= _SHARED_ROUTINE or one.main.text == other.main.text or topic >= 0.7


def _routine(task: Task) -> set[str]:
    return {step.key for step in task.steps if step.part != "remedy"}


def overlap(one: Set[str], other: Set[str]) -> float:
    """Dice's coefficient: 1 for equal sets, and 0 for those that share nothing."""
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 0.0
