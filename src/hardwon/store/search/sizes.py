"""Counting takes as long as the store is large, and a large count changes slowly, so it is kept for a minute."""

import threading
from collections.abc import Callable, Hashable
from functools import lru_cache

import sqlalchemy as sa
from cachetools import TTLCache

from hardwon.model.access import Scope
from hardwon.store.search.selection import Selection

_CHEAP_TO_COUNT = 2000
_KEPT_SECONDS = 60
_KEPT_AT_MOST = 10_000


class Sizes:
    def __init__(self) -> None:
        self._kept: TTLCache[Hashable, tuple[int, ...]] = TTLCache(_KEPT_AT_MOST, _KEPT_SECONDS)
        self._lock = threading.Lock()

    def of(self, connection: sa.Connection, key: Hashable, counting: Callable[[], sa.Executable]) -> tuple[int, ...]:
        """The statement gives a count, and may give further whole numbers after it."""
        with self._lock:
            numbers = self._kept.get(key)
        if numbers is None:
            numbers = tuple(map(int, connection.execute(counting()).one()))
            if numbers[0] > _CHEAP_TO_COUNT:
                with self._lock:
                    self._kept[key] = numbers
        return numbers

    def of_selection(self, connection: sa.Connection, selection: Selection) -> int:
        """By its scope and types alone."""
        key = selection.scope, selection.types
        return self.of(connection, key, lambda: _counting(*key))[0]


@lru_cache(maxsize=256)
def _counting(scope: Scope, types: tuple[str, ...] | None) -> sa.Executable:
    return sa.select(sa.func.count()).where(*Selection(scope, of_types=types).broad_conditions())
