"""What the readers of logs give."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from hardwon.model.evidence import Record

_MAX_KIND_LENGTH = 60


class Unread(StrEnum):
    """Why a call is not understood."""

    COMMAND = "a call does not say what it ran"
    ENDING = "a result does not say how its call ended"
    CALL = "a result answers no call"
    TOOL = "an unknown tool answers as a shell does"
    ROW = "a script's command has no row"


@dataclass(frozen=True)
class LoggedRun:
    run_id: str
    """It comes from the log's content, so a copy or a longer version of the file has the same."""
    records: Sequence[Record]
    """At the positions 0, 1, 2 and so on."""
    folder: str | None = None
    """Where the agent was started."""
    remote: str | None = None
    """The address of that folder's repository, if the log states it."""
    is_subagents: bool = False
    """Another agent wrote its prompts."""


@dataclass
class Skipped:
    kinds: Counter[str] = field(default_factory=Counter)
    """The rows that are not messages, by their type: snapshots, progress, and types that are not known."""
    broken: list[str] = field(default_factory=list)
    """What is wrong with each line that could not be read."""
    calls: Counter[str] = field(default_factory=Counter)
    """The calls that were not understood, by the reason."""
    runs: Counter[str] = field(default_factory=Counter)
    """Those that were read and are not to be stored, by the reason."""

    @property
    def rows(self) -> int:
        return self.kinds.total()

    def row(self, kind: str) -> None:
        self.kinds[kind if 0 < len(kind) <= _MAX_KIND_LENGTH and kind.isprintable() else "no type"] += 1


def fingerprint(records: Sequence[Record]) -> str:
    """Stands in for the id of a run that has none."""
    digest = hashlib.sha256()
    for record in records:
        digest.update(f"{record.role}\0{record.command}\0{record.text}\0".encode())
    return digest.hexdigest()[:24]
