import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from hardwon.model.problems import UnavailableError
from hardwon.settings import Settings
from hardwon.store import migrations
from hardwon.store.database import open_database
from hardwon.store.postgres import tables as of_postgresql
from hardwon.store.sqlite import tables as of_sqlite
from hardwon.store.tables import metadata
from tests.store.traces import every_row


@pytest.fixture
def unmigrated(database, request, monkeypatch):
    if database == "postgresql":
        monkeypatch.setenv("MEM_DATABASE_URL", request.getfixturevalue("postgres").create())


def is_declared(name, kind, _parents):
    """FTS5's tables and their shadows are not in the metadata."""
    return not (kind == "table" and name.startswith((of_sqlite.evidence_words.name, of_sqlite.memory_words.name)))


def test_the_migrated_schema_equals_the_declared_one(database):
    own = of_sqlite if database == "sqlite" else of_postgresql
    options = {"include_name": is_declared} if own is of_sqlite else {}
    with closing(open_database(Settings.read())) as opened, opened.read() as connection:
        options |= {"compare_type": True, "version_table": migrations.version_table(connection)}
        context = MigrationContext.configure(connection, opts=options)

        assert compare_metadata(context, [metadata, own.metadata]) == []


def test_a_store_from_a_newer_version_is_refused_untouched():
    with closing(open_database(Settings.read())) as opened:
        with opened.write(None) as connection:
            table = migrations.version_table(connection)
            connection.execute(sa.text(f"UPDATE {table} SET version_num = '9999'"))

        with pytest.raises(UnavailableError, match="newer"):
            open_database(Settings.read())
        with opened.read() as connection:
            assert connection.scalar(sa.text(f"SELECT version_num FROM {table}")) == "9999"


def test_a_migration_that_breaks_off_leaves_a_store_that_can_be_migrated(monkeypatch, unmigrated):
    def break_off(connection):
        connection.execute(sa.text("CREATE TABLE entities (half INTEGER)"))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(migrations, "upgrade", break_off)
        with pytest.raises(KeyboardInterrupt):
            open_database(Settings.read())

    assert [rows for name, rows in every_row().items() if name.endswith("_version")] == [[(migrations.REVISIONS[-1],)]]


def test_several_processes_start_and_migrate_at_once(unmigrated):
    starting = [subprocess.Popen([sys.executable, "-m", "hardwon", "keys", "create", name]) for name in "abc"]

    assert [process.wait() for process in starting] == [0, 0, 0]
    assert len(every_row()["keys"]) == 3
