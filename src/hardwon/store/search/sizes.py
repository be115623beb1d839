"""Counting takes as long as the store is large, and a large count changes slowly, so it is kept for a minute."""

import time
from collections.abc import Callable, Hashable
from functools import lru_cache

import sqlalchemy as sa

from hardwon.model.access import Scope
from hardwon.store.search.selection import Selection

_CHEAP_TO_COUNT = 2000
_KEPT_SECONDS = 60


class Sizes:
    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[float, tuple[int, ...]]] = {}

    def of(self, connection: sa.Connection, key: Hashable, counting: Callable[[], sa.Executable]) -> tuple[int, ...]:
        """The statement gives a count, and may give further whole numbers after it."""
        now = time.monotonic()
        until, numbers = self._kept.get(key, (0.0, ()))
        if until <= now:
            numbers = tuple(map(int, connection.execute(counting()).one()))
            if numbers[0] > _CHEAP_TO_COUNT:
                self._kept = {other: kept for other, kept in self._kept.copy().items() if kept[0] > now}
                self._kept[key] = now + _KEPT_SECONDS, numbers
        return numbers

    def of_selection(self, connection: sa.Connection, selection: Selection) -> int:
        """By its scope and types alone."""
        key = selection.scope, selection.types
        return self.of(connection, key, lambda: _counting(*key))[0]


@lru_cache(maxsize=256)
def _counting(scope: Scope, types: tuple[str, ...] | None) -> sa.Executable:
    return sa.select(sa.func.count()).where(*Selection(scope, of_types=types).broad_conditions())
