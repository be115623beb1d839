"""Find the step that a task was for."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set

from hardwon.learn.skills.attempts import Attempt
from hardwon.learn.skills.goals import intent_of, objects_of, topic_of
from hardwon.learn.skills.purposes import DECISIVE, SUBSTANTIAL, Purpose, runs_tests
from hardwon.learn.words import terms, vocabulary

_ASKED_FOR = 4
_NO_TASK_BY_ITSELF = vocabulary("cd pushd export unset source . mkdir touch echo printf date")
# The commands that carry an intent out, though they do not say so.
_CARRIES_OUT = {
    "deploy": r"(?<!git )apply|helm (?:upgrade|install)| up$|set image|playbook|update-(?:service|function)",
    "backup": r"dump|snapshot|^(?:tar|restic|borg)",
    "release": r"publish|upload",
    "migrate": r"migrat|alembic|flyway",
    "rollback": r"undo|revert",
}


def main_attempt(
    attempts: Sequence[Attempt], goal: str, remedies: Mapping[int, str], dead_ends: Set[Attempt]
) -> Attempt | None:
    """The last attempt at the weightiest thing that was done, whether or not it passed."""
    doing = [attempt for attempt in attempts if attempt.purpose is not Purpose.LOOK and not attempt.call.edit]
    on_the_way = {
        attempt
        for attempt in doing
        if attempt.position in remedies or (attempt in dead_ends and attempt.weight < DECISIVE)
    }
    own_keys = {attempt.key for attempt in doing if attempt not in on_the_way}
    doing = [attempt for attempt in doing if attempt.key in own_keys and attempt.call.program not in _NO_TASK_BY_ITSELF]
    intent, named = intent_of(goal), terms(" ".join(objects_of(goal)))

    def rank(attempt: Attempt) -> tuple[int, bool, bool, int]:
        weight = attempt.weight + _ASKED_FOR * _is_asked_for(attempt.key, goal, intent)
        is_named = attempt.weight == DECISIVE and bool(named & attempt.call.terms)
        return weight, is_named, attempt.position not in remedies, attempt.number

    return max(_not_given_up(doing), key=rank, default=None)


def _is_asked_for(key: str, goal: str, intent: str) -> bool:
    if intent in _CARRIES_OUT and re.search(_CARRIES_OUT[intent], key):
        return True
    return bool((topic_of(goal) | {intent}) & topic_of(key)) or (intent == "test" and runs_tests(key))


def _not_given_up(attempts: Sequence[Attempt]) -> Iterator[Attempt]:
    """An attempt that failed was given up if the same, or something about as weighty, passed after it."""
    weightiest, passed = -1, set()
    for attempt in reversed(attempts):
        if attempt.passed:
            weightiest = max(weightiest, attempt.weight)
            passed.add(attempt.key)
        if attempt.passed or not (attempt.key in passed or weightiest >= max(SUBSTANTIAL, attempt.weight - _ASKED_FOR)):
            yield attempt
