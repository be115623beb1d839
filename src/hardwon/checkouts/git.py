"""Ask git what became of files, within one time limit. A path is only ever passed after `--`, and taken literally."""

import os
import subprocess
import time
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

_GIT = ("git", "--literal-pathspecs", "--no-optional-locks", "-c", "core.fsmonitor=false")
_AS_LINE = ("--first-parent", "-m", "--no-show-signature", "--no-color", "--no-follow")
_RAW = ("--raw", "--no-abbrev", "-z")
_RENAMES = ("-M", "-l1000", "--diff-filter=R")


class Change(NamedTuple):
    """What one commit did to one file."""

    commit: str
    at: float
    status: str
    before: str
    """The id of its content before."""
    path: str
    new_path: str


class Git:
    """Once git fails or the time is up, nothing more is known."""

    def __init__(self, root: Path, seconds: float) -> None:
        self._root = root
        self._deadline = time.monotonic() + seconds

    def changes(self, paths: Collection[str], since: float) -> list[Change]:
        """On the current branch, oldest first. A merge counts as one change."""
        options = *_AS_LINE, *_RAW, "--no-renames", f"--max-age={max(int(since), 0)}", "--format=%x01%H %ct"
        return list(_changes(self._run("log", *options, "HEAD", "--", *paths)))[::-1] if paths else []

    def renames_in(self, commit: str) -> dict[str, str]:
        return _renames(self._run("diff-tree", "-r", *_RAW, *_RENAMES, f"{commit}^", commit))

    def staged_renames(self) -> dict[str, str]:
        return _renames(self._run("diff-index", "--cached", *_RAW, *_RENAMES, "HEAD", "--"))

    def committed(self, paths: Collection[str]) -> dict[str, str]:
        """The id of each file's content in the last commit."""
        listed = os.fsdecode(self._run("ls-tree", "-z", "HEAD", "--", *paths)) if paths else ""
        entries = (entry.partition("\t") for entry in listed.split("\0") if entry)
        return {path: facts.split()[2] for facts, _, path in entries if facts.split()[1] == "blob"}

    def contents(self, ids: Collection[str], most_bytes: int) -> dict[str, bytes]:
        """Of those that are small enough."""
        sizes = (line.split() for line in self._cat("--batch-check", ids).decode().splitlines())
        small = {one[0]: int(one[2]) for one in sizes if one[1] == "blob" and int(one[2]) <= most_bytes}
        printed, start, found = self._cat("--batch", small), 0, {}
        for id, size in small.items() if printed else ():
            start = printed.index(b"\n", start) + 1
            found[id], start = printed[start : start + size], start + size + 1
        return found

    def _cat(self, option: str, ids: Collection[str]) -> bytes:
        return self._run("cat-file", option, sent="".join(f"{id}\n" for id in ids).encode()) if ids else b""

    def _run(self, *args: str, sent: bytes = b"") -> bytes:
        if (left := self._deadline - time.monotonic()) <= 0:
            return b""
        # Inside one of git's own hooks, its variables name another repository. A partial clone must fetch nothing.
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        env |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
        try:
            done = subprocess.run(
                [*_GIT, *args], cwd=self._root, env=env, input=sent, capture_output=True, timeout=left
            )
        except (OSError, subprocess.TimeoutExpired):
            return b""
        return b"" if done.returncode else done.stdout


def _renames(printed: bytes) -> dict[str, str]:
    return {change.path: change.new_path for change in _changes(printed)}


def _changes(printed: bytes) -> Iterator[Change]:
    commit, at = "", "0"
    fields = iter(os.fsdecode(printed).split("\0"))
    for field in fields:
        if (field := field.lstrip("\n")).startswith("\x01"):
            commit, at = field[1:].split()
        elif field.startswith(":"):
            _, _, before, _, status = field.split()
            path = next(fields)
            yield Change(commit, float(at), status[0], before, path, next(fields) if status[0] == "R" else path)
