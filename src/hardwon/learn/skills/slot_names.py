"""Name a slot for what it holds."""

import re
from itertools import pairwise

from hardwon.learn.skills.goals import intent_of, words_of
from hardwon.learn.words import STOP_WORDS, split_words, vocabulary

_KINDS = vocabulary("""
    service app application database table namespace cluster branch user bucket host server package module version tag
    release image chart queue topic index domain site project repo customer tenant account order ticket region node
    environment function stack worker job dataset model volume container deployment secret role schema crate
""")
_SHORT_KINDS = {"db": "database", "env": "environment", "svc": "service", "microservice": "service"}
_FOLLOW_A_NAME = vocabulary("service app application database namespace cluster bucket chart queue topic tenant table")
_NOT_A_NAME = (
    STOP_WORDS
    | _KINDS
    | vocabulary("new latest old up out back all now named called before after again local main same")
)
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
    "docker -u": "user",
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
_DEPLOYED = re.compile(r"(?i)(?:(?:re)?deploy|ship|roll out|roll back|scale) ([\w-]+)(?: to | on | in | v?\d|$)")
_OF_INTENT = {"deploy": "service", "restart": "service", "rollback": "service", "scale": "service"}


def stated_kinds(goal: str) -> dict[str, str]:
    """What the request calls its names: "service foo", "the foo service" and "deploy foo" all give foo: service."""
    words = [word for word in words_of(goal)[1:] if word.lower() not in ("named", "called")]
    kinds = {word: "version" for word in words if kind_by_shape(word) == "version"}
    for one, other in pairwise(words):
        for kind, name, known in ((one.lower(), other, _KINDS), (other.lower(), one, _FOLLOW_A_NAME)):
            kind = _SHORT_KINDS.get(kind, kind)
            if kind in known and _is_name(name) and not (kind == "database" and kind_by_shape(name)):
                kinds.setdefault(name, kind)
    if deployed := _DEPLOYED.match(goal):
        kinds |= {name: "service" for name in deployed.groups() if _is_name(name) and name not in kinds}
    return kinds


def _is_name(word: str) -> bool:
    return word.lower() not in _NOT_A_NAME and word.lower() not in _SHORT_KINDS


def kind_of_personal(key: str, flag: str, before: str, value: str) -> str:
    """Some values are one run's own, even if no other run shows it."""
    if key.startswith("git") and flag in ("-m", "-am", "--message"):
        return "message"
    if key.startswith("gh") and flag in ("--title", "--body"):
        return identifier(flag)
    if key.startswith("git") and before.endswith(("origin ", " -b ", "switch -c ")):
        return "" if value in ("main", "master", "HEAD") or value.startswith("$") else "branch"
    return {"user.name": "name", "user.email": "email"}.get("".join(before.split()[-1:]), "")


def kind_by_shape(value: str) -> str:
    return next((kind for kind, shape in _SHAPES.items() if re.fullmatch(shape, value[:300])), "")


def kind_by_flag(key: str, flag: str) -> str:
    if flag.startswith("--") or (flag.isupper() and flag.isidentifier()):
        return identifier(flag)
    return _FLAGS.get(f"{key.partition(' ')[0]} {flag}") or _FLAGS.get(flag, "")


def kind_by_place(key: str, before: str, value: str) -> str:
    """`before` is the command up to the value."""
    last = "".join(re.findall(r"(?<![a-z])(?<!-\w )([a-z]+)[ /=]$", before[-40:].lower()))
    if last in _KINDS or (last and before.endswith("=")):
        return last
    if value.isdigit():
        return "port" if before.endswith((":", " -p ")) else "number"
    if before.endswith(":") and key.startswith(("docker", "kubectl", "podman")):
        return "tag"
    if before.endswith("@"):
        return "host"
    if (
        before.endswith(" ")
        and not re.search("['\"]", before)
        and (kinds := [kind for keys, kind in _OPERANDS.items() if re.match(keys, key)])
    ):
        return kinds[0]
    return "file" if re.search(r"\.[a-z]\w{0,4}$", value) else "path" if "/" in value else ""


def kind_by_topic(goal: str) -> str:
    return next((word for word in words_of(goal.lower())[1:] if word in _KINDS), "")


def kind_by_intent(goal: str) -> str:
    """What is deployed or restarted is a service."""
    return _OF_INTENT.get(intent_of(goal), "")


def identifier(text: str) -> str:
    return "_".join(split_words(text))[:40]
