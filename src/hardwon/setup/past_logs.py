"""Pick one repository's conversations from all that the agents have logged, and store what is new of them."""

import os
import re
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from hardwon.client import Memory
from hardwon.formats.agents.registry import LOG_FORMATS
from hardwon.formats.agents.runs import LoggedRun, Skipped
from hardwon.formats.files import files_in, open_values
from hardwon.formats.recognition import read_log, recognise
from hardwon.importing.doc_repositories import git
from hardwon.importing.logs import ImportOptions, new_parts
from hardwon.importing.misreadings import note_reading
from hardwon.importing.omissions import Omissions
from hardwon.model.evidence import IngestStatus
from hardwon.model.problems import ConflictError, InvalidInputError, TooLargeError
from hardwon.network.retrying import within_rate
from hardwon.repositories import Repository, folders_of, project_of, project_of_log

_OPENING_ROWS = 40
_COMMIT = re.compile(r"\b([0-9a-f]{7})[0-9a-f]{0,57}\]? (?:\([^)\n]{1,200}\) )?([^\n]{8})")
"""A hash and the start of its subject, as `git commit` and `git log --oneline` print them."""


@dataclass(frozen=True)
class PastLog:
    path: Path
    run_ids: frozenset[str]
    conversations: int


@dataclass
class LogFinder:
    repository: Repository
    unreadable: list[str] = field(default_factory=list)
    """What is wrong with each file whose repository could not be told."""
    gone: set[str] = field(default_factory=set)
    """The deleted folders that were known by the commits in their logs."""
    _verdicts: dict[tuple[str, str | None], bool | None] = field(default_factory=dict)

    def find(self, files: Iterator[Path]) -> list[PastLog]:
        """Most are another repository's, and only their first rows are read."""
        read: dict[Path, list[tuple[str, str, bool, bool]]] = {}
        for path in files:
            try:
                runs = _read(path, Skipped(), _OPENING_ROWS)[1]
                if not runs or any(self._is_ours(run) is not False for run in runs):
                    runs = _read(path, Skipped())[1]
            except (InvalidInputError, TooLargeError) as error:
                self.unreadable.append(str(error))
                continue
            self.gone |= {run.folder or "" for run in runs if self._is_ours(run) is None and self._names_a_commit(run)}
            read[path] = [(one.run_id, one.folder or "", bool(self._is_ours(one)), one.is_subagents) for one in runs]
        self.gone.discard("")
        logs = []
        for path, held in read.items():
            if own := {id: is_part for id, folder, is_ours, is_part in held if is_ours or folder in self.gone}:
                logs.append(PastLog(path, frozenset(own), len(own) - sum(own.values())))
        return logs

    def _is_ours(self, run: LoggedRun) -> bool | None:
        """None if its folder is gone, and nothing says whose it was."""
        if not run.folder:
            return None
        if (place := (run.folder, run.remote)) not in self._verdicts:
            is_ours = project_of_log(*place, keep=False) == self._project or run.folder in self._folders
            self._verdicts[place] = is_ours or (False if run.remote or os.path.isdir(run.folder) else None)  # noqa: PTH112
        return self._verdicts[place]

    def _names_a_commit(self, run: LoggedRun) -> bool:
        printed = (record.text for record in run.records if "git " in (record.command or ""))
        return any(found in self._commits for text in printed for found in _COMMIT.findall(text))

    @cached_property
    def _project(self) -> str | None:
        return project_of(self.repository.root, keep=False)

    @cached_property
    def _folders(self) -> list[str]:
        return folders_of(self.repository.root)

    @cached_property
    def _commits(self) -> set[tuple[str, str]]:
        try:
            listed = git("-C", self.repository.root, "log", "--all", "--no-show-signature", "--format=%H %s")
        except (OSError, subprocess.CalledProcessError):
            return set()
        return set(_COMMIT.findall(listed.decode(errors="replace")))


@dataclass
class LogImport:
    memory: Memory
    project: str
    exclude: Sequence[str]
    statuses: list[IngestStatus] = field(default_factory=list)
    runs: set[str | None] = field(default_factory=set)
    """Those with something new."""
    problems: list[str] = field(default_factory=list)
    strays: Counter[str] = field(default_factory=Counter)
    """The other projects that hold runs of this repository. A run goes on there, so that nothing erased returns."""

    def take(self, log: PastLog) -> None:
        skipped = Skipped()
        try:
            format, runs = _read(log.path, skipped)
            note_reading(format, log.path, runs, skipped)
            for run in runs:
                if run.run_id in log.run_ids:
                    within_rate(partial(self._store, log.path, run, skipped))
        except (InvalidInputError, TooLargeError, ConflictError) as error:
            self.problems.append(f"{log.path}: {str(error).removeprefix(f'{log.path}: ')}")
        if skipped.broken:
            self.problems.append(f"{log.path}: passed over {len(skipped.broken):,} of its lines: {skipped.broken[0]}")

    def _store(self, path: Path, run: LoggedRun, skipped: Skipped) -> None:
        held = (one for one in self._projects if self.memory.next_position(run.run_id, project=one))
        project = next(held, self.project)
        options = ImportOptions(project, omissions=Omissions(exclude=tuple(self.exclude)))
        for part in new_parts(self.memory, path, [run], options, skipped):
            self.statuses += self.memory.ingest_many([part], wait=False)
            self.runs.add(part.run_id)
        if project != self.project:
            self.strays[project] += 1

    @cached_property
    def _projects(self) -> list[str]:
        return list(dict.fromkeys([self.project, *self.memory.status().projects]))


def log_files(places: Sequence[Path]) -> list[Path]:
    found = []
    for place in places:
        try:
            found += files_in(place)
        except InvalidInputError:  # the agent has logged nothing yet
            continue
    return found


def _read(path: Path, skipped: Skipped, rows: int | None = None) -> tuple[str, list[LoggedRun]]:
    """`rows` does not hold for a database, each of whose rows is a whole conversation."""
    with open_values(path, str(path)) as found:
        format, values = recognise(found)
        if format not in LOG_FORMATS:
            return format, []
        rows = None if path.suffix == ".db" else rows
        return format, list(read_log(format, islice(values, rows), skipped, path))
