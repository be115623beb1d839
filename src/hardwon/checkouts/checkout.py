"""What a checkout says of the files and the scripts that memories name."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hardwon.checkouts.citations import Script, defines
from hardwon.checkouts.folders import file_in, inside
from hardwon.checkouts.git import Change, Git

SECONDS = 2.0
_MOST_BYTES = 2**20
_MOST_RENAMES = 5
_MOST_VERSIONS = 30
_OWN_COMMIT_SECONDS = 3 * 86400
"""A task's own change is committed or merged about this soon."""
_MOST_KEPT = 0.6
_FEW_LINES = 10
_TASK_FOLDERS = ("mise-tasks", ".mise-tasks", ".mise/tasks", "mise/tasks", ".config/mise/tasks")


class Mention(NamedTuple):
    """A path, as a memory knew it at some time."""

    path: str
    since: float
    is_own_change: bool = False
    """The memory tells of a change to it, so that change is no news."""


class Checkout:
    def __init__(self, root: Path, mentions: Collection[Mention], seconds: float = SECONDS) -> None:
        """The history of all the paths is read at once."""
        self._root = Path(os.path.realpath(root))
        self._git = Git(self._root, seconds)
        self._renames_in, self._staged_renames = cache(self._git.renames_in), cache(self._git.staged_renames)
        self._since = min((one.since for one in mentions), default=0) - _OWN_COMMIT_SECONDS
        self._changes: dict[str, list[Change]] = defaultdict(list)
        self._committed: dict[str, str] = {}
        files = {one.path: file for one in mentions if (file := file_in(self._root, one.path))}
        self._read_history({path for path, file in files.items() if not os.path.isdir(file)})  # noqa: PTH112 - no raise

    def has(self, path: str) -> bool:
        return (file := file_in(self._root, path)) is not None and os.path.lexists(file)

    def had(self, mention: Mention) -> bool:
        """Whether it was a file of the repository at that time, or has been since."""
        return mention.path in self._committed or bool(self._after(mention))

    def place_of(self, path: str) -> str | None:
        """Where the file is now. None if it is gone."""
        for _ in range(_MOST_RENAMES):
            if self.has(path):
                return path
            if path in self._committed:
                renames = self._staged_renames()
            elif changes := self._changes.get(path):
                renames = self._renames_in(changes[-1].commit)
            else:
                break
            if not (path := inside(renames.get(path, "")) or ""):
                break
            if not self.has(path) and path not in self._changes:
                self._read_history({path})
        return None

    def much_changed(self, mentions: Collection[Mention]) -> set[Mention]:
        """Those whose file shares too few lines with what it was, uncommitted changes included."""
        then = {one: id for one in mentions if (id := self._content_then(one))}
        contents = self._git.contents(set(then.values()), _MOST_BYTES)
        now = {one: self._read(self.place_of(one.path) or "") for one, id in then.items() if id in contents}
        return {one for one, content in now.items() if content and _differ_much(contents[then[one]], content)}

    def has_lost(self, script: Script, since: float) -> bool:
        """A manifest has defined it since that time, and none does now."""
        if self.runs(script):
            return False
        older = [one.before for path in script.manifests for one in self._after(Mention(path, since))]
        then = {*older[:1], *older[-_MOST_VERSIONS:], *filter(None, map(self._committed.get, script.manifests))}
        return any(defines(content, script.name) for content in self._git.contents(then, _MOST_BYTES).values())

    def runs(self, script: Script) -> bool:
        manifests = [self._read(path) for path in script.manifests]
        as_files = (f"{folder}/{script.name.replace(':', '/')}" for folder in _TASK_FOLDERS)
        return any(defines(one, script.name) for one in manifests) or any(map(self.has, as_files))

    def _read_history(self, paths: Collection[str]) -> None:
        self._committed |= self._git.committed(paths)
        for change in self._git.changes(paths, self._since):
            if change.path in paths:
                self._changes[change.path].append(change)

    def _after(self, mention: Mention) -> list[Change]:
        changes = self._changes.get(mention.path, [])
        near = [one for one in changes if abs(one.at - mention.since) <= _OWN_COMMIT_SECONDS and one.status != "D"]
        if mention.is_own_change and near:
            changes = changes[changes.index(min(near, key=lambda one: abs(one.at - mention.since))) + 1 :]
        return [one for one in changes if one.at >= int(mention.since)]  # git counts whole seconds

    def _content_then(self, mention: Mention) -> str | None:
        later = (one.before for one in self._after(mention) if one.status != "A")
        return next(later, self._committed.get(mention.path))

    def _read(self, path: str) -> bytes:
        try:
            file = file_in(self._root, path)
            is_plain = file and not file.is_symlink() and file.is_file() and file.stat().st_size <= _MOST_BYTES
            return file.read_bytes() if file and is_plain else b""
        except OSError:
            return b""


def _differ_much(then: bytes, now: bytes) -> bool:
    old, new = (Counter(filter(None, map(bytes.strip, content.splitlines()))) for content in (then, now))
    lines, kept = old.total() + new.total(), 2 * (old & new).total()
    return lines - kept >= _FEW_LINES and kept < _MOST_KEPT * lines
