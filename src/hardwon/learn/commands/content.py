"""Recognise the commands that print stored content: history, diffs, manuals and a service's data."""

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.words import vocabulary

_VERBS = vocabulary("show diff log logs blame grep doc view cat cat-file reflog shortlog list describe help")
_FILTERS = vocabulary("jq yq")
_SENDS = vocabulary("-f -F -X --method --field --raw-field --input")


def prints_content(call: Call) -> bool:
    if call.form != "shell" or call.writes:
        return False
    words = call.subcommands
    if words[:1] == ("api",):
        return _SENDS.isdisjoint(call.args)
    verbs = words[:1] if call.effect is Effect.CHANGE else words[:2]
    return call.program in _FILTERS or not _VERBS.isdisjoint(verbs)
