"""Tell whether a later call sets out to do what a failed one did."""

import re
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from posixpath import basename

from rapidfuzz import fuzz

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.commands.tools import split_call_text
from hardwon.learn.fixes.differences import (
    Difference,
    arguments_of,
    difference,
    in_short,
    one_wraps_the_other,
    respells,
    similarity,
    targets,
    without,
)
from hardwon.learn.fixes.packages import read_install
from hardwon.learn.fixes.quoting import quoted_for_the_shell
from hardwon.learn.rules import Rule, Table
from hardwon.learn.words import is_file, mentions

_FILTER = re.compile(r"\| ?(jq|yq|awk|xargs) ")
_NOT_FOUND = re.compile(r"(?i)not (?:found|find|exist)")
_LONG_STRING = re.compile(r"""(?s)("{3}|'{3}).*?\1""")
_NUMBERED_ID = re.compile(r"\b(?:[A-Z]{2,10}-\d{1,9}|\d{6,20})\b")
_REJECTS_A_NAME = re.compile(
    r"(?i)not (?:found|exist|match|recogni|a valid|supported|available|an? )|no such|unknown|unrecogni|invalid"
    r"|(?:cannot|can't|could not|couldn't|unable to) (?:find|open|locate|stat|access|resolve)|no match|no longer"
    r"|deprecated|removed|don't know|no (?:rule|module)|missing|KeyError|must be one of|already|in use|exists"
    r"|not enough|unsupported|ambiguous|no task|does not contain"
)
_MISSING_PROGRAM = re.compile(r"not found|No module named|No such file|not recognized|not installed")
_WRONG_FORMAT = re.compile(r"(?i)format|not an? |signature not|magic|does not look like")


class Likeness(IntEnum):
    NONE = 0
    LOOSE = 1
    """A target was respelled or replaced, or another program was run on it."""
    CLOSE = 2
    """The same targets, with other flags, variables or runner."""
    SAME = 3


@dataclass(frozen=True)
class _Pair:
    failed: Call
    later: Call
    error: str

    @cached_property
    def change(self) -> Difference:
        return difference(self.failed, self.later)

    @cached_property
    def before(self) -> list[str]:
        return arguments_of(self.failed)

    @cached_property
    def after(self) -> list[str]:
        return arguments_of(self.later)

    @cached_property
    def lost(self) -> list[str]:
        return without(targets(self.before), self.after)

    @cached_property
    def gained(self) -> list[str]:
        return [word for word in without(targets(self.after), self.before) if not _follows_flag(self.after, word)]

    @cached_property
    def added(self) -> list[str]:
        return [word for word in without(self.after, self.before) if not word.startswith("-")]


RETRY: Table[_Pair, Likeness] = Table("retry", Likeness.CLOSE, "It has the same targets.")


def retry_of(failed: Call, later: Call, error: str) -> Rule[Likeness]:
    return RETRY.judge(_Pair(failed, later, error))


@RETRY.rule(
    Likeness.NONE, fires="make ✗ error: bad flag → edit Makefile: -O9 => -O2", spares="make ✗ error: bad flag → make"
)
def is_another_kind(pair: _Pair) -> bool:
    """A command, an edit and a call of an API do not stand in for each other."""
    return pair.failed.form != pair.later.form


@RETRY.decides(
    fires="edit a.py: tax = 19 => tax = 21 ✗ String to replace not found → edit a.py: tax = 20 => tax = 21",
    spares="edit a.py: tax = 19 => tax = 21 ✗ String to replace not found → sed -i s/20/21/ a.py",
)
def edits_alike(pair: _Pair) -> Likeness | None:
    """An edit is made again when it has much the same text for the same file."""
    failed, later = pair.failed, pair.later
    if failed.form != "edit":
        return None
    same_file = not failed.writes or not later.writes or basename(failed.writes[0]) == basename(later.writes[0])
    is_alike = fuzz.token_set_ratio(failed.body[:1000], later.body[:1000]) >= (70 if same_file else 99)
    return Likeness.CLOSE if is_alike else Likeness.NONE


