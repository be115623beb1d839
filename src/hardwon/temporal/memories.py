"""A worker's way to its memory."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar

from temporalio.exceptions import ApplicationError

from hardwon.client import Memory
from hardwon.model.problems import HardwonError, RateLimitedError

T = TypeVar("T")

_THREADS = 8


def is_refusal(error: Exception) -> bool:
    """Whether asking again would be in vain."""
    return isinstance(error, HardwonError) and error.status < 500 and not isinstance(error, RateLimitedError)


class WorkerMemory:
    """It opens at its first use, so that a worker starts whatever the state of the store."""

    def __init__(self, given: Memory | None) -> None:
        self._given = given
        self._opened: Memory | None = None
        self._lock = threading.Lock()
        self._workers = 0
        # A service that hangs must not use up the threads that the worker's other activities share.
        self._threads = ThreadPoolExecutor(_THREADS, thread_name_prefix="hardwon")

    def get(self) -> Memory:
        with self._lock:
            if self._given is None and self._opened is None:
                self._opened = Memory()
            return self._given or self._opened  # type: ignore[return-value]

    async def call(self, use: Callable[[Memory], T]) -> T:
        """From an activity, which Temporal tries again unless it was refused."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, lambda: use(self.get()))
        except HardwonError as error:
            raise ApplicationError(str(error), type=type(error).__name__, non_retryable=is_refusal(error)) from None

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[None]:
        """The last worker to stop closes what was opened."""
        self._workers += 1
        try:
            yield
        finally:
            self._workers -= 1
            if not self._workers:
                await asyncio.to_thread(self._close)

    def _close(self) -> None:
        with self._lock:
            opened, self._opened = self._opened, None
        if opened:
            opened.close()
