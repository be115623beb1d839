"""Read a repository's history with git's plumbing, which starts none of the programs that its settings may name."""

import os
import re
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from hardwon.formats.commits import CommitObject, read_commit
from hardwon.model import limits
from hardwon.model.problems import InvalidInputError
from hardwon.redaction import redact

_OBJECT_BYTES = 64 * 1024
_CHUNK_BYTES = 1024 * 1024
_SETTINGS = ("--no-pager", "--no-replace-objects", "-c", "core.fsmonitor=false")
# A partial clone would fetch what it lacks, through whatever program its remote names.
_OFFLINE = {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none", "GIT_TERMINAL_PROMPT": "0"}
_LEADS_ELSEWHERE = re.compile(r"GIT_(?!CONFIG_|EXEC_PATH|CEILING|DISCOVERY)")
"""Inside one of git's hooks, its variables name another repository."""
_DIFF = ("diff-tree", "--stdin", "--root", "--always", "-r", "-z", "--name-status", "--no-ext-diff", "--no-textconv")


@dataclass
class Change:
    """What one commit did to files."""

    count: int = 0
    files: list[str] = field(default_factory=list)
    """The first of them."""
    renames: list[tuple[str, str]] = field(default_factory=list)


class GitHistory:
    def __init__(self, folder: Path, revision: str) -> None:
        self._folder = folder
        if not folder.is_dir():
            raise InvalidInputError(f"{folder}: there is no such folder. Clone the repository, and name the clone")
        self._place = ["-C", str(folder)]
        self._place = ["--git-dir", os.fsdecode(self._line("rev-parse", "--absolute-git-dir"))]
        self.tip = self._tip(revision)
        """None in a repository that has no commit yet."""

    def count(self) -> int:
        return int(self._line("rev-list", "--count", self.tip, "--")) if self.tip else 0

    def listed(self) -> Iterator[tuple[str, bool]]:
        """Newest first: each commit's hash, and whether this clone has a parent of it."""
        if self.tip:
            with self._git("rev-list", "--parents", self.tip, "--") as lines:
                for hashes in map(bytes.split, lines):
                    yield hashes[0].decode(), len(hashes) > 1

    def objects(self, hashes: Sequence[str]) -> dict[str, CommitObject]:
        with self._git("cat-file", "--batch", sent=hashes) as contents:
            return {one: read_commit(_next_object(contents)) for one in hashes}

    def changes(self, commits: dict[str, CommitObject]) -> Iterator[tuple[str, Change]]:
        """Against each one's first parent."""
        pairs = [" ".join([one, *commit.parents[:1]]) for one, commit in commits.items()]
        try:
            with self._git(*_DIFF, "-M", "-l1000", sent=pairs) as listing:
                yield from _changes_in(listing)
        except InvalidInputError:
            # A partial clone lacks old contents, and can only tell the renames that changed nothing.
            with self._git(*_DIFF, "-M100%", sent=pairs) as listing:
                yield from _changes_in(listing)

    def paths(self) -> set[str]:
        """Of the files at the tip."""
        with self._git("ls-tree", "-r", "-z", "--name-only", "--full-tree", self.tip or "HEAD") as listing:
            return set(_fields(listing))

    def _tip(self, revision: str) -> str | None:
        with self._git("cat-file", "--batch-check", sent=[f"{revision or 'HEAD'}^{{commit}}"]) as found:
            words = found.readline().decode(errors="replace").split()
        if words[1:2] != ["commit"] and revision:
            raise InvalidInputError(f"{self._folder}: it has no branch, tag or commit named {redact(revision)!r}")
        return words[0] if words[1:2] == ["commit"] else None

    def _line(self, *arguments: str) -> bytes:
        with self._git(*arguments) as output:
            return output.read().removesuffix(b"\n")

    @contextmanager
    def _git(self, *arguments: str, sent: Iterable[str] = ()) -> Iterator[IO[bytes]]:
        """What it prints waits in a file, however long that is."""
        own = {name: value for name, value in os.environ.items() if not _LEADS_ELSEWHERE.match(name)}
        command, lines = ["git", *self._place, *_SETTINGS, *arguments], os.fsencode("".join(f"{one}\n" for one in sent))
        with TemporaryFile() as output:
            try:
                subprocess.run(
                    command, input=lines, stdout=output, stderr=subprocess.PIPE, check=True, env=own | _OFFLINE
                )
            except FileNotFoundError:
                raise InvalidInputError("git is not installed: install it to read commits") from None
            except subprocess.CalledProcessError as error:
                said = error.stderr.decode(errors="replace").strip()[-600:]
                raise InvalidInputError(redact(f"{self._folder}: git cannot read it: {said}")) from None
            output.seek(0)
            yield output


def _next_object(contents: IO[bytes]) -> bytes:
    """Of a huge one, the first lines."""
    size = int(contents.readline().split()[-1])
    raw = contents.read(min(size, _OBJECT_BYTES))
    contents.seek(size - len(raw) + 1, os.SEEK_CUR)
    return raw if len(raw) == size else raw[: max(raw.rfind(b"\n"), raw.rfind(b" "))]


def _changes_in(listing: IO[bytes]) -> Iterator[tuple[str, Change]]:
    """A hash is followed by each file's status and its one or two paths."""
    fields, commit, change = _fields(listing), "", Change()
    for word in fields:
        if not word[0].isupper():
            yield from [(commit, change)] if commit else []
            commit, change = word, Change()
            continue
        paths = [next(fields) for _ in range(2 if word[0] == "R" else 1)]
        change.count += 1
        if all(len(path) <= limits.MAX_LABEL_LENGTH and path.isprintable() for path in paths):
            change.files += paths[-1:] if len(change.files) < limits.MAX_FILES_PER_COMMIT else []
            if paths[1:] and len(change.renames) < limits.MAX_ITEMS_PER_PUT:
                change.renames.append((paths[0], paths[1]))
    yield from [(commit, change)] if commit else []


def _fields(listing: IO[bytes]) -> Iterator[str]:
    rest = b""
    while chunk := listing.read(_CHUNK_BYTES):
        *fields, rest = (rest + chunk).split(b"\0")
        yield from (one.decode(errors="replace") for one in fields)
