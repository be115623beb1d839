"""Put runs in order, and play them: each is asked about before it is learned."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import IO

from hardwon.client import Memory
from hardwon.learn.words import digest
from hardwon.model.evidence import Ingest
from hardwon.replay.trials import Briefing, Examiner, Trial

_OPENING = 200
"""Runs whose first requests begin with this many equal characters are runs of one task."""
_UNDATED = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True, order=True)
class _Entry:
    began: datetime
    offset: int
    task: str


class Timeline:
    """The runs wait in a file, so that any number of them fit."""

    def __init__(self, spool: IO[bytes]) -> None:
        self._spool = spool
        self._entries: list[_Entry] = []
        self._tasks_of_runs: dict[str, str] = {}

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, ingest: Ingest) -> None:
        began = next((record.timestamp for record in ingest.records if record.timestamp), _UNDATED)
        request = next((record.text for record in ingest.records if record.role == "user"), "")
        task = digest(ingest.project or "", " ".join(request.lower().split())[:_OPENING] or str(len(self)))
        if ingest.run_id:
            task = self._tasks_of_runs.setdefault(ingest.run_id, task)
        self._entries.append(_Entry(began, self._spool.tell(), task))
        self._spool.write(ingest.model_dump_json(exclude_unset=True).encode() + b"\n")

    def play(self, memory: Memory) -> Iterator[tuple[Briefing | None, list[Trial]]]:
        """Each run's results. A task's runs are all asked about before any is learned, so that none teaches another."""
        tasks: dict[str, list[_Entry]] = {}
        for entry in sorted(self._entries):
            tasks.setdefault(entry.task, []).append(entry)
        examiner = Examiner(memory)
        for entries in tasks.values():
            yield from map(examiner.examine, map(self._read, entries))
            examiner.learn(map(self._read, entries))

    def _read(self, entry: _Entry) -> Ingest:
        self._spool.seek(entry.offset)
        return Ingest.model_validate_json(self._spool.readline())