@RETRY.rule(
    Likeness.NONE,
    fires="python job.py ✗ error: no input → cat job.py",
    spares="python job.py ✗ error: no input → python job.py",
)
def only_shows(pair: _Pair) -> bool:
    """Printing a file or a listing does none of the work."""
    return pair.later.effect in (Effect.VIEW, Effect.NONE) and pair.failed.effect is not pair.later.effect


@RETRY.rule(
    Likeness.NONE,
    fires="git push ✗ error: rejected → git push --dry-run",
    spares="git push ✗ error: rejected → git push --force-with-lease",
)
def is_a_dry_run(pair: _Pair) -> bool:
    """Help, a version or a dry run does none of the work."""
    return pair.later.command.only_asks and not pair.failed.command.only_asks


@RETRY.rule(
    Likeness.NONE,
    fires="curl localhost/api | jq .id ✗ jq: error: Cannot index array → curl localhost/api",
    spares="curl localhost/api | jq .id ✗ curl: (7) Connection refused → curl localhost/api",
)
def drops_the_filter(pair: _Pair) -> object:
    """A pipe fails in its last stage, unless the first one speaks. Without the filter, it only looks at the input."""
    failed, later = pair.failed, pair.later
    is_the_filters = _FILTER.search(failed.text[:2000]) and f"{failed.program}: " not in pair.error
    return is_the_filters and failed.program == later.program and "|" not in later.text


@RETRY.rule(
    Likeness.NONE,
    fires="jira view SHOP-12 ✗ error: issue not found → jira view SHOP-21",
    spares="jira view SHOP-12 ✗ error: issue not found → jira view SHOP-12 --archived",
)
def asks_for_another_id(pair: _Pair) -> bool:
    """Nothing had that id. Which one to take instead is another question each time."""
    old, new = pair.failed.text[:4000], pair.later.text[:4000]
    return bool(_NOT_FOUND.search(pair.error)) and old != new and _NUMBERED_ID.sub("", old) == _NUMBERED_ID.sub("", new)


@RETRY.rule(
    Likeness.NONE,
    fires="npm run build ✗ error: out of memory → npm run lint",
    spares="npm run build ✗ error: Missing script: 'build' → npm run compile",
)
def has_another_verb(pair: _Pair) -> bool:
    """Another script or subcommand does other work, unless the error says that the first does not exist."""
    failed, later = pair.failed, pair.later
    has_verbs = failed.does("is_version_control") or failed.command.scripts or later.command.scripts
    if failed.program != later.program or not has_verbs or not later.verb:
        return False
    return any(not _rejects(pair.error, word, quoted=True) for word in failed.verb[-1:] if word not in later.verb)


@RETRY.rule(
    Likeness.NONE,
    fires="python -c 'import yaml' ✗ No module named yaml → python -c \"code = '''import yaml; yaml.load(f)'''\"",
    spares="python -c 'import yaml' ✗ No module named yaml → python -c 'import yaml; yaml.load(f)'",
)
def only_quotes_the_code(pair: _Pair) -> bool:
    """It puts the code that failed into a string, as when saving it to a file, and so runs none of it."""
    was, is_now = (len(_LONG_STRING.sub("", call.body)) < len(call.body) / 2 for call in (pair.failed, pair.later))
    return is_now and not was


@RETRY.rule(
    Likeness.CLOSE,
    fires="pytest tests ✗ error: no database → with-db pytest tests",
    spares="pytest tests ✗ error: no database → with-db pytest docs",
)
def changes_its_wrapper(pair: _Pair) -> bool:
    """One of the two is the other behind an unknown program."""
    return one_wraps_the_other(pair.failed, pair.later) and not pair.later.does("installs")


@RETRY.decides(
    fires="gcc -o app app.cpp ✗ undefined reference to std::cout → g++ -o app app.cpp",
    spares="gcc -o app app.cpp ✗ undefined reference to std::cout → gcc -o app app.cpp -lstdc++",
)
def has_another_program(pair: _Pair) -> Likeness | None:
    """Another program does the same work only as `g++` does for `gcc`, or a project's runner for a missing `pytest`."""
    if pair.failed.program == pair.later.program:
        return None
    return Likeness.LOOSE if _stands_in(pair.failed, pair.later, pair.error) else Likeness.NONE


