"""Tell whether a later call sets out to do what a failed one did."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from posixpath import basename, splitext

from rapidfuzz import fuzz

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.commands.effects import FILE_TOOLS, only_asks
from hardwon.learn.fixes.giving_up import gives_up
from hardwon.learn.fixes.packages import read_install
from hardwon.learn.words import is_file, mentions, split_words, vocabulary

TEST_RUNNERS = vocabulary("pytest unittest jest vitest mocha rspec phpunit runtests.py test")
_MAX_WORDS = 200
_COSMETIC = re.compile(
    r"-[vq]+|--(?:verbose|quiet|silent|no-colou?r|no-ansi|no-pager|trace|no-header|short|porcelain|oneline|no-progress|colou?r=.*|tb=.*)"
    r"|--|env|time|nohup|exec"
)
_PAYLOAD_FLAGS = vocabulary("-c -e -m -f -r --command --execute --eval --file")
_REJECTS_A_NAME = re.compile(
    r"(?i)not (?:found|exist|match|recogni|a valid|supported|available|an? )|no such|unknown|unrecogni|invalid"
    r"|(?:cannot|can't|could not|couldn't|unable to) (?:find|open|locate|stat|access|resolve)|no match|no longer"
    r"|deprecated|removed|don't know|no (?:rule|module)|missing|KeyError|must be one of|already|in use|exists"
    r"|not enough|unsupported|ambiguous"
)
_PICKS_TESTS = re.compile(r"-[knte]|-{1,2}(?:run|filter|name|grep|example|tests?|testNamePattern)|-Dtest=.*|-R")
_TEST_FAILED = re.compile(r"\bFAIL|Assertion")
_MISSING_PROGRAM = re.compile(r"not found|No module named|No such file|not recognized|not installed")
_WRONG_FORMAT = re.compile(r"(?i)format|not an? |signature|magic|does not look like")


class Kinship(IntEnum):
    NONE = 0
    LOOSE = 1
    """A target was respelled or replaced, or another program was run on it."""
    CLOSE = 2
    """The same targets, with other flags, variables or runner."""
    SAME = 3


@dataclass(frozen=True)
class Difference:
    added: tuple[str, ...]
    removed: tuple[str, ...]

    @property
    def size(self) -> int:
        return len(self.added) + len(self.removed)


def difference(failed: Call, later: Call) -> Difference:
    before, after = _words(failed), _words(later)
    moved = [f"cd {later.folder}"] if later.folder and later.folder != failed.folder and later.folder != "." else []
    return Difference((*moved, *_without(after, before)), tuple(_without(before, after)))


def kinship(failed: Call, later: Call, error: str) -> Kinship:
    if failed.form != later.form:
        return Kinship.NONE
    if failed.edit and later.edit and failed.form == "edit":
        return _of_edits(failed, later)
    if later.effect in (Effect.VIEW, Effect.NONE) and failed.effect is not later.effect:
        return Kinship.NONE
    if only_asks(later.program, later.args) and not only_asks(failed.program, failed.args):
        return Kinship.NONE
    if gives_up(failed, later, error):
        return Kinship.NONE
    if failed.program != later.program:
        return Kinship.LOOSE if _stands_in(failed, later, error) else Kinship.NONE
    if failed.body != later.body and bool(failed.body) != bool(later.body) and later.body in later.args:
        return Kinship.NONE
    if failed.body != later.body and failed.body and later.body:
        return Kinship.LOOSE if _likeness(failed.body, later.body) >= 65 else Kinship.NONE
    change = difference(failed, later)
    if _runs_tests(failed) and (picked := _picked_tests(failed)) and _TEST_FAILED.search(error):
        if not any(name in picked for name in _picked_tests(later).split("|")):
            return Kinship.NONE
        if picked != _picked_tests(later) and not any(word.startswith("-") or "=" in word for word in change.added):
            return Kinship.SAME  # more tests were run, the failed one among them
    if _runs_tests(failed) and any(map(_PICKS_TESTS.fullmatch, change.added)) and "timed out" not in error:
        names = [word.rpartition("=")[2] for word in change.added if "=" in word or not word.startswith("-")]
        if not all(word.isdigit() or word == "auto" for word in names):
            return Kinship.SAME if all(word in error for word in names) and not change.removed else Kinship.NONE
    if not change.added and not change.removed:
        same_order = _arguments(failed) == _arguments(later) and failed.body == later.body
        return Kinship.SAME if same_order else Kinship.CLOSE
    return _of_arguments(failed, later, error)


def _runs_tests(call: Call) -> bool:
    return (
        any(
            re.search(r"(?:^|[/_.-]|py|c)(?:tests?|spec)(?:$|[/_.:])", word)
            for word in (call.program, *call.operands[:1])
        )
        or call.program in TEST_RUNNERS
    )


def _picked_tests(call: Call) -> str:
    """The pattern that chooses which tests run, or nothing when all do."""
    pairs = pairwise(word for arg in call.args for word in (arg.split("=", 1) if arg.startswith("-") else [arg]))
    return next((value for flag, value in pairs if _PICKS_TESTS.fullmatch(flag) and flag not in ("-n", "-e")), "")


def _of_edits(failed: Call, later: Call) -> Kinship:
    same_file = not failed.writes or not later.writes or basename(failed.writes[0]) == basename(later.writes[0])
    likeness = fuzz.token_set_ratio(failed.body[:1000], later.body[:1000])
    return Kinship.CLOSE if likeness >= (70 if same_file else 99) else Kinship.NONE


def _of_arguments(failed: Call, later: Call, error: str) -> Kinship:
    before, after = _arguments(failed), _arguments(later)
    wanted, later_targets = targets(before), targets(after)
    added = [word for word in _without(after, before) if not word.startswith("-")]
    lost = [target for target in wanted if target not in after]
    if failed.effect is Effect.CHANGE and later.effect is Effect.QUERY:
        return Kinship.NONE
    if (
        len(before) > 1
        and len(after) > 1
        and not {*before} & {*after}
        and not any(_respells(old, new) for old in before for new in after)
    ):
        return Kinship.NONE
    if not lost:
        gained = [target for target in later_targets if target not in before and not _follows_flag(after, target)]
        if gained and failed.program in TEST_RUNNERS and not any(basename(target) in error for target in gained):
            return Kinship.NONE
        if gained and not wanted and not _follows_any_flag(after, gained[0]):
            return Kinship.LOOSE if re.search(r"(?i)usage|specif|required|missing|argument", error) else Kinship.NONE
        return Kinship.CLOSE if _keeps_values(before, after) and not gained else Kinship.LOOSE
    kept = len(wanted) - len(lost)
    same_script = bool(wanted) and wanted[0] in after and is_file(wanted[0]) and not _is_subcommand(before, lost[0])
    for target in lost:
        if any(word.startswith(target.rstrip("/.") + "/") and basename(word) not in error for word in added):
            return Kinship.NONE  # only a part of the folder, and not the part that failed
        respelled = any(_respells(target, word) for word in added)
        is_verb = target.isalpha() and _is_subcommand(before, target) and not read_install(failed)
        rejected = _rejects(error, target, quoted=is_verb) and (bool(added) or kept > 1)
        if not (respelled or rejected or same_script):
            return Kinship.NONE
    return Kinship.LOOSE


def _stands_in(failed: Call, later: Call, error: str) -> bool:
    """Another program does the same work: `g++` for `gcc`, a project's own runner for a missing `pytest`."""
    if failed.form != "shell" or later.program in FILE_TOOLS or (later.writes and later.writes != failed.writes):
        return False
    before, after = _arguments(failed), _arguments(later)
    wanted = [basename(target) for target in targets(before) if target != "..."]
    shared = [target for target in wanted if any(_respells(target, word) for word in after)]
    if _MISSING_PROGRAM.search(error) and mentions(error, failed.program) and not is_file(failed.program):
        installs_it = later.effect is Effect.CHANGE and any(mentions(arg, failed.program) for arg in later.args[1:])
        if failed.program in TEST_RUNNERS:
            return later.program in TEST_RUNNERS or any(basename(arg) in TEST_RUNNERS for arg in later.operands[:1])
        return not installs_it and (bool(shared) or (bool(before) and before == after))
    if is_file(failed.program) and failed.program in (basename(arg).lower() for arg in later.operands[:1]):
        return later.effect is not Effect.CHANGE or later.program in ("source", ".")
    if not wanted or len(shared) < len(wanted):
        return any(is_file(target) for target in shared) and bool(_WRONG_FORMAT.search(error))
    return (before == after and len(before) > 1) or bool(_WRONG_FORMAT.search(error))


