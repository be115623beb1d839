"""Do a piece of work on another core. It gains only where the work leaves the interpreter free."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")


def meanwhile(work: Callable[[], T]) -> Callable[[], T]:
    """Returns the way to wait for its result. Each has a thread of its own, since a pool would not outlast a fork."""
    thread = ThreadPoolExecutor(1, "hardwon-search")
    try:
        return thread.submit(work).result
    except RuntimeError:  # a program that is ending starts no thread
        return work
    finally:
        thread.shutdown(wait=False)