@RETRY.rule(
    Likeness.CLOSE,
    fires="pip install app[dev] ✗ zsh: no matches found: app[dev] → pip install 'app[dev]'",
    spares="pip install app[dev] ✗ zsh: no matches found: app[dev] → pip install app",
)
def quotes_a_word(pair: _Pair) -> object:
    """It is the same command with quotes, after the shell complained."""
    return quoted_for_the_shell(pair.error, pair.failed.text, pair.later.text)


@RETRY.decides(
    fires="python -c 'import yaml' ✗ No module named yaml → python -c 'print(2 + 2)'",
    spares="python -c 'import yaml' ✗ No module named yaml → python -c 'import yaml'",
)
def has_other_code(pair: _Pair) -> Likeness | None:
    """Inline code is run again when most of it is the same."""
    old, new = pair.failed.body, pair.later.body
    if old != new and old and new:
        return Likeness.LOOSE if similarity(old, new) >= 65 else Likeness.NONE
    return Likeness.NONE if old != new and new in pair.later.args else None


@RETRY.decides(
    fires="pytest -k cart ✗ FAILED test_cart → pytest -k login",
    spares="pytest -k cart ✗ FAILED test_cart → pytest -k cart",
)
def picks_other_tests(pair: _Pair) -> Likeness | None:
    """Another filter of tests is no fix, and confirms one only if it still picks what failed. A timeout is apart."""
    old, new = pair.failed.test_filter, pair.later.test_filter
    if old == new or not pair.failed.does("tests") or "timed out" in pair.error:
        return None
    if not any(name in (old or pair.error) for name in new.split("|")):
        return Likeness.NONE
    others = [word for word in pair.change.added if not word.endswith(new) and word.startswith("-") and new]
    sets_a_variable = any("=" in word for word in pair.later.launcher if word not in pair.failed.launcher)
    return Likeness.SAME if len(others) <= (not old) and not sets_a_variable else None


@RETRY.decides(
    fires="pytest ✗ error: no database → pytest | tail", spares="pytest ✗ error: no database → pytest --create-db"
)
def has_the_same_words(pair: _Pair) -> Likeness | None:
    """It differs at most in how much it prints, in what filters that, or in the order of its words."""
    if pair.change.size:
        return None
    respells_a_path = any(f"./{arg}" in pair.later.args and f" {arg}:" in pair.error for arg in pair.failed.args[:50])
    is_same = [*map(in_short, pair.before)] == [*map(in_short, pair.after)]
    is_same = is_same and split_call_text(pair.failed.text) == split_call_text(pair.later.text)  # "7" is not 7
    return Likeness.SAME if is_same and pair.failed.body == pair.later.body and not respells_a_path else Likeness.CLOSE


@RETRY.rule(
    Likeness.NONE,
    fires="docker start db ✗ error: port in use → docker inspect db",
    spares="docker start db ✗ error: port in use → docker start -a db",
)
def only_queries(pair: _Pair) -> bool:
    """What failed was to change something, and this only asks."""
    return pair.failed.effect is Effect.CHANGE and pair.later.effect is Effect.QUERY


@RETRY.rule(
    Likeness.NONE,
    fires="pytest tests ✗ ERROR tests/api: no database → pytest tests/unit",
    spares="pytest tests ✗ ERROR tests/api: no database → pytest tests/api",
)
def goes_into_a_part(pair: _Pair) -> bool:
    """It takes only a part of the folder, and not the part that failed."""
    return any(
        word.startswith(target.rstrip("/.") + "/") and basename(word) not in pair.error
        for target in pair.lost
        for word in pair.added
    )


@RETRY.decides(
    fires="mypy cart.py ✗ error: bad return type → mypy login.py",
    spares="mypy cart.py ✗ error: bad return type → mypy --no-strict-optional cart.py",
)
def drops_a_target(pair: _Pair) -> Likeness | None:
    """A target may go only if it is respelled, the error rejects it, or it is an argument of the same script."""
    if not pair.lost:
        return None
    before, wanted = pair.before, targets(pair.before)
    if wanted[0] in pair.after and is_file(wanted[0]) and not _is_subcommand(before, pair.lost[0]):
        return Likeness.LOOSE
    for target in pair.lost:
        is_verb = target.isalpha() and _is_subcommand(before, target) and not read_install(pair.failed)
        is_replaced = bool(pair.added) or len(wanted) - len(pair.lost) > 1
        is_rejected = is_replaced and _rejects(pair.error, target, quoted=is_verb)
        if not (is_rejected or any(respells(target, word) for word in pair.added)):
            return Likeness.NONE
    return Likeness.LOOSE


