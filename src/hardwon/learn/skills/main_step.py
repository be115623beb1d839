"""Find the step that a task was for."""

import re
from collections.abc import Iterator, Mapping, Sequence, Set

from hardwon.learn.skills.goals import intent_of, objects_of, topic_of
from hardwon.learn.skills.moves import Move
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


def main_move(moves: Sequence[Move], goal: str, remedies: Mapping[int, str], dead_ends: Set[Move]) -> Move | None:
    """The last attempt at the weightiest thing that was done, whether or not it passed."""
    doing = [move for move in moves if move.purpose is not Purpose.LOOK and not move.call.edit]
    on_the_way = {move for move in doing if move.position in remedies or (move in dead_ends and move.weight < DECISIVE)}
    own_keys = {move.key for move in doing if move not in on_the_way}
    doing = [move for move in doing if move.key in own_keys and move.call.program not in _NO_TASK_BY_ITSELF]
    intent, named = intent_of(goal), terms(" ".join(objects_of(goal)))

    def rank(move: Move) -> tuple[int, bool, bool, int]:
        weight = move.weight + _ASKED_FOR * _is_asked_for(move.key, goal, intent)
        is_named = move.weight == DECISIVE and bool(named & move.call.terms)
        return weight, is_named, move.position not in remedies, move.number

    return max(_not_given_up(doing), key=rank, default=None)


def _is_asked_for(key: str, goal: str, intent: str) -> bool:
    if intent in _CARRIES_OUT and re.search(_CARRIES_OUT[intent], key):
        return True
    return bool((topic_of(goal) | {intent}) & topic_of(key)) or (intent == "test" and runs_tests(key))


def _not_given_up(moves: Sequence[Move]) -> Iterator[Move]:
    """An attempt that failed was given up if the same, or something about as weighty, passed after it."""
    weightiest, passed = -1, set()
    for move in reversed(moves):
        if move.passed:
            weightiest = max(weightiest, move.weight)
            passed.add(move.key)
        if move.passed or not (move.key in passed or weightiest >= max(SUBSTANTIAL, move.weight - _ASKED_FOR)):
            yield move
