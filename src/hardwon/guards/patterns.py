"""A pattern is a command as people write it. It concerns each command that has its program, its words and its flags."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from posixpath import basename, normpath
from typing import NamedTuple

from hardwon.guards.lines import Run, read_line
from hardwon.programs import ASSIGNMENT, Command
from hardwon.programs.forms import Operand

_PLACEHOLDER = re.compile(r"<[A-Za-z][\w-]{0,40}>")
_AND_SO_ON = re.compile(r" (?:\.\.\.|…)$")
_PROGRAM = re.compile(r"[\w.+@:\[-]+")


def fault_in(pattern: str, *, may_chain: bool = False) -> str | None:
    """Why it is no pattern."""
    wanted = read_pattern(pattern)
    if not wanted or not all(_PROGRAM.fullmatch(run.layers[-1].program) for run in wanted):
        return "write a command that begins with its program, such as `git push --force`"
    if any(run.layers[-1].program.startswith("-") for run in wanted):
        return "begin with the program, as in `git commit --no-verify`"
    if len(wanted) > 1 and not may_chain:
        return "write one command or one pipeline, and give each further one a note of its own"
    if len(wanted) > 1 and not set(wanted[:-1]) <= wanted[-1].after:
        return "join its commands with `&&`, so that each has to pass"
    return None


@lru_cache(maxsize=4096)
def read_pattern(pattern: str) -> tuple[Run, ...]:
    """The last command of each of its pipelines. Of `bash -c 'make'`, that is `make`."""
    runs = runs_of(pattern)
    feeders = {run.fed_by for run in runs}
    outer = {id(layer) for run in runs for layer in run.layers[:-1]}
    return tuple(run for run in runs if run not in feeders and id(run.layers[-1]) not in outer)


@lru_cache(maxsize=4096)
def runs_of(pattern: str) -> tuple[Run, ...]:
    return read_line(_PLACEHOLDER.sub("*", _AND_SO_ON.sub("", pattern.strip()))).runs


def fits(wanted: Run, run: Run, *, as_spelled: bool = False) -> bool:
    """With `as_spelled`, `python3` is not `python`."""
    if wanted.fed_by and not any(fits(wanted.fed_by, feeder) for feeder in _feeders(run)):
        return False
    if _only_tries(run.layers[-1]) and not _only_tries(wanted.layers[-1]):
        return False
    if _only_lists(run.layers[-1], wanted.layers[-1]):
        return False
    variables = [word for layer in run.layers for word in _variables(layer)]
    if not all(any(_like(one, word) for word in variables) for one in _variables(wanted.layers[-1])):
        return False
    layers = iter(run.layers)
    if wanted.layers[-1].program == "export" and not wanted.layers[-1].launcher:  # variables alone
        return True
    return all(
        any(_fits_layer(one, layer, as_spelled) for layer in layers)
        for one in (*map(_without_launched, wanted.layers[:-1]), wanted.layers[-1])
    )


def needed_words(pattern: str) -> list[list[list[str]]]:
    """For each of its commands, what a line must hold to fit: one word out of each list."""
    return [_needed_words(run.layers[-1]) for run in read_pattern(pattern)]


def _needed_words(command: Command) -> list[list[str]]:
    if not command.launcher:
        return []
    aliases = [alias for alias, program in command.facts.aliases.items() if program == command.program]
    needs, groups = _read(command), command.spellings
    respelled = {word for group in groups for way in group for word in way.split()}
    words = [[one.word] for one in needs.operands if one.word not in respelled]
    leading = " ".join(one.word for one in needs.operands) + " "
    ways = [group for group in groups if any(leading.startswith(f"{way} ") for way in group)]
    # A flag's other spellings may be known only for a verb that the pattern leaves open.
    every = [" ".join(form.flags).split("|") for form in command.facts.forms("spellings", command.program)]
    names = sorted(flag.partition("=")[0] for flag in needs.flags)
    flags = [[name, *(way for group in every if name in group for way in group)] for name in names]
    return [[command.program, *aliases], *words, *ways[:1], *flags]


class _Arguments(NamedTuple):
    operands: list[Operand]
    flags: set[str]
    """In their first spelling, each with the value that it is known to have."""
    follows: dict[str, str]
    """The flag before each operand that may be its value."""


def _read(command: Command, spellings: Sequence[Sequence[str]] = ()) -> _Arguments:
    usual = {way: group[0] for group in spellings for way in group}
    found, last, is_past_flags = _Arguments([], set(), {}), "", False
    for item in _items(command):
        if isinstance(item, Operand) or is_past_flags:
            found.operands.append(operand := item if isinstance(item, Operand) else Operand(item, False))
            found.follows.update({operand.word: last} if operand.may_be_value else {})
        else:
            name, equals, value = item.partition("=")
            found.flags.add(last := usual.get(name, name) + equals + value)
            is_past_flags = item == "--" and (command.does("bundles_flags") or command.does("handles_files"))
    return found


def _items(command: Command) -> Iterator[Operand | str]:
    """The facts keep `rm -rf` whole, since PowerShell's `rm` takes `-WhatIf`. Here the shell is a POSIX one."""
    for item in command.items:
        is_cluster = isinstance(item, str) and item[1:].isalpha() and command.does("handles_files")
        yield from [f"-{letter}" for letter in str(item)[1:12]] if is_cluster else [item]


