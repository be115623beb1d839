"""Reduce a command that one run typed to the form that any run could type."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hardwon.learn.words import is_file
from hardwon.model.commands import Purpose
from hardwon.programs import ASSIGNMENT, Command, Trait, unwrap
from hardwon.programs.command import parts_of

PATHS = "<paths>"

_MAX_LENGTH = 200
_MAX_WORDS = 60
_HAZARDS: tuple[Trait, ...] = ("destroys", "opens_up", "bypasses", "deploys")
_NO_PROJECTS: tuple[Trait, ...] = ("is_incidental", "is_version_control", "is_forge", "idles", "views", "handles_files")
_PURPOSES: dict[Trait, Purpose] = {"formats": "format", "tests": "test", "builds": "build", "checks": "lint"}
_SETS_UP = frozenset({"setup", "bootstrap", "install", "deps", "dependencies"})
_PLAIN_VERBS = frozenset({"test", "build", "lint", "fmt", "format"})
_FILLERS = frozenset({"run", "all", "ci", "dev", "unit"})
_PLAIN = re.compile(r"[\w@%+=:,./*\[\]-]{1,80}", re.ASCII)
_NAMES_A_PLACE = re.compile(r"(?i)config|ext|dir|path|file|project|root|cov|report|require|import")
_ONE_RUNS = re.compile(
    r"(?i:token|secret|passw|key)\w*=|"
    r"(?:^|[=:,])(?:/|[A-Za-z]:/)|://|\.\./|REDACTED|\d{5}|\b(?=[a-f]*\d)[\da-f]{7,}\b|\d{4}-\d\d-\d\d"
)
_SETTINGS = re.compile(r"(?i)\.(?:toml|ya?ml|json|ini|cfg|txt|xml|sln|[cf]sproj)$|config|rc(?:\.\w+)?$|file$")


@dataclass(frozen=True)
class CommandForm:
    purpose: Purpose
    part: str
    tool: str
    script: str
    command: str
    is_narrowed: bool


def form_of(command: Command, root: str = "") -> CommandForm | None:
    """None when it has no such purpose, is not safe to offer, or cannot be told apart from one run's values."""
    if "/" in "".join(command.launcher[-1:]) and command.facts.always(command.program, "idles", "handles_files"):
        command = replace(command, program=f"{command.program}.sh")  # `scripts/test` is not the system's `test`
    if len(command.args) > _MAX_WORDS or not (purpose := purpose_of(command)):
        return None
    launcher, arguments = _launcher(command, root), _Arguments(command, purpose)
    words = [*launcher, *arguments.kept]
    if not launcher or any(not _PLAIN.fullmatch(word) or _ONE_RUNS.search(word) for word in words):
        return None
    text = shlex.join(words) + f" {PATHS}" * arguments.lacks_paths
    tool = " ".join([*launcher, *_verb(command)])
    is_narrowed = arguments.is_narrowed or any(ASSIGNMENT.match(word) for word in {*command.launcher} - {*launcher})
    part = " ".join([*command.values("part"), *(one for by in command.wrappers for one in by.values("part"))])
    script = " ".join(name for name in command.scripts if name in _verb(command))
    form = CommandForm(purpose, part if part in text else "", tool, script, text, is_narrowed)
    return form if len(text) <= _MAX_LENGTH else None


def purpose_of(command: Command) -> Purpose | None:
    found = [purpose for trait, purpose in _PURPOSES.items() if command.does(trait)]
    if _sets_up(command):
        found.insert(0, "setup")
    if not found or not _is_a_projects(command):
        return None
    return "lint" if found[0] == "format" and command.does("only_reports") else found[0]


def _sets_up(command: Command) -> bool:
    """It installs what the project declares. To add one package is a step of one task."""
    if names := command.scripts or _own_script(command):
        return _SETS_UP.issuperset({*parts_of(names[0])} - _FILLERS or {""})
    is_declared = all(re.fullmatch(r"\.(?:\[.*\])?", name) for name in command.packages)
    return command.does("installs") and is_declared and not {"add", "require"} & {*command.args}


def _is_a_projects(command: Command) -> bool:
    if command.only_asks or any(map(command.does, _NO_PROJECTS)):
        return False
    if any(one.does(hazard) for one in (command, *command.wrappers) for hazard in _HAZARDS):
        return False
    if command.scripts:
        return True
    if _own_script(command):
        # `run_tests.sh` and `manage.py test` are for any task. `test_login_bug.py` is not.
        name, verb = _own_script(command)[0], "".join(command.verb[command.does("interprets") :][:1])
        return _names_a_purpose(command, name) or (verb in _PLAIN_VERBS and "test" not in name)
    if command.does("checks") and not _checks_code(command):
        return False
    # A program of which nothing is known may be the very product, whose `check` is no linter.
    return command.program in command.facts.said_of or "".join(command.verb[:1]) in _PLAIN_VERBS


def _checks_code(command: Command) -> bool:
    """`kubectl rollout status` checks something too."""
    is_named_so = any(_names_a_purpose(command, word) for word in command.verb)
    return is_named_so or command.facts.always(command.program, "checks", "formats")


def _names_a_purpose(command: Command, name: str) -> bool:
    words = {*parts_of(name)} - _FILLERS
    return len(words) == 1 and any(words <= known for known in (_SETS_UP, *map(command.facts.words, _PURPOSES)))


