"""A repository's history, as a source of earlier work."""

from datetime import datetime
from typing import Annotated, NamedTuple

from pydantic import Field, StringConstraints

from hardwon.model import limits
from hardwon.model.fields import Instant, Label, Name, Request, Shape, Text

Hash = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{40}(?:[0-9a-f]{24})?$")]
ShortHash = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{7,64}$")]


class Rename(Request):
    old: Label
    new: Label
    until: Instant | None = None
    """Work that names `old` up to then means this file, as on a branch that was merged later. It defaults to the
    commit's time."""


class Move(NamedTuple):
    """A rename as it is stored."""

    old: str
    new: str
    at: datetime
    until: datetime


class Commit(Request):
    hash: Hash
    timestamp: Instant
    """When it was written, which a rebase does not change."""
    subject: Label = ""
    """Without it, or without files, the commit is no work. Its renames and what it reverts still count."""
    body: Text = ""
    files: list[Label] = Field(default=[], max_length=limits.MAX_FILES_PER_COMMIT, fail_fast=True)
    """Relative to the repository."""
    renames: list[Rename] = Field(default=[], max_length=limits.MAX_ITEMS_PER_PUT, fail_fast=True)
    reverts: ShortHash | None = None
    pull_request: Label | None = None


class CommitBatch(Request):
    commits: list[Commit] = Field(max_length=limits.MAX_COMMITS_PER_CALL, fail_fast=True)
    project: Name | None = None


class CommitsNamed(Request):
    hashes: list[Hash] = Field(max_length=limits.MAX_COMMITS_PER_CALL, fail_fast=True)
    project: Name | None = None


class NewCommits(Shape):
    hashes: list[str]


class CommitReceipt(Shape):
    project: str
    added: int
    replaced: int
    """They replaced the commit from which they were rebased, amended or picked."""
    erased: int
    """They are such copies of a commit that was erased, and were not stored."""
