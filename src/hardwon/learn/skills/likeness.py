"""Decide whether a task is another run of a skill."""

import re
from collections.abc import Sequence, Set
from dataclasses import dataclass
from statistics import fmean

from hardwon.learn.rules import Table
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
    pair = Pair(one, other)
    if not SAME.judge(pair).verdict:
        return 0.0
    routine = overlap(_routine(one), _routine(other))
    return 2 + routine if _in_repositories(pair) else 1 + pair.topic + routine + pair.wording


@dataclass(frozen=True)
class Pair:
    one: Task
    other: Task

    @property
    def topic(self) -> float:
        return overlap(topic_of(self.one.goal), topic_of(self.other.goal))

    @property
    def wording(self) -> float:
        return overlap(set(split_words(self.one.main.text)), set(split_words(self.other.main.text)))

    @property
    def intents(self) -> set[str]:
        return {_ALIKE_INTENTS.get(intent := intent_of(task.goal), intent) for task in (self.one, self.other)}

    @property
    def shares_routine(self) -> bool:
        return len(_routine(self.one) & _routine(self.other)) >= _SHARED_ROUTINE


SAME = Table[Pair, bool]("same_task", True, "One main step, for no other purpose, is one task.")


@SAME.rule(False)
def other_tool(pair: Pair) -> bool:
    """Tasks with different main tools differ, as does testing a change from any other task."""
    return pair.one.anchor != pair.other.anchor or (pair.one.tested_code is None) != (pair.other.tested_code is None)


@SAME.rule(True)
def same_repository(pair: Pair) -> bool:
    """A script is its repository's own."""
    return _in_repositories(pair) and pair.one.repository == pair.other.repository


@SAME.rule(False)
def other_main_step(pair: Pair) -> bool:
    """What a task is for shows in its main step."""
    return _in_repositories(pair) or pair.one.main.key != pair.other.main.key


@SAME.rule(True)
def tests_a_change(pair: Pair) -> bool:
    """Any change is tested alike."""
    return pair.one.tested_code is not None


@SAME.rule(False)
def general_tool_used_otherwise(pair: Pair) -> bool:
    """A program that serves any purpose, or a script whose name any project has, does not tell what a task was."""
    if not _serves_anything(pair):
        return False
    if "." in pair.one.main.key:
        flags = [set(re.findall(r"(?<!\S)--[\w-]+", task.main.text)) for task in (pair.one, pair.other)]
        return not (pair.topic >= 2 * _SAME_TOPIC or (len(flags[0]) > 1 and overlap(*flags) >= _SAME_FLAGS))
    agree = len(pair.intents) == 1 and "" not in pair.intents
    return pair.wording < (0.4 if agree or pair.topic >= _SAME_TOPIC or pair.shares_routine else 0.8)


@SAME.rule(False)
def other_intent(pair: Pair) -> bool:
    """A backup is no deployment, though `kubectl apply` can start both."""
    if _serves_anything(pair) or pair.one.main.form == "api" or len(pair.intents - {""}) < 2:
        return False
    return not (pair.shares_routine or pair.one.main.text == pair.other.main.text or pair.topic >= 0.7)


def _in_repositories(pair: Pair) -> bool:
    return bool(pair.one.repository and pair.other.repository and "." in pair.one.main.key)


def _serves_anything(pair: Pair) -> bool:
    name = pair.one.main.key.partition(".")[0]
    return name in _SERVES_ANYTHING or name.partition(" ")[2] in ("exec", "run", "post")


def _routine(task: Task) -> set[str]:
    return {step.key for step in task.steps if step.part != "remedy"}


def overlap(one: Set[str], other: Set[str]) -> float:
    """Dice's coefficient: 1 for equal sets, and 0 for those that share nothing."""
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 0.0
