"""Connect to PostgreSQL, and hand out its transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from typing import Any
from zlib import crc32

import psycopg
import sqlalchemy as sa
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy.dialects.postgresql import insert

from hardwon.model.problems import InvalidInputError, UnavailableError
from hardwon.redaction import redact
from hardwon.store import migrations
from hardwon.store.joining import joinable
from hardwon.store.postgres import schemas
from hardwon.store.postgres.index import PostgresIndex
from hardwon.store.postgres.tables import calls

# Advisory locks are named by two numbers. The first keeps these apart from other programs' locks.
_WHOLE_STORE = "1213485646, 0"
_ONE_TENANT = "1213485647, hashtext(:tenant)"
_ONE_NAME = 1213485648
_MOST_NAMES = 32
"""The server has room for few locks, so a write to more projects takes its tenant's turn."""
_CONNECTIONS = 16
# A server or a client that vanishes is noticed within about half a minute.
_DEFAULTS = {
    "application_name": "hardwon",
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}
# Set in each transaction, since a pooler lends the server's connection to others between two of them.
_SETTINGS = (
    "SET LOCAL lock_timeout = '120s'; SET LOCAL tcp_keepalives_idle = 10; SET LOCAL tcp_keepalives_interval = 5; "
    # The statements are short: compiling them, starting workers or scanning a table costs more than it saves.
    "SET LOCAL jit = off; SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL random_page_cost = 1.1"
)
_LEAST_PGVECTOR = (0, 8)


class Postgres:
    searches_at_once = 4

    def __init__(self, url: str) -> None:
        self._parameters: dict[str, Any] = _DEFAULTS | _read_url(url) | {"client_encoding": "UTF8"}
        self.location = "postgresql://{host}:{port}/{dbname}".format_map(
            {"host": "", "port": 5432, "dbname": ""} | self._parameters
        )
        self.index = PostgresIndex()
        self._settings = _SETTINGS
        self._engine = sa.create_engine(
            "postgresql+psycopg://",
            creator=self._connect,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_pre_ping=True,
            pool_use_lifo=True,
            hide_parameters=True,
            isolation_level="READ COMMITTED",
        )
        self._reader = self._engine.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    @joinable
    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        with self._faults_named(), self._reader.begin() as connection:
            connection.exec_driver_sql(self._settings)
            yield connection

    @joinable
    @contextmanager
    def write(self, tenant: str | None, *names: str | None) -> Iterator[sa.Connection]:
        with self._faults_named(), self._engine.begin() as connection:
            connection.exec_driver_sql(self._settings)
            if tenant is not None:
                _wait_for_turn(connection, tenant, {name for name in names if name})
            yield connection

    @contextmanager
    def write_alone(self) -> Iterator[sa.Connection]:
        with self.write(None) as connection:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WHOLE_STORE})")
            yield connection

    def count_call(self, key: str, window_seconds: int) -> tuple[int, float]:
        """By the server's clock, so that all replicas share each window."""
        now = sa.func.now()
        first = insert(calls).values(key=key, count=1, until=now + timedelta(seconds=window_seconds))
        is_open = calls.c.until > now
        following = {
            "count": sa.case((is_open, calls.c.count + 1), else_=1),
            "until": sa.case((is_open, calls.c.until), else_=first.excluded.until),
        }
        counted = first.on_conflict_do_update(index_elements=["key"], set_=following)
        with self.write(None) as connection:
            count, left = connection.execute(counted.returning(calls.c.count, calls.c.until - now)).one()
        return count, left.total_seconds()

    def continue_keys(self, connection: sa.Connection, table: sa.Table) -> None:
        sequence = sa.func.pg_get_serial_sequence(table.name, "pk")
        highest = sa.func.greatest(sa.func.max(table.c.pk), sa.func.nextval(sequence))
        connection.execute(sa.select(sa.func.setval(sequence, highest)))

    def scrub(self) -> None:
        """The write-ahead log and dead rows are the server's."""

    def compact(self) -> None:
        """`VACUUM FULL` would lock every tenant out, so it is left to the operator."""

    def back_up(self, target: Path) -> None:
        raise InvalidInputError("`mem backup` copies an embedded store: for PostgreSQL use pg_dump, or `mem export`")

    def close(self) -> None:
        self._engine.dispose()

    def _prepare(self) -> None:
        with self.read() as connection:
            if in_own := schemas.needs_own(connection):
                connection.exec_driver_sql(schemas.USE_OWN)
            is_current = migrations.is_current(connection)
        if not is_current:
            with self.write_alone() as connection:  # another process may have had its turn first
                _require_support(connection)
                in_own = schemas.needs_own(connection)
                schemas.make_room(connection, in_own=in_own)
                if not migrations.is_current(connection):
                    _migrate(connection)
        if in_own:
            self._settings += f"; {schemas.USE_OWN}"

    def _connect(self) -> psycopg.Connection[Any]:
        # A prepared plan would serve a rare word and a common one alike, and would not outlast a pooler.
        return psycopg.connect(**self._parameters, prepare_threshold=None)

    @contextmanager
    def _faults_named(self) -> Iterator[None]:
        try:
            yield
        except sa.exc.TimeoutError:
            raise UnavailableError(f"all {_CONNECTIONS} connections to {self.location} are busy") from None
        except sa.exc.DBAPIError as error:
            is_refusal = isinstance(error.orig, psycopg.errors.InsufficientPrivilege)
            if not is_refusal and not isinstance(error, sa.exc.OperationalError | sa.exc.InternalError):
                raise
            cause = redact(str(error.orig)).strip().partition("\n")[0]
            raise UnavailableError(f"the store {self.location} cannot be used: {cause}") from error


