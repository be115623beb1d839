"""Decide whether a task is another run of a skill."""

import re
from collections.abc import Sequence
from statistics import fmean

from hardwon.learn.rules import Table
from hardwon.learn.skills.goals import intent_of, topic_of
from hardwon.model.tasks import Task
from hardwon.programs import known
from hardwon.words import overlap, split_words

_ALIKE_INTENTS = {"release": "deploy", "update": "deploy"}
_ANY_PROJECTS_SCRIPT = re.compile(r"(?:main|run|app|train|eval|evaluate|test|predict)\.\w+")


class Pair:
    def __init__(self, one: Task, other: Task) -> None:
        self.one, self.other = one, other
        self.topic = overlap(topic_of(one.goal), topic_of(other.goal))
        self.wording = overlap(set(split_words(one.main.text)), set(split_words(other.main.text)))
        self.intents = [_ALIKE_INTENTS.get(intent := intent_of(task.goal), intent) for task in (one, other)]


SAME = Table[Pair, bool]("same_task", True, "One main step, for no other purpose, is one task.")


def likeness(task: Task, members: Sequence[Task]) -> float:
    """0 unless it is like a third of the members, so that one odd member does not draw in strangers."""
    pairs = (Pair(task, member) for member in members)
    scores = [SAME.judge(pair).verdict * (1 + pair.topic + pair.wording) for pair in pairs]
    return fmean(scores) if scores and 3 * sum(score > 0 for score in scores) >= len(scores) else 0.0


@SAME.rule(False, fires="user: Ship → make ship ‖ user: Ship → ./ship.sh", spares="./a.sh → ./b.sh ‖ ./a.sh → ./b.sh")
def other_main_step(pair: Pair) -> bool:
    """What a task is for shows in its main step. Testing a change is a task of its own."""
    one, other = pair.one, pair.other
    return one.main.key != other.main.key or (one.tested_code is None) != (other.tested_code is None)


@SAME.rule(
    False,
    fires="user: Clear the cache → rm -r .cache ‖ user: Delete old logs → rm logs/old.txt",
    spares="user: Clear the cache → rm -r .cache ‖ user: Wipe the cache → rm -r .cache",
)
def general_tool_used_otherwise(pair: Pair) -> bool:
    """A program that serves any purpose, or a script whose name any project has, does not tell what a task was."""
    key = pair.one.main.key
    is_general = known().always(key, "is_standard", "changes", "takes_statements", "interprets")
    is_akin = pair.topic >= 0.4 or pair.intents[0] == pair.intents[1] != ""
    return bool(is_general or _ANY_PROJECTS_SCRIPT.fullmatch(key)) and pair.wording < (0.55 if is_akin else 0.8)


@SAME.rule(
    False,
    fires="user: Deploy cart → kubectl apply -f cart.yaml ‖ user: Back up → kubectl apply -f dump.yaml",
    spares="user: Deploy cart → kubectl apply -f cart.yaml ‖ user: Ship mail → kubectl apply -f mail.yaml",
)
def other_intent(pair: Pair) -> bool:
    """A backup is no deployment, though one command can start both."""
    is_told_by_steps = pair.one.main.form == "api" or pair.one.tested_code is not None or pair.wording == 1
    return all(pair.intents) and pair.intents[0] != pair.intents[1] and not is_told_by_steps
