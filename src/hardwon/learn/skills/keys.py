"""Name what a call does, without what it does it to."""

import re
from itertools import pairwise
from posixpath import basename

from hardwon.learn.commands.call import Call
from hardwon.learn.commands.effects import FILE_TOOLS
from hardwon.learn.words import is_file, vocabulary

INTERPRETERS = vocabulary("python node ruby php perl rscript lua java tsx ts-node torchrun julia")
TEST_RUNNERS = vocabulary("pytest unittest jest vitest mocha rspec phpunit tox nox ctest nosetests")

_NO_SUBCOMMAND = (
    FILE_TOOLS
    | TEST_RUNNERS
    | vocabulary("""
        cd export source . curl wget tar zip unzip gzip scp rsync psql mysql sqlite3 createdb dropdb createuser echo
        printf cat sed useradd usermod kill pkill mypy venv virtualenv ansible-playbook ping dig nslookup
    """)
)
_ONE_SUBCOMMAND = vocabulary("git hg svn make just task rake pip uv poetry cargo go mvn gradle gradlew terraform tofu")
_TWO_SUBCOMMANDS = vocabulary("aws gh glab az doctl")
# These name a group of commands, so the next word belongs to them.
_GROUPS = vocabulary("""
    rollout compose stack image images container volume network buildx system config set create repo dependency
    workspace kv secrets db env auth service services compute sql app functions stash remote submodule mod cache
""")
_RUN_SCRIPTS = vocabulary("npm pnpm yarn bun gcloud")
_VERBS = vocabulary("""
    apply deploy build push pull install uninstall upgrade update restart reload start stop up down get list status
    delete scale exec run migrate backup restore publish sync login logs describe wait test check verify init dump
    renew rotate add remove enable disable export import release rollback
""")
_PLAIN = re.compile(r"[a-zA-Z][a-zA-Z:_-]{0,30}\d?")
_STATEMENT = re.compile(
    r"(?i)\s{0,20}((?:create|alter|drop)(?: unique)? \w+|insert|update|delete|grant|revoke|vacuum|truncate|\W?copy)\s"
)
_MODE = re.compile(r"--(?:mode|action|command)[ =]([a-z]{1,20})\b")
_PACKERS = vocabulary("gzip pigz zstd xz bzip2 gpg tee")
_DUMPS = re.compile(r"\b(?:pg_dump(?:all)?|pg_restore|mysqldump|mongodump)\b")
_TARGETED = re.compile(r"(?:(?<= deploy)|(?<= backup)|(?<= release))[-_:][\w-]+$")
"""The end of `make deploy-cart`."""
_METHOD = re.compile(r"(?:-X)?(POST|PUT|PATCH|DELETE)")
_FUNCTION = re.compile(r"(?<!\w)(\w{1,60})\(")


def key_of(call: Call) -> str:
    """`kubectl apply` for `kubectl -n shop apply -f cart.yaml`, and `train.py` for `python src/train.py`."""
    if call.edit:
        return "edit " + basename(call.edit.path).rpartition(".")[2]
    if call.form == "code":
        return " ".join(["python", *_FUNCTION.findall(call.body[:4000])[-1:]])
    if call.program == "export":
        return " ".join(["export", *(arg.partition("=")[0] for arg in call.args[:1])])[:100]
    said = (_STATEMENT.match(arg) or _METHOD.fullmatch(arg) for arg in (*call.args[:40], call.body))
    if statement := next(filter(None, said), None):
        return f"{call.program} {statement[1].lower()}"
    if call.form == "api":
        return call.text[:100].partition(" {")[0]
    if call.program in _PACKERS and (dump := _DUMPS.search(" ".join(call.launcher))):
        return dump[0]
    if call.program in _NO_SUBCOMMAND:
        return call.program
    if script := script_of(call):
        name = basename(script) if is_file(script) else script.removeprefix("./")
        return " ".join([name[:100], *_mode(call, script)])
    if call.program == "ssh":
        return " ".join(["ssh", *_remote_words(call)])
    subcommands = _subcommands(call)
    inside = _DUMPS.findall(" ".join(call.args[:40]))[:1] if subcommands[-1:] == ["exec"] else []
    return _TARGETED.sub("", " ".join(inside or [call.program, *subcommands]))


def script_of(call: Call) -> str:
    """The project's script or module that the call runs."""
    if call.form != "shell":
        return ""
    if call.program in INTERPRETERS:
        return "" if call.body else next((word for word in call.operands if "." in word or word == "artisan"), "")
    spelled = "".join(call.launcher[-1:])
    is_own = spelled.startswith(("./", "bin/", "scripts/")) and call.program not in _ONE_SUBCOMMAND
    return spelled if is_own or is_file(spelled.replace("mkfs.", "")) else ""


def _mode(call: Call, script: str) -> list[str]:
    """`migrate` in `manage.py migrate`, and `predict` in `model.py --mode predict`."""
    following = call.args[call.args.index(script) + 1 :] if script in call.args else call.args
    if mode := _MODE.search(" ".join(following[:60])):
        return [mode[1]]
    is_manager = basename(script) in ("manage.py", "setup.py", "artisan", "rails")
    verbs = (word for word in following[:1] if is_manager or (word in _VERBS and "test" not in script))
    return [word for word in verbs if _PLAIN.fullmatch(word)]


def _remote_words(call: Call) -> list[str]:
    words = " ".join(call.operands[1:]).split()
    return [word for word in words if _PLAIN.fullmatch(word) and word != "sudo"][:2]


def _subcommands(call: Call) -> list[str]:
    # What follows a flag may be its value, so it counts only if it is a plain verb.
    words = [
        word
        for before, word in pairwise(("", *call.args[:16]))
        if _PLAIN.fullmatch(word) and (not before.startswith("-") or "=" in before or word in _VERBS | _GROUPS)
    ]
    if call.program in _TWO_SUBCOMMANDS:
        return words[:2]
    taken = 0
    while taken < min(len(words), 2) and (
        words[taken] in _GROUPS or (words[taken] == "run" and call.program in _RUN_SCRIPTS)
    ):
        taken += 1
    if call.program == "git" and words[:1] == ["config"]:
        return ["config"]
    if taken or call.program in _ONE_SUBCOMMAND:
        return words[: taken + 1]
    if words[1:2] and words[0] not in _VERBS and words[1] in _VERBS and call.args[:2] == tuple(words[:2]):
        return words[:2]
    is_first = call.args[:1] == tuple(words[:1]) and not re.search("dump|restore|backup", call.program)
    return [word for word in words[:1] if word in _VERBS or is_first or call.program in ("kubectl", "docker")]