def _fits_layer(wanted: Command, command: Command, as_spelled: bool) -> bool:
    if wanted.program != command.program or not _fits_spelling(wanted, command, as_spelled):
        return False
    needs, has = _read(wanted, command.spellings), _read(command, command.spellings)
    flags = has.flags | {f"{flag}={word}" for word, flag in has.follows.items()}
    flags |= {flag.partition("=")[0] for flag in flags}
    if not all(any(_like(one.removesuffix("="), flag) for flag in flags) for one in needs.flags):
        return False
    # `--env prod` is `--env=prod`.
    words = [one.word for one in needs.operands if f"{needs.follows.get(one.word)}={one.word}" not in has.flags]
    verbs = len(wanted.verb)
    return any(_has_words(way, words, verbs, command) for way in _respellings(command, has.operands))


def _fits_spelling(wanted: Command, command: Command, as_spelled: bool) -> bool:
    """A program that the pattern names by its path is only that one."""
    needed, spelled = (normpath("".join(one.launcher[-1:])) for one in (wanted, command))
    if "/" in needed:
        return f"/{spelled}".endswith("/" + needed.lstrip("/"))
    return not as_spelled or needed == basename(spelled)


def _has_words(operands: Sequence[Operand], words: Sequence[str], verbs: int, command: Command) -> bool:
    """The verb comes first, so `git stash push` is no `git push`. Other operands may stand among the rest."""
    rest, known = iter(operands), command.facts.verbs | command.facts.words("groups")
    for number, word in enumerate(words):
        for operand in rest:
            if _like(word, operand.word) or _like(_as_path(word), _as_path(operand.word)):
                break
            if number < verbs and (not operand.may_be_value or operand.word in known):
                return False
        else:
            return False
    return True


def _respellings(command: Command, operands: list[Operand]) -> Iterator[list[Operand]]:
    yield operands
    for group in command.spellings:
        for way in map(str.split, group):
            if [one.word for one in operands[: len(way)]] == way:
                for other in group:
                    yield [*(Operand(word, False) for word in other.split()), *operands[len(way) :]]


def _without_launched(wrapper: Command) -> Command:
    return Command(wrapper.program, wrapper.args[:-1], wrapper.launcher)


def _only_tries(command: Command) -> bool:
    return command.args[-1:] == ("--version",) or command.does("rehearses") or command.does("asks")


def _only_lists(command: Command, wanted: Command) -> bool:
    """`git stash list` stashes nothing. A pattern with no verb is against the program itself."""
    further = command.verb[len(wanted.verb) :] if wanted.verb else ()
    return bool(further) and further[-1] in command.facts.words("lists")


def _variables(command: Command) -> list[str]:
    return list(filter(ASSIGNMENT.match, command.args if command.program == "export" else command.launcher))


def _feeders(run: Run) -> Iterator[Run]:
    while run.fed_by:
        yield (run := run.fed_by)


def _as_path(word: str) -> str:
    return word.removeprefix("./").rstrip("/") or word


def _like(wanted: str, word: str) -> bool:
    """Only `*` is a wildcard."""
    if "*" not in wanted:
        return wanted == word
    return fnmatchcase(word, wanted.replace("[", "[[]").replace("?", "[?]"))
