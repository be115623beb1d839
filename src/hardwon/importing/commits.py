"""Store the commits of a repository that the store has never been sent. It alone knows which those are."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from hardwon.client import Memory
from hardwon.formats.commits import CommitObject
from hardwon.importing.git_history import Change, GitHistory
from hardwon.importing.parts import batches
from hardwon.model.commits import Commit, Rename
from hardwon.network.retrying import within_rate
from hardwon.repositories import project_of
from hardwon.settings import Settings

BULK_FILES = 50

_PREFIX = "commits:"
_COMMITS_AT_ONCE = 500
_PART_BYTES = 4 * 1024 * 1024


class PassedOver(StrEnum):
    BOT = "written by bots"
    MERGE = "merges that add nothing"
    BULK = f"bulk changes, of more than {BULK_FILES} files"
    EMPTY = "without a message or a changed file"
    SHALLOW = "at the edge of this shallow clone"
    ERASED = "copies of erased commits"


@dataclass
class ImportedCommits:
    project: str | None
    tip: str | None
    total: int
    """All that lead to the tip."""
    added: int = 0
    replaced: int = 0
    """They replaced the commit from which they were rebased, amended or picked."""
    known: int = 0
    passed_over: Counter[PassedOver] = field(default_factory=Counter)


def import_commits(
    memory: Memory,
    folder: Path,
    *,
    revision: str = "",
    project: str | None = None,
    dry_run: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> ImportedCommits:
    """Newest first, so that it may be stopped at any time. `progress` is told how many are done, and of how many."""
    history = GitHistory(folder, revision)
    done = ImportedCommits(project or Settings.read().project or project_of(folder), history.tip, history.count())
    reader, listed, seen = _Reader(history, done.passed_over), history.listed(), 0
    while has_parent := dict(islice(listed, _COMMITS_AT_ONCE)):
        new = within_rate(partial(memory.new_commits, list(has_parent), project=done.project))
        done.known += len(has_parent) - len(new)
        for part in batches(reader.commits({one: has_parent[one] for one in new}), _PART_BYTES, _COMMITS_AT_ONCE):
            if dry_run:
                done.added += sum(bool(commit.files) for commit in part)
            else:
                _store(memory, part, done)
        seen += len(has_parent)
        if progress:
            progress(seen, done.total)
    return done


def is_commit_source(source: str) -> bool:
    return source.startswith(_PREFIX)


def folder_and_revision(source: str) -> tuple[Path, str]:
    """`commits:FOLDER#name` reads a branch or a tag."""
    place = os.path.expanduser(source.removeprefix(_PREFIX))  # noqa: PTH111 - it must not raise
    folder, _, revision = place.rpartition("#") if "#" in place and not os.path.isdir(place) else (place, "", "")  # noqa: PTH112
    return Path(folder), revision


def _store(memory: Memory, part: list[Commit], done: ImportedCommits) -> None:
    receipt = within_rate(partial(memory.put_commits, part, project=done.project))
    done.project = receipt.project
    done.added += receipt.added
    done.replaced += receipt.replaced
    done.passed_over += Counter({PassedOver.ERASED: receipt.erased})


class _Reader:
    def __init__(self, history: GitHistory, passed_over: Counter[PassedOver]) -> None:
        self._history = history
        self._passed_over = passed_over

    def commits(self, has_parent: Mapping[str, bool]) -> Iterator[Commit]:
        """One that is passed over is sent without its words, so that it is not read again."""
        if not has_parent:
            return
        listed = self._history.objects(list(has_parent))
        # A shallow clone's oldest is not sent, and is read once the clone is deepened.
        objects = {one: read for one, read in listed.items() if has_parent[one] or not read.parents}
        self._passed_over += Counter({PassedOver.SHALLOW: len(listed) - len(objects)})
        for one in self._idle_merges(objects):
            self._passed_over[PassedOver.MERGE] += 1
            yield Commit(hash=one, timestamp=objects.pop(one).written_at)
        for one, change in self._history.changes(objects):
            yield self._commit(one, objects[one], change)

    def _idle_merges(self, objects: Mapping[str, CommitObject]) -> set[str]:
        """They have no words of their own, or only those of the commit that they bring in."""
        merges = {one: read for one, read in objects.items() if read.parents[1:]}
        brought = self._history.objects([read.parents[1] for read in merges.values() if read.subject])
        return {
            one for one, read in merges.items() if not read.subject or brought[read.parents[1]].subject == read.subject
        }

    def _commit(self, hash: str, read: CommitObject, change: Change) -> Commit:
        moved = [] if read.parents[1:] else change.renames
        renames = [Rename(old=old, new=new, until=self._until(old, read)) for old, new in moved]
        bare = {"hash": hash, "timestamp": read.written_at, "renames": renames, "reverts": read.reverts}
        if reason := _reason_to_pass_over(read, change):
            self._passed_over[reason] += 1
            return Commit.parse(bare)
        told = {"subject": read.subject, "body": read.body, "files": change.files, "pull_request": read.pull_request}
        return Commit.parse(bare | told)

    def _until(self, old: str, read: CommitObject) -> datetime:
        """A name that is gone at the tip still meant this file on branches that were merged after the rename."""
        return read.committed_at if old in self._paths else max(read.committed_at, self._tip.committed_at)

    @cached_property
    def _paths(self) -> set[str]:
        return self._history.paths()

    @cached_property
    def _tip(self) -> CommitObject:
        return next(iter(self._history.objects([self._history.tip or "HEAD"]).values()))


def _reason_to_pass_over(read: CommitObject, change: Change) -> PassedOver | None:
    if read.is_by_bot:
        return PassedOver.BOT
    if change.count > BULK_FILES:
        return PassedOver.BULK
    return None if read.subject and change.files else PassedOver.EMPTY
