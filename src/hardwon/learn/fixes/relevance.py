"""Weigh how much a change bears on an error."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from posixpath import basename

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.errors.masks import mask
from hardwon.learn.fixes.intent import difference, targets
from hardwon.learn.steps import Step
from hardwon.learn.words import is_file, mentions, terms

BEARS_ON = 2.0
"""The weight from which a change counts as related."""

_MOST_FOR_NEARNESS = 2.5
"""Being about the same files and tool is one reason, however many signs of it there are."""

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
            r"permission|not permitted|denied|too open|read-?only|unsafe",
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
_SETS_VARIABLES = ("export", "source", ".", "unset")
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
        if self.call.effect is Effect.CHANGE or len(self.step.calls) > 1:
            return True
        printed = self.step.report.output[-2000:].strip()
        return not terms(printed) or _CHANGE_REPORTED.search(printed) is not None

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
        if self.is_housekeeping(change):
            return -1.0
        weight = self._answers_the_error(change) + min(self._concerns_the_command(change), _MOST_FOR_NEARNESS)
        return weight if change.is_evident else weight / 2 - 1

    def _answers_the_error(self, change: Change) -> float:
        call = change.call
        is_called_for = any(error.search(self.error) and remedy.search(call.text[:300]) for error, remedy in _CALLS_FOR)
        return (
            self._naming(call) + 3 * self.is_suggested(call) + 2 * is_called_for + 1.5 * bool(self._reports_on(change))
        )

    def _concerns_the_command(self, change: Change) -> float:
        call = change.call
        touches_its_files = bool(change.files & self.files or call.terms & self._target_terms)
        is_the_tools_file = any(self.failed.program in name.lower() for name in change.files)
        is_a_setting = any(map(_SETTINGS_FILE.search, change.files)) or call.program in _SETS_VARIABLES
        is_a_relative = _one_family(call.program, self.failed.program)
        return (2 if call.writes else 1) * touches_its_files + 1.5 * is_the_tools_file + is_a_setting + is_a_relative

    def explains(self, change: Change) -> frozenset[str]:
        """The error's own names that the change touches or reports on."""
        return (change.call.terms & self.error_terms) - self.failed.terms | self._reports_on(change)

    def points_at(self, corrected: Call) -> bool:
        """The output blames what the correction took out, or names what it put in."""
        change = difference(self.failed, corrected)
        return (
            any(mentions(self.error, word) for word in change.removed)
            or any(len(word) > 2 and mentions(self.output, word.partition("=")[0]) for word in change.added)
            or bool(terms(" ".join([*change.added, *change.removed])) & self.error_terms)
        )

    def is_housekeeping(self, change: Change) -> bool:
        """Notes, backups and commits fix nothing, unless the error is about them."""
        call = change.call
        if call.program == "git" and ({*call.operands[:1]} & {*_GIT_HOUSEKEEPING} or {"-b", "-c"} & {*call.args[1:2]}):
            return self.failed.program != "git" and not re.search(
                r"(?i)\bgit\b|commit|stage|tracked|\btag", self.output
            )
        made = call.writes or (call.operands[-1:] if call.program in ("cp", "touch", "mkdir") else ())
        names = [part for path in made for part in path.split("/") if _HOUSEKEEPING_FILE.search(part)]
        return bool(names) and not any(name in self.output or name in self.failed.text for name in names)

    @cached_property
    def _target_terms(self) -> frozenset[str]:
        """What the failed command works on, without its subcommand and the values of its flags."""
        first = [operand for operand in self.failed.operands[:1] if not is_file(operand)]
        return terms(" ".join(targets(self.failed.args))) - terms(" ".join(first))

    def _reports_on(self, change: Change) -> frozenset[str]:
        lines = [] if change.call.writes else change.step.report.output[-1500:].split("\n")
        printed = "\n".join(filter(_CHANGE_REPORTED.search, lines))
        return (terms(printed) & self.error_terms) - self.failed.terms - terms(change.call.program)

    def _naming(self, call: Call) -> float:
        """The error's own names count most, then those that it repeats from the command."""
        shared = call.terms & self.error_terms
        own, repeated = shared - self.failed.terms, shared & self.failed.terms
        if shared:
            return min(3.0 * bool(own) + 1.5 * bool(repeated) + 0.5 * (len(shared) - 1), 7.0)
        names, known = (
            [term for term in sorted(found)[:100] if len(term) > 3] for found in (call.terms, self.error_terms)
        )
        return 1.5 if any(name in term or term in name for name in names for term in known) else 0.0

    def is_suggested(self, call: Call) -> bool:
        """The failure's own output recommends this command."""
        if call.form != "shell" or not call.operands or call.operands[:1] == self.failed.operands[:1]:
            return False
        return mentions(self.output, f"{call.program} {call.args[0]}")


def _one_family(one: str, other: str) -> bool:
    return one == other or any({one, other} <= set(family.split()) for family in _FAMILIES)
