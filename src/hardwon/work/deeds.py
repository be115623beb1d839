"""What a task's steps did: the files that they changed and read, the check that passed, and the commits."""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hardwon.learn.commands.call import Call, Effect
from hardwon.learn.commands.tools import json_arguments
from hardwon.learn.errors.failures import Result
from hardwon.learn.skills.purposes import Purpose, purpose_of
from hardwon.learn.steps import Step
from hardwon.learn.words import is_file

_COMMITTED = re.compile(r"(?m)^\[[^\]\n]{1,200} ([0-9a-f]{7,40})\] ")
_PULL_REQUEST = re.compile(r"https://\S{1,200}/(?:pull|merge_requests)/\d+")
_WORKTREE = re.compile(r"^(?:\.claude/|\.)?worktrees/[^/]+/")
_DRIVE = re.compile(r"^[A-Za-z]:/")
_NO_PATH = re.compile(r"[*?$~{}<>|\s]|^-")
_MAX_PATH_LENGTH = 400
_READ_AT_MOST = 20_000
_SHOWS_FILES = ("cat", "head", "tail", "nl", "sed", "less", "bat")


class Overcome(NamedTuple):
    failed: Step
    passed: Step
    check: Call


@dataclass
class Deeds:
    root: str
    """The repository's folder, or empty if that is not known."""
    changed: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    """Each file's edits that stand, as before and after. It has none once they were all taken back."""
    read: dict[str, None] = field(default_factory=dict)
    check: tuple[Step, Call] | None = None
    """The last that passed, unless a file changed or a check failed after it."""
    overcome: list[Overcome] = field(default_factory=list)
    has_acted: bool = False
    """It did more than to look and check."""
    _is_committed: bool = False
    _failed: Step | None = None

    def follow(self, steps: Iterable[Step]) -> bool:
        """Returns whether they changed a file."""
        has_edited = False
        for step in steps:
            for call in step.completed:
                purpose = purpose_of(call)
                has_edited |= self._edit(step, call)
                self._undo(step, call)
                self.read |= dict.fromkeys(self._paths(step, call, _shown_by(call)))
                self.has_acted |= purpose is Purpose.WORK and call.effect is Effect.CHANGE and call.form == "shell"
                if _is_check(call) and step.result is Result.PASSED:
                    self._pass(step, call)
            if step.failure and step.failure.call and step.failure.call.form == "shell":
                self._failed = self._failed or (None if step.failure.call.effect is Effect.VIEW else step)
                self.check = None if _is_check(step.failure.call) else self.check
        return has_edited

    @property
    def is_reverted(self) -> bool:
        return bool(self.changed) and not any(self.changed.values())

    def _pass(self, step: Step, call: Call) -> None:
        if self._failed:
            self.overcome.append(Overcome(self._failed, step, call))
            self._failed = None
        if not self.check or call.does("tests") or not self.check[1].does("tests"):
            self.check = step, call

    def _edit(self, step: Step, call: Call) -> bool:
        paths = self._paths(step, call, call.writes if call.edit or call.does("edits_in_place") else ())
        before, after = (call.edit.before, call.edit.after) if call.edit else ("", call.text)
        for path in paths:
            edits = self.changed.setdefault(path, [])
            if edits[-1:] == [(after, before)]:
                edits.pop()
            else:
                edits.append((before, after))
            self.check = None
        return bool(paths)

    def _undo(self, step: Step, call: Call) -> None:
        if not call.does("is_version_control"):
            return
        self._is_committed |= call.verb[-1:] == ("commit",)
        if self._is_committed:
            undone = list(self.changed) if call.verb[-1:] == ("revert",) else []
        elif call.verb[-1:] == ("reset",) and "--hard" in call.args:
            undone = list(self.changed)
        elif call.does("undoes") and not {"--staged", "--ours", "--theirs"} & {*call.args}:
            named = self._paths(step, call, call.operands[1:])
            undone = [
                path for path in self.changed if any(one in (".", path, posixpath.dirname(path)) for one in named)
            ]
        else:
            undone = []
        for path in undone:
            self.changed[path].clear()

    def _paths(self, step: Step, call: Call, named: Iterable[str]) -> list[str]:
        folder = posixpath.join(_slashed(step.cwd) or self.root, _slashed(call.folder))
        found = (relative(posixpath.join(folder, _slashed(path)), self.root) for path in named)
        return [path for path in found if path and (call.form != "shell" or not _NO_PATH.search(path))]


def root_of(folders: Iterable[str]) -> str:
    """Where the agent began, or the highest folder above that in which it worked."""
    known = [posixpath.normpath(_slashed(folder)) for folder in dict.fromkeys(folders) if folder]
    return min((one for one in known if f"{known[0]}/".startswith(f"{one}/")), key=len, default="")


def relative(path: str, root: str) -> str:
    """Empty for a path outside the repository."""
    path = posixpath.normpath(path)
    inside = "." if path == root else path.removeprefix(f"{root}/") if root else path
    is_outside = (
        inside.startswith(("/", "../", "~", ".git/")) or len(inside) > _MAX_PATH_LENGTH or not inside.isprintable()
    )
    return "" if is_outside else _WORKTREE.sub("", inside)


def commits_in(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        if any(call.does("records") for call in step.calls):
            yield from _COMMITTED.findall(step.report.output[:_READ_AT_MOST])


def pull_requests_in(steps: Sequence[Step]) -> Iterator[str]:
    for step in steps:
        if any(call.does("is_forge") and "create" in call.verb for call in step.completed):
            yield from _PULL_REQUEST.findall(step.report.output[:_READ_AT_MOST])


def _is_check(call: Call) -> bool:
    return call.form == "shell" and (purpose_of(call) is Purpose.CHECK or call.does("builds"))


def _shown_by(call: Call) -> list[str]:
    if call.form == "shell":
        return [word for word in call.operands if is_file(word)] if call.program in _SHOWS_FILES else []
    arguments = json_arguments(call.text) if call.effect is Effect.VIEW else None
    named = (arguments.get(key) for key in ("file_path", "path", "target_file")) if arguments else ()
    return [path for path in named if isinstance(path, str) and is_file(path)]


def _slashed(path: str) -> str:
    """Windows paths compare as others do."""
    slashed = path.replace("\\", "/")
    return f"/{slashed[0].lower()}{slashed[2:]}" if _DRIVE.match(slashed) else slashed