def _verb(command: Command) -> tuple[str, ...]:
    """What follows `runtests.py` is the name of a test."""
    if command.scripts[1:]:
        # In `just test cart`, the last word is no script.
        known = {word for trait in _PURPOSES for word in command.facts.words(trait)}
        ends = [at + 1 for at, word in enumerate(command.verb) if not known.isdisjoint(parts_of(word))]
        return command.verb[: max(ends, default=len(command.verb))]
    is_named = any(_names_a_purpose(command, name) for name in _own_script(command))
    return command.verb[: command.does("interprets")] if is_named else command.verb


def _own_script(command: Command) -> tuple[str, ...]:
    """The name of the file that it runs, without its ending."""
    spelled = "".join(command.launcher[-1:])
    if command.does("interprets"):
        spelled = "".join(command.verb[:1])
    elif command.program in command.facts.said_of:
        return ()
    return (posixpath.basename(spelled).partition(".")[0],) if "/" in spelled or "." in spelled else ()


def _launcher(command: Command, root: str) -> list[str]:
    """Without `timeout 60`, and without the variables that lead into one machine."""
    words = list(command.launcher)
    if unwrap([*words, *command.args]).launcher != command.launcher:
        return []  # it was fed by a pipe, or run by another shell
    for wrapper in reversed(command.wrappers):
        start = len(wrapper.launcher) - 1
        if wrapper.does("is_incidental"):
            del words[start : start + len(wrapper.args)]
        elif wrapper.program in ("sudo", "doas", "xargs"):
            return []
    words = [word.removeprefix(f"{root}/") if root else word for word in words]
    return [
        word for word in words if not (ASSIGNMENT.match(word) and re.search(r"[=:][/~]|\$", word) and "://" not in word)
    ]


class _Arguments:
    """Sorts a command's arguments into those of the project and those of one run."""

    def __init__(self, command: Command, purpose: Purpose) -> None:
        self._command = command
        self._purpose = purpose
        filters = command.matching("flags.test_filter") if purpose == "test" else []
        filters = [form for form in filters if not form.text.startswith("*")] or filters
        self._filters = {flag for form in filters for flag in form.flags}
        self._incidental = {flag for form in command.matching("flags.incidental") for flag in form.flags}
        self._parts = {flag for form in command.matching("flags.part") for flag in form.flags}
        self._folders: list[str] = []
        self.is_narrowed = False
        kept = list(self._sorted())
        paths = [] if self.is_narrowed and not all(map(_is_whole, self._folders)) else self._folders
        kept = [word for word in kept if word in paths or word not in self._folders]
        self.kept = kept[:-1] if kept[-1:] == ["--"] else kept
        self.lacks_paths = self.is_narrowed and not paths and command.does("needs_paths")

    def _sorted(self) -> Iterator[str]:
        args, verb = list(self._command.args), list(_verb(self._command))
        while args:
            word = args.pop(0)
            if verb and posixpath.basename(word) == verb[0]:
                del verb[0]
                yield word
            elif word.startswith("-"):
                yield from self._flag(word, args, verb)
            elif verb or self._purpose == "setup" or word in ("run", "discover"):
                yield word
            else:
                yield from self._operand(word)

    def _flag(self, word: str, rest: list[str], verb: list[str]) -> list[str]:
        """Takes its value from the rest."""
        names = [flag.partition("=")[0] for flag in self._command.flags_in(word)]
        name, following = names[-1], "".join(rest[:1])
        is_attached = "=" in self._command.flags_in(word)[-1] or word == "--"
        if f"{word[:2]}=" in self._incidental and (word[2:].isdigit() or len(names) > 1):
            return []  # `-j8`, `-rA`
        is_filter = name in self._filters and not (verb and name in self._parts)
        is_known = is_filter or f"{name}=" in self._incidental or name in self._command.value_flags
        is_open = bool(following) and not is_attached and not following.startswith("-") and [following] != verb[:1]
        may_be_value = name not in self._incidental and (
            _NAMES_A_PLACE.search(name) or _SETTINGS.search(following) or not _is_path(following)
        )
        value = [rest.pop(0)] if is_open and (is_known or may_be_value) else []
        if is_filter and (value or is_attached):
            self.is_narrowed = True
        elif not all(one in self._incidental or f"{one}=" in self._incidental for one in names):
            return [word, *value]
        return []

    def _operand(self, word: str) -> Iterator[str]:
        """A folder at the top of the repository is the project's. A file, a test's name or a deeper folder is not."""
        is_top = "/" not in word.removeprefix("./").removesuffix("/...").rstrip("/") and not re.search(
            r"\w[.:]+\w", word
        )
        is_of_tests = _is_whole(word) or word.strip("./") in self._command.facts.words("tests")
        is_name = bool(self._command.scripts) or (self._purpose == "test" and not is_of_tests)
        if is_top and not is_name and not ASSIGNMENT.match(word) and _PLAIN.fullmatch(word):
            self._folders.append(word)
            yield word
        else:
            self.is_narrowed = True


def _is_path(word: str) -> bool:
    return "/" in word or word in (".", "src", "tests", "test") or is_file(word)


def _is_whole(path: str) -> bool:
    return path in (".", "./", "./...")
