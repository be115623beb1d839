"""Name a slot for what it holds."""

import re
from itertools import pairwise
from typing import get_args

from hardwon.learn.commands.tools import read_written_call
from hardwon.learn.skills.goals import FILLER, words_of
from hardwon.programs.traits import ValueKind
from hardwon.words import split_words, vocabulary

_FOLLOW_A_NAME = vocabulary("service app application database namespace cluster bucket chart queue topic tenant table")
_KINDS = _FOLLOW_A_NAME | vocabulary("""
    branch user host server package module version tag release image index domain site project repo customer account
    order ticket region node environment function stack worker job dataset model volume container deployment secret
""")
_SHORT_KINDS = {"db": "database", "env": "environment", "svc": "service"}
_NOT_A_NAME = FILLER | _KINDS | set(_SHORT_KINDS) | vocabulary("old before after local main same")
_SHAPES = {
    "version": r"v?\d+(?:\.\d+){1,3}(?:-[\w.]+)?|v\d+",
    "environment": r"prod|production|staging|stage|dev|development|qa|uat|sandbox|preprod",
    "region": r"[a-z]{2,6}-(?:east|west|north|south|central)\w{0,5}(?:-\d)?",
    "url": r"\w+://\S+",
    "number": r"\d+",
}
_DEPLOYED = re.compile(r"(?i)(?:(?:re)?deploy|ship|roll out|roll back|scale) ([\w-]+)(?: to | on | in | v?\d|$)")


def stated_kinds(goal: str) -> dict[str, str]:
    """What the request calls its names: "service foo", "the foo service" and "deploy foo" all give foo: service."""
    words = [word for word in words_of(goal)[1:] if word.lower() not in ("named", "called")]
    kinds = {word: "version" for word in words if kind_by_shape(word) == "version"}
    for one, other in pairwise(words):
        for kind, name, known in ((one.lower(), other, _KINDS), (other.lower(), one, _FOLLOW_A_NAME)):
            if (kind := _SHORT_KINDS.get(kind, kind)) in known and not (kind == "database" and kind_by_shape(name)):
                kinds.setdefault(name, kind)
    kinds = dict.fromkeys(_DEPLOYED.findall(goal)[:1], "service") | kinds
    return {name: kind for name, kind in kinds.items() if name.lower() not in _NOT_A_NAME}


def kind_by_shape(value: str) -> str:
    return next((kind for kind, shape in _SHAPES.items() if re.fullmatch(shape, value[:300])), "")


def kind_by_flag(command: str, flag: str, value: str) -> str:
    if flag.startswith("--") or flag.isidentifier():
        return identifier(flag)
    call = read_written_call(command)
    return next((kind for kind in get_args(ValueKind) if call and value in call.command.values(kind)), "")


def kind_by_place(before: str, value: str) -> str:
    """`before` is the command up to the value."""
    by_sign = {":": "tag", "@": "host"}.get(before[-1:], "")
    return by_sign or ("file" if re.search(r"\.[a-z]\w{0,4}$", value) else "path" if "/" in value else "")


def identifier(text: str) -> str:
    return "_".join(split_words(text))[:40]