def _words(call: Call) -> list[str]:
    launcher = [word for word in call.launcher[:_MAX_WORDS] if not _COSMETIC.fullmatch(word)]
    return [*launcher, *_arguments(call), *call.writes]


def _arguments(call: Call) -> list[str]:
    """`--flag=value` as two words, and without what changes only how much is printed."""
    words: list[str] = []
    for arg in call.args[:_MAX_WORDS]:
        if not _COSMETIC.fullmatch(arg):
            words += arg.split("=", 1) if arg.startswith("--") else [arg.removeprefix("./") or arg]
    return words


def targets(arguments: Sequence[str]) -> list[str]:
    """What a command works on: its operands, but for plain values of its flags."""
    return [
        word
        for flag, word in zip(["", *arguments], arguments, strict=False)
        if not word.startswith("-")
        and (not flag.startswith("-") or flag in _PAYLOAD_FLAGS or is_file(word) or " " in word or "://" in word)
    ]


def _follows_flag(arguments: list[str], word: str) -> bool:
    at = arguments.index(word)
    return at > 0 and arguments[at - 1].startswith("-")


def _follows_any_flag(arguments: list[str], word: str) -> bool:
    return any(earlier.startswith("-") for earlier in arguments[: arguments.index(word)])


def _is_subcommand(arguments: list[str], word: str) -> bool:
    return arguments.index(word) < 2 and not _follows_flag(arguments, word)


