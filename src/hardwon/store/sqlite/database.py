"""Open the embedded database, and hand out its transactions."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock

from hardwon.model.problems import UnavailableError
from hardwon.store import migrations
from hardwon.store.joining import after_commit, joinable
from hardwon.store.sqlite.calls import Calls
from hardwon.store.sqlite.index import SqliteIndex

_FILE_NAME = "hardwon.db"
_PATIENCE_SECONDS = 120
"""How long a write waits for another process's."""
_CHECKPOINT_PAUSE = 0.05
_LEAST_VERSION = (3, 35)
"""The first that has RETURNING."""
_PRAGMAS = (
    "synchronous = FULL",  # a commit is on disk before it is acknowledged
    "secure_delete = ON",
    "foreign_keys = ON",
    "cache_size = -16000",  # in KiB
)
_POOLING = {
    "poolclass": sa.QueuePool,
    "max_overflow": -1,
    "pool_use_lifo": True,  # the last one used has the warmest cache
}


class Sqlite:
    """All writers take turns, whatever their tenant."""

    searches_at_once = 1
    """They run in this process, where more would only fight over the interpreter."""

    def __init__(self, home: Path) -> None:
        _require_support()
        self.location = str(home)
        self.index = SqliteIndex()
        self._path = home / _FILE_NAME
        self._is_read_only = os.path.isfile(self._path) and not all(  # noqa: PTH113 - it must not raise
            os.access(one, os.W_OK) for one in (home, self._path)
        )
        # A reader that takes no locks sees others' writes only through a new connection.
        pooling = {"poolclass": sa.NullPool} if self._is_read_only else _POOLING
        self._calls = Calls(None if self._is_read_only else home / "calls.db")
        self._engine = sa.create_engine("sqlite://", creator=self._connect, hide_parameters=True, **pooling)
        self._writing = threading.Lock()
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    @joinable
    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @joinable
    @contextmanager
    def write(self, tenant: str | None = None, *names: str | None) -> Iterator[sa.Connection]:
        if self._is_read_only:
            raise UnavailableError(
                f"the store in {self.location} is read-only: it answers questions, but takes nothing"
            )
        with self._writing, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    write_alone = write

    def count_call(self, key: str, window_seconds: int) -> tuple[int, float]:
        try:
            return self._calls.count(key, window_seconds)
        except (OSError, sqlite3.Error) as error:
            raise UnavailableError(f"calls.db in {self.location} cannot be used ({error}): delete it") from error

    def continue_keys(self, connection: sa.Connection, table: sa.Table) -> None:
        """SQLite does so by itself."""

    def back_up(self, target: Path) -> None:
        """A copy of one moment, while others go on writing."""
        try:
            with closing(self._connect()) as source, closing(sqlite3.connect(target)) as copy:
                source.backup(copy)
        except sqlite3.Error as error:
            raise UnavailableError(f"the backup cannot be written: {error}") from error

    @after_commit
    def scrub(self) -> None:
        """After an erasure, leave no copy of the old pages in the write-ahead log."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not self._empty_log():
            if time.monotonic() >= deadline:
                raise UnavailableError(
                    f"it is erased, but another program is reading {self._path}, which keeps a copy in the "
                    "write-ahead log: close that program, and repeat this call to remove the copy"
                )
            time.sleep(_CHECKPOINT_PAUSE)

    def compact(self) -> None:
        with self._writing, self._faults_named(), self._engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
        self.scrub()

    def close(self) -> None:
        self._engine.dispose()
        self._calls.close()

    def _empty_log(self) -> bool:
        """SQLite waits for readers, but gives up at once when another process is checkpointing, and raises nothing."""
        with self._writing, self._faults_named(), self._engine.connect() as connection:
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy

    def _prepare(self) -> None:
        with self._faults_named():
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.read() as connection:
                if migrations.is_current(connection):
                    return
            if self._is_read_only:
                raise UnavailableError(
                    f"the store in {self.location} is read-only, and of an older format: "
                    "open it once with the right to write, or open a copy"
                )
            # SQLite does not wait for a turn to change the journal mode.
            with FileLock(self._path.with_suffix(".lock")):
                with self._transaction("PRAGMA journal_mode = WAL"):
                    pass
                with self.write() as connection:
                    migrations.upgrade(connection)

    def _connect(self) -> sqlite3.Connection:
        if not self._path.exists():
            self._path.touch(mode=0o600)  # transcripts are for their owner alone
        connection = sqlite3.connect(
            self._address(), _PATIENCE_SECONDS, isolation_level=None, check_same_thread=False, uri=self._is_read_only
        )
        try:
            for pragma in _PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _address(self) -> str:
        """To read, SQLite makes a write-ahead log, unless it is told that nobody writes. Without one, nobody does."""
        if not self._is_read_only:
            return str(self._path)
        has_log = self._path.with_name(f"{_FILE_NAME}-wal").exists()
        return f"{self._path.absolute().as_uri()}?{'mode=ro' if has_log else 'immutable=1'}"

    @contextmanager
    def _transaction(self, opening: str) -> Iterator[sa.Connection]:
        with self._faults_named(), self._engine.begin() as connection:
            connection.exec_driver_sql(opening).close()
            yield connection

    @contextmanager
    def _faults_named(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise UnavailableError(f"the store in {self._path.parent} cannot be used: {error.strerror}") from error
        except (sa.exc.IntegrityError, sa.exc.ProgrammingError):
            raise
        except sa.exc.DatabaseError as error:
            raise UnavailableError(f"the store {self._path} cannot be used: {error.orig}") from error


def _require_support() -> None:
    if sqlite3.sqlite_version_info < _LEAST_VERSION:
        raise UnavailableError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Hardwon needs {'.'.join(map(str, _LEAST_VERSION))} "
            "or later: use a Python that brings its own, such as uv's or conda's, or set MEM_DATABASE_URL"
        )
