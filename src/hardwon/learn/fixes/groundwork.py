"""Credit the steps that a fix builds on, or that put it into effect."""

import re
from collections.abc import Sequence
from posixpath import basename
from typing import NamedTuple

from hardwon.learn.commands.call import Call
from hardwon.learn.fixes.clues import Change, Clues
from hardwon.learn.fixes.housekeeping import housekeeping
from hardwon.learn.fixes.relevance import weigh
from hardwon.learn.rules import Rule, Table

_ARCHIVE = re.compile(r"(?<![\w-])([\w-]+)\.(?:tar|tgz|zip)\b")
_MAKE_NOTHING = ("chmod", "chown", "chgrp", "rm", "rmdir", "kill", "pkill")
_VERBS = ("install", "add", "set", "create", "run", "config", "origin", "update")


class _Link(NamedTuple):
    change: Change
    credited: Call
    clues: Clues


class _Sequel(NamedTuple):
    change: Change
    credited: Change
    clues: Clues


GROUNDWORK: Table[_Link, bool] = Table("groundwork", False, "No step of the fix needs it.")
SEQUEL: Table[_Sequel, bool] = Table("sequel", False, "It puts no step of the fix into effect.")


def groundwork(
    changes: Sequence[Change],
    correction: Call | None,
    earlier: Sequence[Change],
    recent: Sequence[Change],
    clues: Clues,
) -> dict[Change, Rule[bool]]:
    """The rule that links each change to the fix, or refuses to. `earlier` are from before the error's last showing."""
    refused: dict[Change, Rule[bool]] = {}
    added: dict[Change, Rule[bool]] = {}
    for change in reversed([*earlier, *recent]):
        if change not in changes and change.is_evident and not housekeeping(change, clues).verdict:
            later = [one.call for one in (*changes, *added) if one.step.position >= change.step.position]
            for rule in (GROUNDWORK.judge(_Link(change, call, clues)) for call in [*later, correction] if call):
                if rule is not GROUNDWORK.otherwise:
                    (added if rule.verdict else refused)[change] = rule
    for change in recent:
        before = [one for one in (*changes, *added) if one.step.position <= change.step.position]
        rulings = (SEQUEL.judge(_Sequel(change, one, clues)) for one in before if change not in changes)
        added.update((change, rule) for rule in rulings if rule.verdict)
    return refused | added


@GROUNDWORK.rule(
    False,
    fires="./app ✗ No module named 'rich' → pip install wheel → pip install rich → ./app",
    spares="./app ✗ No module named 'rich' → virtualenv env → env/bin/pip install rich → ./app",
)
def is_done_again(link: _Link) -> bool:
    """A second go with the same program and verb, or at the same file, replaces the first."""
    call, earlier = link.credited, link.change.call
    is_same_verb = call.program == earlier.program and call.operands[:1] == earlier.operands[:1]
    return call.text == earlier.text or is_same_verb or (bool(call.writes) and call.writes == earlier.writes)


@GROUNDWORK.rule(
    True,
    fires="./app ✗ No module named 'yaml' → virtualenv env → env/bin/pip install pyyaml → ./app",
    spares="./app ✗ No module named 'yaml' → virtualenv env → pip install pyyaml → ./app",
)
def makes_what_is_used(link: _Link) -> bool:
    """It makes a file or a name that a step of the fix uses."""
    call, earlier, failed = link.credited, link.change.call, link.clues.failed
    made = () if earlier.program in _MAKE_NOTHING else earlier.writes or earlier.operands[-2:]
    made = (*made, *re.findall(r"'([\w-]+/[\w./-]+)'", link.change.step.report.output[-1500:]))
    made = (*made, *(found[1] for name in made if (found := _ARCHIVE.search(name))))
    names = [name for name in made if len(name) > 1 and name not in failed.args and not name.isdigit()]
    words = (*call.launcher, *call.args, *call.writes, call.folder, call.edit.after if call.edit else "")
    is_used = any(_uses(word, name) for name in names for word in words)
    return is_used and (earlier.program != call.program or bool(call.terms & earlier.terms - failed.terms))


@SEQUEL.rule(
    True,
    fires="./app ✗ error: REGION is not set → echo REGION=eu >> .env → source .env → ./app",
    spares="./app ✗ error: REGION is not set → echo REGION=eu >> .env → apt update → ./app",
)
def loads_what_was_written(one: _Sequel) -> object:
    """An edit of settings takes a reload, and one of dependencies an install that names no package."""
    call = one.change.call
    loads = not call.writes and (call.does("reloads") or (call.does("installs") and not call.command.packages))
    return one.credited.call.writes and loads and weigh(one.change, one.clues).value >= 1


@SEQUEL.rule(
    True,
    fires="./load a.csv ✗ error: not utf8 → iconv -t utf8 a.csv > b.csv → mv b.csv a.csv → ./load a.csv",
    spares="./load a.csv ✗ error: not utf8 → iconv -t utf8 a.csv > b.csv → mv b.csv c.csv → ./load a.csv",
)
def puts_it_in_place(one: _Sequel) -> bool:
    """It moves what the fix wrote over a file of the failure's."""
    call = one.change.call
    is_move = call.program in ("mv", "cp") and len(call.operands) == 2 and call.operands[0] in one.credited.call.writes
    return is_move and basename(call.operands[1]) in one.clues.files


@SEQUEL.rule(
    True,
    fires="uv sync ✗ uv: command not found → ./install-uv.sh ✓ Now source /opt/py/env → . /opt/py/env → uv sync",
    spares="uv sync ✗ uv: command not found → ./install-uv.sh ✓ Now source /opt/py/env → . /etc/profile → uv sync",
)
def loads_what_was_installed(one: _Sequel) -> bool:
    """An installer ends by saying which file to source, or which folder to put on the path."""
    if one.change.call.program not in ("source", ".", "export") or one.change.step is one.credited.step:
        return False
    paths = re.findall(r"(?:/[\w.-]+){2,}", one.change.call.text[:500])
    return any(re.search(rf"{re.escape(path)}(?![\w/-])", one.credited.step.report.output[-2000:]) for path in paths)


def _uses(word: str, name: str) -> bool:
    name = name.removeprefix("./").rstrip("/")
    parts = re.split(r"""[=:\s'"]""", word[:2000])
    return any(part == name or part.endswith(f"/{name}") or f"{name}/" in part for part in parts) and name not in _VERBS
