"""State that the agents of one process share. It is never stored."""

import threading
import time
from collections.abc import Callable
from math import inf
from typing import Any

from cachetools import TLRUCache


class MemoryCacheManager:
    """Every instance sees the same keys. Values are copied in and out, so no reader sees half a change."""

    _lock = threading.RLock()
    _entries: TLRUCache[str, tuple[Any, float]] = TLRUCache(inf, ttu=lambda key, entry, now: entry[1])
    """Each value with the time at which it goes. None goes for want of room."""

    def set(self, key: str, value: Any, ttl: float | None = None) -> None:
        """With `ttl`, the key is gone after that many seconds."""
        entry = _copied(value), inf if ttl is None else time.monotonic() + ttl
        with self._lock:
            self._entries[key] = entry

    def get(self, key: str, default: Any = None) -> Any:
        with self._lock, self._entries.timer:  # the clock stands still, so no key goes between two looks
            return _copied(self._entries[key][0]) if key in self else default

    def update(self, key: str, change: Callable[[Any], Any], default: Any = None) -> Any:
        """Replace a value by `change(value)` with no other thread in between, and return the result."""
        with self._lock:
            with self._entries.timer:
                current, expiry = self.get(key, default), self._entries[key][1] if key in self else inf
            value = change(current)
            self._entries[key] = _copied(value), expiry
            return value

    def delete(self, key: str) -> None:
        with self._lock:
            self._entries.pop(key, None)

    def keys(self, prefix: str = "") -> list[str]:
        with self._lock:
            return [key for key in self._entries if key.startswith(prefix)]

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()

    def __contains__(self, key: str) -> bool:
        with self._lock:
            return key in self._entries


def _copied(value: Any) -> Any:
    """Only plain data is copied. A lock, a queue or a client is there to be shared."""
    if type(value) is dict:
        return {key: _copied(part) for key, part in value.items()}
    if type(value) is list:
        return [_copied(part) for part in value]
    return value.copy() if type(value) is set else value
