"""Give one key to the occurrences that differ only in names, so that following adapted advice makes no twin."""

import re
from collections.abc import Sequence
from posixpath import basename

from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.errors.findings import read_finding
from hardwon.learn.errors.symptoms import statement
from hardwon.learn.fixes.actions import command_key, correction_key
from hardwon.learn.fixes.cautions import cautions_of, fetches_packages
from hardwon.learn.words import digest, is_ordinary, mentions, whole_word
from hardwon.model.occurrences import Action, Symptom

_NAME = re.compile(r"[\w@][\w@./-]*")


def pattern_of(symptom: Symptom, actions: Sequence[Action]) -> str:
    """Empty where a name is the lesson, as that of a package is."""
    if (finding := read_finding(symptom.error)) and all(action.edit and action.edit.removed for action in actions):
        return digest(finding.rule, *cautions_of(actions, symptom, 0, ()))
    if symptom.vague or any(one.kind not in ("command", "correction") for one in actions):
        return ""
    if any(one.kind == "command" and fetches_packages(one.text) for one in actions):
        return ""
    error = "\n".join(map(statement, symptom.error.split("\n")))
    texts = [error, symptom.command, *(action.text for action in actions)]
    for name in names_in(symptom, actions):
        texts = [whole_word(name).sub("NAME", text) for text in texts]
    failed = read_written_call(texts[1])
    keys = (
        action.key
        if action.call
        else correction_key(failed, call)
        if action.kind == "correction" and failed and (call := read_written_call(text))
        else command_key(text)
        for action, text in zip(actions, texts[2:], strict=True)
    )
    return digest(texts[0], *sorted(keys))


def names_in(symptom: Symptom, actions: Sequence[Action]) -> list[str]:
    """The arguments that the error names too, the longest first."""
    error = "\n".join(map(statement, symptom.error.split("\n")))
    calls = filter(None, map(read_written_call, [symptom.command, *(action.text for action in actions)]))
    words = (
        word
        for call in calls
        for arg in (*call.args[:40], call.folder)
        if arg not in call.verb
        for word in _NAME.findall(arg.partition("=")[2] if arg.startswith("-") else arg)[:20]
    )
    names = {name for word in words for name in (word, basename(word.rstrip("/.")))}
    named = (name for name in names if len(name) > 1 and not is_ordinary(name) and mentions(error, name))
    return sorted(named, key=lambda name: (-len(name), name))