def _wait_for_turn(connection: sa.Connection, tenant: str, names: set[str]) -> None:
    """All take their locks in one order, so none deadlock."""
    own = sorted(crc32(f"{tenant}\n{name}".encode()) >> 1 for name in names) if len(names) <= _MOST_NAMES else []
    locks = [
        f"pg_advisory_xact_lock_shared({_WHOLE_STORE})",
        f"pg_advisory_xact_lock{'_shared' if own else ''}({_ONE_TENANT})",
        *(f"pg_advisory_xact_lock({_ONE_NAME}, {number})" for number in own),
    ]
    connection.execute(sa.text(f"SELECT {', '.join(locks)}"), {"tenant": tenant})


def _read_url(url: str) -> dict[str, Any]:
    scheme, _, rest = url.strip().partition("://")
    try:
        if scheme.partition("+")[0].lower() in ("postgresql", "postgres"):
            return conninfo_to_dict(f"postgresql://{rest}")
    except psycopg.ProgrammingError:
        pass  # its message may quote the password
    raise InvalidInputError("MEM_DATABASE_URL: write postgresql://USER:PASSWORD@HOST/DATABASE, or unset it for SQLite")


def _migrate(connection: sa.Connection) -> None:
    try:
        migrations.upgrade(connection)
    except sa.exc.ProgrammingError as error:
        if not isinstance(error.orig, psycopg.errors.DuplicateTable | psycopg.errors.InsufficientPrivilege):
            raise
        raise UnavailableError(
            f"the store's tables cannot be made ({error.orig.diag.message_primary}): connect as the user who owns "
            f"them, or for a new store have an administrator run CREATE SCHEMA {schemas.OWN} AUTHORIZATION this user"
        ) from None


def _require_support(connection: sa.Connection) -> None:
    if connection.scalar(sa.text("SHOW server_encoding")) != "UTF8":
        raise UnavailableError("the database's encoding is not UTF8: create one with `createdb -E UTF8 -T template0`")
    offered = "SELECT coalesce(installed_version, default_version) FROM pg_available_extensions WHERE name = 'vector'"
    version = connection.scalar(sa.text(offered))
    if not version or tuple(map(int, version.split(".")[:2])) < _LEAST_PGVECTOR:
        raise UnavailableError(
            f"the server has {f'pgvector {version}' if version else 'no pgvector'}: install 0.8 or later"
        )
    try:
        connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS vector")
    except sa.exc.ProgrammingError:
        raise UnavailableError(
            "this user may not enable pgvector: have a superuser run CREATE EXTENSION vector"
        ) from None
