"""Records on their way to the memory. The agent only adds to the line, and a thread does the rest."""

import atexit
import threading
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from hardwon.frameworks.asking import Asker, logger
from hardwon.model.evidence import IngestStatus
from hardwon.model.problems import HardwonError, NotFoundError, RateLimitedError
from hardwon.redaction import redact

_PAUSE = 5.0
"""A run is read again whenever it grows, so its records are sent some at a time."""
_BATCH = 20
_MAX_WAITING_CHARACTERS = 64_000_000
_EXIT_SECONDS = 5

_unfinished: set["Outbox"] = set()


class _Waiting(NamedTuple):
    run_id: str
    record: dict[str, Any]

    @property
    def size(self) -> int:
        return 500 + len(self.record["text"]) + len(self.record.get("command", ""))


class Outbox:
    def __init__(self, asker: Asker, project: str | None, *, lessons: bool) -> None:
        self._asker = asker
        self._options = {"project": project, "no_lessons": None if lessons else True}
        self._waiting: deque[_Waiting] = deque()
        self._waiters: list[Future[None]] = []
        self._size = self._dropped = 0
        self._lock = threading.Lock()
        self._hurry = threading.Event()
        self._sender: threading.Thread | None = None
        self._latest: deque[IngestStatus] = deque(maxlen=100)

    def add(self, run_id: str, record: dict[str, Any]) -> None:
        one = _Waiting(run_id, record)
        with self._lock:
            if self._size + one.size > _MAX_WAITING_CHARACTERS:
                self._dropped += 1
                return
            self._waiting.append(one)
            self._size += one.size
            if not (self._sender and self._sender.is_alive()):
                self._sender = threading.Thread(target=self._send_all, name="hardwon-outbox", daemon=True)
                self._sender.start()
                self._last_word()

    def hurry(self) -> Future[None]:
        """It is done when all that waits now is stored."""
        stored: Future[None] = Future()
        stored.set_running_or_notify_cancel()
        with self._lock:
            if self._waiting:
                self._waiters = [*self._waiters[-1000:], stored]
                self._hurry.set()
            else:
                stored.set_result(None)
        return stored

    def until_learned(self, seconds: float) -> None:
        """Raises `TimeoutError` if the latest runs are not."""
        deadline = time.monotonic() + seconds
        self.hurry().result(seconds)
        for sent in {one.ingest_id: one for one in self._latest.copy()}.values():
            with suppress(NotFoundError):  # erased meanwhile
                left = max(0, deadline - time.monotonic())
                if not self._asker.memory().ingest_status(sent.ingest_id, project=sent.project, wait=left).has_ended:
                    raise TimeoutError
            with suppress(ValueError):
                self._latest.remove(sent)

    def _send_all(self) -> None:
        """It ends when the line is empty."""
        is_down = False
        while True:
            self._hurry.wait(_PAUSE)
            self._hurry.clear()
            with self._lock:
                waiters, count = self._waiters[:], len(self._waiting)
            try:
                self._send_first(count)
            except Exception as error:
                if not is_down:
                    logger.warning("Runs are kept until the memory answers: %s", redact(str(error)))
                is_down = True
                continue
            with self._lock:
                done = [one for one in self._waiters if one in waiters or not self._waiting]
                self._waiters = [one for one in self._waiters if one not in done]
                for waiter in done:
                    waiter.set_result(None)
                self._own_up(0)
                if not self._waiting:
                    self._sender = None
                    if self._asker.has_service:
                        _unfinished.discard(self)
                    return

    def _send_first(self, count: int) -> None:
        self._asker.memory()
        self._last_word()
        for start in range(0, count, _BATCH):
            with self._lock:
                batch = list(islice(self._waiting, min(_BATCH, count - start)))
            self._send(batch)
            with self._lock:
                self._size -= sum(self._waiting.popleft().size for _ in batch)

    def _send(self, batch: list[_Waiting]) -> None:
        """A refused batch is sent one by one, so that a bad record loses no other."""
        runs: dict[str, list[dict[str, Any]]] = {}
        for run_id, record in batch:
            runs.setdefault(run_id, []).append(record)
        ingests = [{"run_id": id, "source": id, "records": records, **self._options} for id, records in runs.items()]
        try:
            self._latest += self._asker.memory().ingest_many(ingests, wait=False)
        except HardwonError as error:
            if error.status >= 500 or isinstance(error, RateLimitedError):
                raise
            if len(batch) == 1 or error.status in (401, 403):
                logger.warning("The memory refused %d of the records: %s", len(batch), redact(str(error)))
                return
            for one in batch:
                self._send([one])

    def _last_word(self) -> None:
        """What is registered last runs first, and a store closes itself when the program ends."""
        _unfinished.add(self)
        atexit.unregister(_at_exit)
        atexit.register(_at_exit)

    def finish(self, seconds: float) -> None:
        """Without a service, nobody else would learn from the last run."""
        with suppress(TimeoutError, HardwonError):
            if self._asker.has_service:
                self.hurry().result(seconds)
            else:
                self.until_learned(seconds)
        self._own_up(len(self._waiting))

    def _own_up(self, unsent: int) -> None:
        lost, self._dropped = self._dropped + unsent, 0
        if lost:
            logger.warning("%d of the records were not stored, since the memory did not answer.", lost)


def _at_exit() -> None:
    """A program may have many agents, and they share one wait."""
    deadline, outboxes = time.monotonic() + _EXIT_SECONDS, _unfinished.copy()
    for outbox in outboxes:
        outbox.hurry()
    for outbox in outboxes:
        outbox.finish(max(0, deadline - time.monotonic()))
    _unfinished.clear()
