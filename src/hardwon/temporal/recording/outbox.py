"""Attempts on their way to the memory. An activity only adds to the line, and a thread does the rest."""

import logging
import threading
from collections import deque
from dataclasses import dataclass
from itertools import islice

from hardwon.formats.temporal.attempts import Attempt, Recording, run_ingest
from hardwon.model.evidence import Ingest, Record
from hardwon.redaction import redact
from hardwon.temporal.memories import WorkerMemory, is_refusal

_PAUSE = 2.0
"""A run is read again whenever it grows, so its attempts are sent some at a time."""
_LONGEST_PAUSE = 15.0
_MAX_WAITING_BYTES = 64 * 1024 * 1024
_BATCH = 200
_log = logging.getLogger("hardwon.temporal")


@dataclass(frozen=True)
class Seen:
    workflow_id: str
    run_id: str
    workflow_type: str
    attempt: Attempt

    @property
    def size(self) -> int:
        payloads = (*self.attempt.arguments, *self.attempt.result)
        return 1000 + len(self.attempt.error or "") + sum(len(payload.data) for payload in payloads)


class Outbox:
    def __init__(self, memory: WorkerMemory, recording: Recording) -> None:
        self._memory = memory
        self._recording = recording
        self._waiting: deque[Seen] = deque()
        self._bytes = 0
        self._dropped = 0
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_sending, name="hardwon-outbox", daemon=True)
        self._thread.start()

    def add(self, seen: Seen) -> None:
        with self._lock:
            if self._bytes + seen.size > _MAX_WAITING_BYTES:
                self._dropped += 1
            else:
                self._waiting.append(seen)
                self._bytes += seen.size

    def close(self, patience: float) -> None:
        self._stopping.set()
        self._thread.join(patience)
        self._own_up(len(self._waiting))

    def _keep_sending(self) -> None:
        pause, is_last = _PAUSE, False
        while not is_last:
            is_last = self._stopping.wait(pause)
            try:
                self._send_waiting()
            except Exception as error:
                if pause == _PAUSE:
                    _log.warning("Attempts are kept until the memory answers: %s", redact(str(error)))
                pause = min(1.5 * pause, _LONGEST_PAUSE)
            else:
                pause = _PAUSE
                self._own_up(0)

    def _send_waiting(self) -> None:
        for _ in range(0, len(self._waiting), _BATCH):
            with self._lock:
                batch = list(islice(self._waiting, _BATCH))
            self._send(batch)
            with self._lock:
                self._bytes -= sum(self._waiting.popleft().size for _ in batch)

    def _send(self, batch: list[Seen]) -> None:
        """A refused batch is halved, so that one bad attempt loses no other."""
        try:
            self._memory.get().ingest_many(self._ingests(batch), wait=False)
        except Exception as error:
            if not is_refusal(error) and not isinstance(error, ValueError | RecursionError):
                raise
            if len(batch) > 1 and getattr(error, "status", None) not in (401, 403):
                self._send(batch[: len(batch) // 2])
                self._send(batch[len(batch) // 2 :])
            else:
                _log.warning("The memory refused %d of the attempts: %s", len(batch), redact(str(error)))

    def _ingests(self, batch: list[Seen]) -> list[Ingest]:
        runs: dict[tuple[str, str, str], list[Record]] = {}
        for seen in batch:
            run = seen.workflow_id, seen.run_id, seen.workflow_type
            runs.setdefault(run, []).append(self._recording.record_of(seen.attempt))
        return [run_ingest(*run, records) for run, records in runs.items()]

    def _own_up(self, unsent: int) -> None:
        with self._lock:
            lost, self._dropped = self._dropped + unsent, 0
        if lost:
            _log.warning("%d of the attempts were not recorded. `mem temporal import` adds what histories hold.", lost)
