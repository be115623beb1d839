"""Count calls for the keys' rates, in a file that all of a store's processes share."""

import sqlite3
import threading
import time
from pathlib import Path

_PATIENCE_SECONDS = 10
_OPENING = """
    PRAGMA synchronous = OFF;
    PRAGMA journal_mode = MEMORY;
    CREATE TABLE IF NOT EXISTS calls (key TEXT PRIMARY KEY, count INTEGER NOT NULL, until REAL NOT NULL) WITHOUT ROWID;
"""
_COUNT = """
    INSERT INTO calls VALUES (:key, 1, :now + :window) ON CONFLICT (key) DO UPDATE SET
        count = iif(until BETWEEN :now AND excluded.until + 1, count + 1, 1),
        until = iif(until BETWEEN :now AND excluded.until + 1, until, excluded.until)
    RETURNING count, until
"""


class Calls:
    """Apart from the store, so that a question never waits for a write. The file may be deleted when nothing runs."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def count(self, key: str, window_seconds: int) -> tuple[int, float]:
        with self._lock:
            self._connection = self._connection or self._connect()
            now = time.time()
            [(count, until)] = self._connection.execute(_COUNT, {"key": key, "now": now, "window": window_seconds})
        return count, until - now

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _connect(self) -> sqlite3.Connection:
        if self._path:
            self._path.touch(mode=0o600)
        place = self._path or ":memory:"
        connection = sqlite3.connect(place, _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False)
        connection.executescript(_OPENING)
        return connection
