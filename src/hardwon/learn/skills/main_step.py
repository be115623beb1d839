"""Find the step that a task was for."""

import re
from collections.abc import Iterator, Sequence

from hardwon.learn.skills.attempts import Attempt
from hardwon.learn.skills.goals import EMPTY_VERBS, Ask, asks_in, topic_of
from hardwon.learn.skills.keys import script_of
from hardwon.learn.skills.purposes import Purpose, is_forge
from hardwon.programs import Trait
from hardwon.words import stem, vocabulary

TAKES_BACK = ("undo", "rollback")
_DECISIVE = 10
_SUBSTANTIAL = 5
_ASKED_FOR = 4
_CARRIED_OUT_BY: dict[str, Trait] = {"deploy": "deploys", "release": "deploys", "backup": "dumps", "test": "tests"}
_CARRIED_OUT_BY |= {"install": "installs", "build": "builds", "validate": "checks"}
_VERBS_OF_ANY_TOOL = EMPTY_VERBS | vocabulary("add create update change set remove delete open check fix start")
_IN_PASSING = re.compile(r"(?i)notify|slack|annotate|label|message|comment|email|receipt")


def main_attempt(attempts: Sequence[Attempt], goal: str) -> Attempt | None:
    """The last attempt at the weightiest thing that was done, whether or not it passed."""
    doing = [one for one in attempts if one.purpose is not Purpose.LOOK and not one.call.edit]
    own = {one.key for one in doing if not one.overcame and not (one.is_dead_end and weight_of(one) < _DECISIVE)}
    doing = [one for one in doing if one.key in own and not _only_prepares(one)]

    def rank(one: Attempt) -> tuple[int, bool, bool, int]:
        weight = weight_of(one)
        is_named = weight == _DECISIVE and bool(topic_of(goal) & topic_of(one.call.text[:300]))
        asked = _DECISIVE + 1 if one.purpose is Purpose.CHECK else weight + _ASKED_FOR  # the rest only prepares a check
        return asked if ask_for(one, goal) else weight, is_named, not one.overcame, one.number

    return max(_not_given_up(doing), key=rank, default=None)


def ask_for(attempt: Attempt, goal: str) -> Ask | None:
    """The clause whose verb or thing names it. "Update the build script" asks for no build."""
    for ask in reversed(asks_in(goal)):
        named = {*ask.thing[-1:], *(() if ask.verb in _VERBS_OF_ANY_TOOL else map(stem, (ask.verb, ask.intent)))}
        trait = _CARRIED_OUT_BY.get(ask.intent)
        is_fit = bool(trait and attempt.call.does(trait)) or (trait == "deploys" and attempt.call.verb == ("push",))
        if named & topic_of(attempt.key) or (ask.intent == "rollback" if attempt.key.endswith(TAKES_BACK) else is_fit):
            return ask
    return None


def weight_of(attempt: Attempt) -> int:
    call = attempt.call
    if attempt.purpose is not Purpose.WORK:
        return 0 if attempt.purpose is Purpose.SETUP else 2
    if call.does("handles_files") or call.does("formats") or call.does("undoes") or _IN_PASSING.search(attempt.key):
        return 3
    if call.does("deploys") or call.does("dumps") or topic_of(attempt.key) & topic_of("migrate restore"):
        return _DECISIVE - attempt.key.endswith(TAKES_BACK)
    if is_forge(call):
        return 4 if call.verb == ("push",) or call.does("is_forge") else 3
    return 7 if script_of(call) or (call.command.scripts and not call.does("builds")) else _SUBSTANTIAL


def _only_prepares(attempt: Attempt) -> bool:
    """As `cd`, `export` and `mkdir` do. They are no task by themselves."""
    call = attempt.call
    return (attempt.purpose is Purpose.SETUP and call.does("changes")) or call.does("feeds") or call.program == "touch"


def _not_given_up(attempts: Sequence[Attempt]) -> Iterator[Attempt]:
    """An attempt that failed was given up if the same, or something about as weighty, passed after it."""
    weightiest, passed = -1, set()
    for one in reversed(attempts):
        if one.passed:
            weightiest = max(weightiest, weight_of(one))
            passed.add(one.key)
        if one.passed or not (one.key in passed or weightiest >= max(_SUBSTANTIAL, weight_of(one) - _ASKED_FOR)):
            yield one
