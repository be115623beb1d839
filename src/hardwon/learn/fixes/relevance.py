"""Weigh how much a change bears on an error."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from posixpath import basename

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.errors.masks import mask
from hardwon.learn.steps import Step
from hardwon.learn.words import is_file, mentions, terms

BEARS_ON = 2.0
"""The weight from which a change counts as related."""

# What a kind of error calls for, whatever names are involved.
_CALLS_FOR = tuple(
    (re.compile(error, re.IGNORECASE), re.compile(remedy, re.IGNORECASE))
    for error, remedy in (
        (
            r"no module named|cannot find (?:module|package)|command not found|: not found|can't locate|not installed"
            r"|cannot load such|ImportError|could not find|shared (?:object|librar)|class .* not found|module .* not found",
            r"\b(?:install|add|require|sync|activate|ldconfig|dump-?autoload)\b|PATH=|\bnpm (?:i|ci)\b",
        ),
        (
            r"permission|not permitted|access denied|too open|read-?only|unsafe",
            r"\b(?:chmod|chown|chattr|setfacl|grant)\b",
        ),
        (
            r"refused|(?:can't|cannot|could not|unable to) connect|not running",
            r"\b(?:(?:re)?start|up|serve)\b|-server|&$",
        ),
        (
            r"in use|\block(?:ed)?\b|already running|busy",
            r"\b(?:p?kill|killall|fuser|stop|unlock|shutdown)\b|rm .*(?:lock|pid)",
        ),
        (
            r"no such (?:table|column)|(?:relation|column|table) .*(?:not|n't) exist|migrat",
            r"migrat|upgrade|schema|\.sql\b",
        ),
        (
            r"stale|out of (?:date|sync)|outdated|mismatch|corrupt|lock ?file",
            r"\b(?:clean|lock|update|sync|rm -r)|cache",
        ),
        (r"no space|quota|out of memory|too many open", r"\b(?:rm|prune|clean|truncate|ulimit)\b"),
        (
            r"has no attribute|unexpected keyword|cannot import name|incompatible",
            r"\binstall\b.*(?:[=<>]=|<|-U|--upgrade)",
        ),
    )
)
_FAMILIES = (
    "python pip uv poetry pipenv conda venv virtualenv pytest tox mypy",
    "node npm pnpm yarn tsc jest vitest eslint vite",
    "ruby gem bundle rake rspec rails",
    "php composer phpunit",
    "psql createdb createuser dropdb pg_ctl pg_dump pg_restore",
    "cargo rustc rustup",
    "make cmake configure autoreconf gcc g++",
    "java javac mvn gradle",
)
_SETTINGS_FILE = re.compile(
    r"(?i)config|settings|rc(?:\.\w+)?$|\.(?:ini|toml|cfg|conf|cnf|env)$|file$|package\.json|requirements"
)
_HOUSEKEEPING_FILE = re.compile(
    r"(?i)\.(?:md|bak|orig|old|backup|log)$|~$|^(?:notes?|todo|changelog|changes|readme|license|authors|scratch|backups?)\b"
    r"|^\.(?:gitignore|gitattributes|editorconfig|gitkeep)$"
)
_GIT_HOUSEKEEPING = ("add", "commit", "tag", "branch", "push")
_CHANGE_REPORTED = re.compile(
    r"(?i)\b(?:(?:creat|install|updat|remov|delet|generat|appl[i]|start|sav|add|migrat|initiali[sz]|import|enabl|disabl"
    r"|clear|compil|fix|patch|load|restor|switch|renam|regist[e]r|configur|download|extract|convert|seed)(?:ed|ing)"
    r"|wrote|written|writing|built|done|success\w*)\b|^OK$"
)


@dataclass(frozen=True)
class Change:
    """A call that may have changed something, and its step."""

    step: Step
    call: Call

    @cached_property
    def is_evident(self) -> bool:
        """Its verb says that it changes something, or it behaves so: it is silent, or reports a change."""
        if self.call.effect is Effect.CHANGE:
            return True
        printed = self.step.report.output[-2000:].strip()
        return not printed or len(self.step.calls) > 1 or _CHANGE_REPORTED.search(printed) is not None

    @cached_property
    def files(self) -> set[str]:
        return {basename(path) for path in self.call.writes or self.call.operands if is_file(path) or self.call.writes}


@dataclass(frozen=True)
class Clues:
    """What a failure, and the looking around after it, point at."""

    failed: Call
    failure: Step
    error: str
    looks: Sequence[Step]

    @cached_property
    def error_terms(self) -> frozenset[str]:
        return (
            terms("\n".join(map(mask, self.error.split("\n"))))
            - terms(self.failed.program)
            - {"folder", "time", "temp"}
        )

    @cached_property
    def output(self) -> str:
        return "\n".join(self.failure.report.lines[-80:])

    @cached_property
    def files(self) -> set[str]:
        """Those that the command was run on, that the output points into, or in which the error's names were seen."""
        paths = [*self.failed.operands, self.failed.program, *self.failure.report.frames]
        for look in self.looks:
            if terms(look.report.output) & self.error_terms:
                paths += [operand for call in look.calls for operand in call.operands]
        return {basename(path) for path in paths if is_file(path)}

    def weigh(self, change: Change) -> float:
        call = change.call
        weight = self._naming(call.terms)
        if not change.call.writes and terms(change.step.report.output[-1500:]) & self.error_terms - self.failed.terms:
            weight += 1.5
        if self._is_suggested(call):
            weight += 3
        if change.files & self.files or call.terms & self.failed.terms - self._subcommand:
            weight += 2 if call.writes else 1
        if any(error.search(self.error) and remedy.search(call.text[:300]) for error, remedy in _CALLS_FOR):
            weight += 2
        if _one_family(call.program, self.failed.program):
            weight += 1
        if any(self.failed.program in name.lower() for name in change.files):
            weight += 1.5
        if any(_SETTINGS_FILE.search(name) for name in change.files) or call.program in (
            "export",
            "source",
            ".",
            "unset",
        ):
            weight += 1
        if self.is_housekeeping(change):
            return min(weight, 0.5) - 1
        return weight if change.is_evident else weight - 2.5

    def is_housekeeping(self, change: Change) -> bool:
        """Notes, backups and commits fix nothing, unless the error is about them."""
        call = change.call
        if call.program == "git" and call.operands[:1] and call.operands[0] in _GIT_HOUSEKEEPING:
            return self.failed.program != "git" and not re.search(
                r"(?i)\bgit\b|commit|stage|tracked|\btag", self.output
            )
        made = call.writes or (call.operands[-1:] if call.program in ("cp", "touch", "mkdir") else ())
        names = [part for path in made for part in path.split("/") if _HOUSEKEEPING_FILE.search(part)]
        return bool(names) and not any(name in self.output or name in self.failed.text for name in names)

    @property
    def _subcommand(self) -> frozenset[str]:
        return terms(" ".join(operand for operand in self.failed.operands[:1] if not is_file(operand)))

    def _naming(self, names: frozenset[str]) -> float:
        if shared := names & self.error_terms:
            return 3.0 if shared - self.failed.terms or len(shared) > 1 else 2.0
        longer = [(name, term) for name in names if len(name) > 3 for term in self.error_terms if len(term) > 3]
        return 1.5 if any(name in term or term in name for name, term in longer[:5000]) else 0.0

    def _is_suggested(self, call: Call) -> bool:
        """The failure's own output recommends this command."""
        if call.form != "shell" or not call.operands or call.operands[:1] == self.failed.operands[:1]:
            return False
        return mentions(self.output, f"{call.program} {call.args[0]}")


def _one_family(one: str, other: str) -> bool:
    return one == other or any({one, other} <= set(family.split()) for family in _FAMILIES)
