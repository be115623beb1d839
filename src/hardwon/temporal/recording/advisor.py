"""Log the known fix of a failed attempt, without holding the activity up."""

import logging
import queue
import threading
from contextlib import suppress

from hardwon.formats.temporal.attempts import Recording
from hardwon.temporal.memories import WorkerMemory
from hardwon.temporal.recording.outbox import Seen

_WAITING = 100
"""In a storm of failures the later ones get no advice, which would come too late anyway."""
_log = logging.getLogger("hardwon.temporal")


class Advisor:
    def __init__(self, memory: WorkerMemory, recording: Recording) -> None:
        self._memory = memory
        self._recording = recording
        self._failures: queue.SimpleQueue[Seen | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._keep_advising, name="hardwon-advisor", daemon=True)
        self._thread.start()

    def add(self, seen: Seen) -> None:
        if self._failures.qsize() < _WAITING:
            self._failures.put(seen)

    def close(self, patience: float) -> None:
        self._failures.put(None)
        self._thread.join(patience)

    def _keep_advising(self) -> None:
        while seen := self._failures.get():
            with suppress(Exception):  # the outbox reports an outage
                self._advise(seen)

    def _advise(self, seen: Seen) -> None:
        record = self._recording.record_of(seen.attempt)
        known = self._memory.get().context(record.text, tool=record.tool, command=record.command, limit=1)
        if advice := known.tier_1 or known.tier_2:
            _log.warning("%s failed in workflow %s. %s", record.tool, seen.workflow_id, advice)
