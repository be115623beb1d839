"""Bring a store's schema up to date. Alembic is imported only when there is something to do."""

import threading
from pathlib import Path

import sqlalchemy as sa

from hardwon.model.problems import UnavailableError

_FOLDER = Path(__file__).parent
REVISIONS = sorted(path.name.partition("_")[0] for path in (_FOLDER / "versions").glob("[0-9]*.py"))
SQLITE_TABLE, POSTGRES_TABLE = "alembic_version", "hardwon_version"
"""Where the format is noted. On PostgreSQL, Alembic's default name may be another program's."""
_upgrading = threading.Lock()
"""Alembic keeps its connection in a global, which two stores in one process would share."""


def version_table(connection: sa.Connection) -> str:
    return SQLITE_TABLE if connection.dialect.name == "sqlite" else POSTGRES_TABLE


def is_current(connection: sa.Connection) -> bool:
    if not sa.inspect(connection).has_table(table := version_table(connection)):
        return False
    revision = connection.scalar(sa.text(f"SELECT version_num FROM {table}"))
    if revision not in REVISIONS:
        raise UnavailableError(
            f"the store has format {revision}, from a newer Hardwon; this one reads up to {REVISIONS[-1]}: upgrade it"
        )
    return bool(revision == REVISIONS[-1])


def upgrade(connection: sa.Connection) -> None:
    """Within the caller's transaction, so that a store is never left half migrated."""
    with _upgrading:
        from alembic import command
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
        command.upgrade(config, "head")
