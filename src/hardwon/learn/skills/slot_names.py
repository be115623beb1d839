"""Name a slot for what it holds."""

import re
from itertools import pairwise

from hardwon.learn.skills.goals import intent_of, words_of
from hardwon.learn.words import STOP_WORDS, vocabulary

_KINDS = vocabulary("""
    service app application database table namespace cluster branch user bucket host server package module version tag
    release image chart queue topic index domain site project repo customer tenant account order ticket region node
    environment function stack worker job dataset model volume container deployment secret role schema crate
""")
_SHORT_KINDS = {"db": "database", "env": "environment", "svc": "service", "microservice": "service"}
_NOT_A_NAME = STOP_WORDS | _KINDS | vocabulary("new latest old up out back all now named called before after again")
_SHAPES = {
    "date": r"\d{4}-?\d\d-?\d\d(?:[T_-][\d:-]{4,8}Z?)?",
    "version": r"v?\d+(?:\.\d+){1,3}(?:-\w+)?|v\d+",
    "environment": r"prod|production|staging|stage|dev|development|qa|uat|sandbox|preprod",
    "region": r"[a-z]{2,6}-(?:east|west|north|south|central)\w{0,5}(?:-\d)?",
    "url": r"\w+://\S+",
    "email": r"[\w.+-]+@[\w-]+\.[a-z.]+",
    "commit": r"(?=\w*\d)(?=\w*[a-f])[0-9a-f]{7,40}",
}
_FLAGS = {
    "kubectl -n": "namespace",
    "helm -n": "namespace",
    "kubectl -l": "label",
    "docker -t": "image",
    "git -m": "message",
    "git -am": "message",
    "git -b": "branch",
    "git -c": "branch",
    "curl -d": "data",
    "-h": "host",
    "-U": "user",
    "-u": "user",
    "-d": "database",
    "-o": "output",
    ">": "output",
}
_OPERANDS = {
    r"pg_dump|mysqldump|createdb|dropdb|psql|mysql": "database",
    r"git (?:push|checkout|switch|merge|rebase|pull|branch)": "branch",
    r"git tag": "tag",
    r"git clone": "repository",
    r"helm ": "release",
    r"docker (?:push|pull|tag|run)": "image",
    r"systemctl|service|docker.compose": "service",
    r"ssh": "host",
    r"cd|mkdir": "folder",
    r"\w+ (?:install|add)": "package",
    r"kubectl (?:drain|cordon|uncordon)": "node",
}
_OF_INTENT = {"deploy": "service", "restart": "service", "rollback": "service", "scale": "service"}


def stated_kinds(goal: str) -> dict[str, str]:
    """What the request itself calls its names: "service foo" and "the foo service" both give foo: service."""
    words = [word for word in words_of(goal)[1:] if word.lower() not in ("named", "called")]
    kinds: dict[str, str] = {}
    for one, other in pairwise(words):
        for kind, name in ((one.lower(), other), (other.lower(), one)):
            kind = _SHORT_KINDS.get(kind, kind)
            if kind in _KINDS and name.lower() not in _NOT_A_NAME and name.lower() not in _SHORT_KINDS:
                kinds.setdefault(name, kind)
    return kinds


def kind_by_shape(value: str) -> str:
    return next((kind for kind, shape in _SHAPES.items() if re.fullmatch(shape, value[:300])), "")


def kind_by_flag(key: str, flag: str) -> str:
    if flag.startswith("--") or flag.isidentifier():
        return identifier(flag)
    return _FLAGS.get(f"{key.partition(' ')[0]} {flag}") or _FLAGS.get(flag, "")


def kind_by_place(key: str, before: str, value: str) -> str:
    """`before` is the command up to the value."""
    last = "".join(re.findall(r"([a-z]+)[ /=]$", before[-40:]))
    if last in _KINDS:
        return last
    if before.endswith(":") and key.startswith(("docker", "kubectl", "podman")):
        return "tag"
    if before.endswith(" ") and (kinds := [kind for keys, kind in _OPERANDS.items() if re.match(keys, key)]):
        return kinds[0]
    if value.isdigit():
        return "number"
    return "file" if re.search(r"\.[a-z]\w{0,4}$", value) else "path" if "/" in value else "name"


def kind_by_intent(goal: str) -> str:
    """What is deployed or restarted is a service."""
    return _OF_INTENT.get(intent_of(goal), "")


def identifier(text: str) -> str:
    return re.sub(r"\W+", "_", text).strip("_").lower()[:40]
