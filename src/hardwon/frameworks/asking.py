"""Ask the memory on another thread, and wait for it only so long."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable, Generator
from concurrent import futures
from dataclasses import dataclass
from typing import Any, TypeVar

from hardwon.client import Memory
from hardwon.model.problems import HardwonError
from hardwon.redaction import redact
from hardwon.settings import Settings

T = TypeVar("T")

logger = logging.getLogger("hardwon")

_START_SECONDS = 10
"""For opening a store in this process, and loading its model."""
_AT_ONCE = 16
_FIRST_PAUSE = 1
_LONGEST_PAUSE = 30


@dataclass(frozen=True)
class Answer:
    """A text for the agent, or "". Await it, or call `wait`."""

    finish: Callable[[], str] = str
    """It runs once the work is done or its time is up."""
    work: futures.Future[Any] | None = None
    seconds: float = 0

    def wait(self) -> str:
        if self.work:
            futures.wait([self.work], self.seconds)
        return self.finish()

    def __await__(self) -> Generator[Any, None, str]:
        if self.work:
            yield from asyncio.wait([asyncio.wrap_future(self.work)], timeout=self.seconds).__await__()
        return self.finish()


class Asker:
    """After each miss in a row it stays silent for longer, so an outage does not slow every call."""

    def __init__(self, memory: Memory | None, timeout: float) -> None:
        self._memory = memory
        self._timeout = timeout
        self._opening = threading.Lock()
        self._places = threading.Semaphore(_AT_ONCE)
        location = memory.location if memory else Settings.read().service_url or ""
        self.has_service = location.lower().startswith("http")
        self._is_starting = not self.has_service
        self._pause = 0.0
        self._silent_until = 0.0

    def memory(self) -> Memory:
        """It opens at its first use, so that an agent starts whatever the state of the store."""
        with self._opening:
            self._memory = self._memory or Memory()
            return self._memory

    def ask(self, question: Callable[[Memory], T], tell: Callable[[T | None], str]) -> Answer:
        """`tell` is given None if no reply came in time."""
        if time.monotonic() < self._silent_until:
            return Answer(lambda: tell(None))
        work: futures.Future[T | Exception] = futures.Future()
        # A pool's threads would be waited for when the program ends.
        threading.Thread(target=self._work, args=(question, work), name="hardwon-question", daemon=True).start()
        seconds = max(self._timeout, _START_SECONDS * self._is_starting)
        return Answer(lambda: tell(self._reply_of(work)), work, seconds)

    def wait_for(self, work: futures.Future[None]) -> Answer:
        return Answer() if self._pause else Answer(lambda: self._reply_of(work) or "", work, self._timeout)

    def _work(self, question: Callable[[Memory], T], work: futures.Future[T | Exception]) -> None:
        with self._places:
            if work.set_running_or_notify_cancel():
                try:
                    work.set_result(question(self.memory()))
                except Exception as error:
                    work.set_result(error)

    def _reply_of(self, work: futures.Future[Any]) -> Any:
        self._is_starting = False
        reply = TimeoutError("it took too long") if work.cancel() or not work.done() else work.result()
        if not isinstance(reply, Exception):
            self._pause = 0
            return reply
        if isinstance(reply, HardwonError) and reply.status in (400, 413, 422):  # the next question may be fine
            logger.warning("The memory refused a question: %s", redact(str(reply)))
        elif time.monotonic() >= self._silent_until:
            if not self._pause:
                logger.warning("The agent goes on without its memory: %s", redact(str(reply)))
            self._pause = min(2 * self._pause or _FIRST_PAUSE, _LONGEST_PAUSE)
            self._silent_until = time.monotonic() + self._pause
        return None
