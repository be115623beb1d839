"""Keep what is costly to work out, until a cheap stamp shows that the store has changed beneath it."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

T = TypeVar("T")

_KEPT = 256


class Stamped:
    def __init__(self) -> None:
        self._kept: LRUCache[Hashable, tuple[object, Any]] = LRUCache(_KEPT)
        self._lock = threading.Lock()

    def fresh(self, key: Hashable, stamp: object, work_out: Callable[[], T]) -> T:
        with self._lock:
            kept: tuple[object, T] | None = self._kept.get(key)
        if kept is None or kept[0] != stamp:
            kept = stamp, work_out()
            with self._lock:
                self._kept[key] = kept
        return kept[1]
