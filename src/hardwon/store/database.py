"""What the service needs of a database, and the choice between the two."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

import sqlalchemy as sa

from hardwon.model.problems import missing_extra
from hardwon.settings import Settings
from hardwon.store.search import SearchIndex


class Database(Protocol):
    """Safe for any number of threads and processes. A fault of the database is an `UnavailableError`."""

    @property
    def location(self) -> str:
        """For people to read. It holds no password."""

    @property
    def index(self) -> SearchIndex: ...

    @property
    def searches_at_once(self) -> int:
        """How many one process should run together."""

    def read(self) -> AbstractContextManager[sa.Connection]:
        """All that is read in it is of one moment."""

    def write(self, tenant: str | None, *names: str | None) -> AbstractContextManager[sa.Connection]:
        """All or nothing. A tenant's writers take turns, so what is read of that tenant still holds at the end.

        `names` narrow that to some projects, and to ids that must be unique in the tenant. None among them is skipped.
        Without a tenant no turn is promised, which suits the queue and the vectors.
        """

    def write_alone(self) -> AbstractContextManager[sa.Connection]:
        """The same, with the turn of every tenant."""

    def count_call(self, key: str, window_seconds: int) -> tuple[int, float]:
        """Returns the key's calls in the current window, this one included, and the seconds until the next."""

    def continue_keys(self, connection: sa.Connection, table: sa.Table) -> None:
        """Rows were added with keys of their own: number the next ones after them."""

    def scrub(self) -> None:
        """After an erasure, drop what copies the database lets a client drop."""

    def compact(self) -> None:
        """After texts were rewritten: scrub, and drop what unused space may hold of them."""

    def back_up(self, target: Path) -> None: ...

    def close(self) -> None: ...


def open_database(settings: Settings) -> Database:
    """Create or migrate the store if need be."""
    if not settings.database_url:
        from hardwon.store.sqlite.database import Sqlite

        return Sqlite(settings.home)
    try:
        from hardwon.store.postgres.database import Postgres
    except ImportError:
        raise missing_extra("MEM_DATABASE_URL", "postgres") from None
    return Postgres(settings.database_url.get_secret_value())
