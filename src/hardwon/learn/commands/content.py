"""Recognise the commands that print stored content: history, diffs, manuals and a service's data."""

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.words import vocabulary
from hardwon.programs import known

_SENDS = vocabulary("-f -F -X --method --field --raw-field --input")


def prints_content(call: Call) -> bool:
    if call.form != "shell" or call.writes:
        return False
    words = call.subcommands
    if words[:1] == ("api",):
        return _SENDS.isdisjoint(call.args)
    verbs = words[:1] if call.effect is Effect.CHANGE else words[:2]
    return call.does("filters") or not known().words("shows_content").isdisjoint(verbs)