def _keeps_values(before: list[str], after: list[str]) -> bool:
    return all(word in after for word in before if not word.startswith("-"))


def _respells(old: str, new: str) -> bool:
    """The same target, written another way: `app/cli.py` as `app.cli`, or a query with one more clause."""
    if basename(old) == basename(new):
        return True
    if " " in old:
        return _likeness(old, new) >= 75 and _keeps_subject(old, new)
    old_words, new_words = (set(split_words(splitext(word)[0])) for word in (old, new))
    return bool(old_words) and (old_words <= set(split_words(new)) or (is_file(old) and new_words == old_words))


def _keeps_subject(old: str, new: str) -> bool:
    """A query keeps its verb and the table that it is about."""
    subject = re.search(r"(?i)\b(?:from|into|update|table) (\w+)", old[:2000])
    if not subject:
        return True
    return old.lower().split()[0] == new.lower().split()[0] and fuzz.partial_ratio(subject[1], new[:2000]) >= 85


def _rejects(error: str, target: str, *, quoted: bool) -> bool:
    """A subcommand is also a word that errors use, so it must stand apart to count."""
    name = basename(target.rstrip("/"))
    if quoted and not re.search(
        rf"(?i)['\"`]{name}\b|: {name}(?:$|\n|:)|(?:command|task|target|goal|choice):? {name}", error
    ):
        return False
    return any(mentions(line, name) and _REJECTS_A_NAME.search(line) for line in error.split("\n"))


def _likeness(one: str, other: str) -> float:
    return fuzz.ratio(one[:3000], other[:3000])


def _without(words: Sequence[str], others: Sequence[str]) -> list[str]:
    unwanted = set(others)
    return [word for word in words if word not in unwanted]
