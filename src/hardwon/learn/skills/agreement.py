"""Find what agents' own logs agree on, and whether a skill says more than any agent would do unprompted."""

import re
from collections.abc import Sequence
from itertools import chain, product

from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.skills.arguments import form_of
from hardwon.learn.skills.goals import OPERATIONS, asks_in, topic_of
from hardwon.learn.skills.purposes import is_forge
from hardwon.model.tasks import Task
from hardwon.programs import Trait
from hardwon.words import overlap, split_words, stem, vocabulary

_ROUTINE: tuple[Trait, ...] = ("tests", "checks", "formats", "builds", "installs", "sets_up")
_KNOWN: tuple[Trait, ...] = (*_ROUTINE, "installs_modules", "is_version_control", "is_forge")
_SAYS_NOTHING = re.compile(r"\{(?!version)\w+\}|--repo[ =]\S+|(?<!\S)-[\w-]+")
_USUAL_WORDS = vocabulary("origin upstream main master head run fix type types all unit src dev tests me ci")


def agreeing(conversations: Sequence[Sequence[Task]]) -> list[Task]:
    """One task of each independent conversation, of as many as had the same goal and the same main step."""

    def like(model: Task) -> list[Task]:
        found = (next((task for task in tasks if _agree(model, task)), None) for tasks in conversations)
        return [task for task in found if task]

    most: list[Task] = []
    for model in chain.from_iterable(conversations):
        if len(most := max(most, like(model), key=len)) == len(conversations):
            break
    return most


def _agree(one: Task, other: Task) -> bool:
    """Nobody asked for the tests that follow a change, so agreement on them is none."""
    if one.tested_code is not None or form_of(one.main) != form_of(other.main):
        return False
    for mine, theirs in product(asks_in(one.goal), asks_in(other.goal)):
        is_one_verb = mine.intent == theirs.intent or {mine.intent, theirs.intent} <= {"deploy", "release"}
        is_named = all(topic_of(one.main.key) & {*ask.thing[-1:], stem(ask.verb)} for ask in (mine, theirs))
        if is_named or (is_one_verb and (mine.intent in OPERATIONS or overlap(mine.topic, theirs.topic) >= 0.5)):
            return True
    return False


def is_everyday(action: str) -> bool:
    """A well-known tool in its usual use, such as `git push` or `go test`, with no word of this project's."""
    if action.startswith("#") or not (call := read_written_call(action)) or call.form != "shell":
        return False
    facts, is_routine = call.command.facts, any(map(call.does, _ROUTINE))
    is_known = call.family or facts.is_standard(call.program) or facts.always(call.program, *_KNOWN)
    usual = split_words(" ".join(call.verb)) if is_forge(call) else facts.verbs if is_routine else ()
    said = " ".join([call.folder * (not is_forge(call)), *(word for word in call.launcher if "=" in word), *call.args])
    own = {word for word in split_words(_SAYS_NOTHING.sub("", said)) if word.isalpha()}
    return bool(is_known) and own <= _USUAL_WORDS.union(usual) and not call.does("deploys")