@RETRY.decides(
    fires="pytest ✗ FAILED test_cart.py → pytest test_login.py",
    spares="pytest ✗ FAILED test_cart.py → pytest test_cart.py",
)
def checks_more(pair: _Pair) -> Likeness | None:
    """More tests or checks mend none. Some tests in place of all confirm nothing, unless the error names them."""
    if not pair.gained or not (pair.failed.does("tests") or pair.failed.does("checks")):
        return None
    if any(basename(target) in pair.error for target in pair.gained):
        return None
    if pair.change.size <= len(pair.gained) and any(map(is_file, targets(pair.before))):
        return Likeness.SAME
    return Likeness.NONE if pair.failed.does("tests") else None


@RETRY.decides(
    fires="./deploy.sh ✗ error: missing argument → ./deploy.sh staging",
    spares="./deploy.sh ✗ error: missing argument → ./deploy.sh --env staging",
)
def gains_a_first_target(pair: _Pair) -> Likeness | None:
    """A bare program with a target is another call, unless the error asked for one."""
    if not pair.gained or targets(pair.before) or _follows_any_flag(pair.after, pair.gained[0]):
        return None
    return Likeness.LOOSE if re.search(r"(?i)usage|specif|required|missing|argument", pair.error) else Likeness.NONE


@RETRY.rule(
    Likeness.LOOSE,
    fires="serve --port 80 ✗ error: port in use → serve --port 81",
    spares="serve --port 80 ✗ error: port in use → serve --port 80 --reuse",
)
def has_other_values(pair: _Pair) -> bool:
    """It has one more target, or another value for a flag."""
    return bool(pair.gained) or any(word not in pair.after for word in pair.before if not word.startswith("-"))


def _stands_in(failed: Call, later: Call, error: str) -> bool:
    """Another program does the same work: `g++` for `gcc`, a project's own runner for a missing `pytest`."""
    if failed.form != "shell" or later.does("handles_files") or (later.writes and later.writes != failed.writes):
        return False
    before, after = arguments_of(failed), arguments_of(later)
    wanted = [basename(target) for target in targets(before) if target != "..."]
    shared = [target for target in wanted if any(respells(target, word) for word in after)]
    if _MISSING_PROGRAM.search(error) and mentions(error, failed.program) and not is_file(failed.program):
        installs_it = later.effect is Effect.CHANGE and any(mentions(arg, failed.program) for arg in later.args[1:])
        if failed.does("tests"):
            return later.does("tests") and not any(
                basename(word) in wanted for word in later.operands[:1] if later.does("interprets")
            )
        return not installs_it and (bool(shared) or (bool(before) and before == after))
    if is_file(failed.program) and failed.program in (basename(arg).lower() for arg in later.operands[:1]):
        return later.effect is not Effect.CHANGE or later.program in ("source", ".")
    if not wanted or len(shared) < len(wanted):
        return any(is_file(target) for target in shared) and bool(_WRONG_FORMAT.search(error))
    return (before == after and len(before) > 1) or bool(_WRONG_FORMAT.search(error))


def _follows_flag(arguments: list[str], word: str) -> bool:
    at = arguments.index(word)
    return at > 0 and arguments[at - 1].startswith("-")


def _follows_any_flag(arguments: list[str], word: str) -> bool:
    return any(earlier.startswith("-") for earlier in arguments[: arguments.index(word)])


def _is_subcommand(arguments: list[str], word: str) -> bool:
    return arguments.index(word) < 2 and not _follows_flag(arguments, word)


def _rejects(error: str, target: str, *, quoted: bool) -> bool:
    """A subcommand is also a word that errors use, so it must stand apart to count."""
    name = basename(target.rstrip("/"))
    word = re.escape(name)
    apart = re.compile(rf"(?i)['\"`]{word}\b|: {word}(?:$|:)|(?:command|task|target|goal|choice|script):? {word}")
    lines = (line for line in error.split("\n") if mentions(line, name) and _REJECTS_A_NAME.search(line))
    return any(not quoted or apart.search(line) for line in lines)
