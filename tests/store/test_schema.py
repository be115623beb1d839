from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from hardwon.model.problems import UnavailableError
from hardwon.settings import Settings
from hardwon.store import migrations
from hardwon.store.database import Database
from hardwon.store.search.tables import is_declared
from hardwon.store.tables import metadata
from tests.store.traces import every_row


def test_the_migrated_schema_equals_the_declared_one():
    with closing(Database(Settings.read())) as database, database.read() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": is_declared, "compare_type": True})

        assert compare_metadata(context, metadata) == []


def test_a_store_from_a_newer_version_is_refused():
    with closing(Database(Settings.read())) as database, database.write() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))

    with pytest.raises(UnavailableError, match="newer"):
        Database(Settings.read())


def test_a_migration_that_breaks_off_leaves_a_store_that_can_be_migrated(monkeypatch):
    def break_off(connection):
        connection.execute(sa.text("CREATE TABLE entities (half INTEGER)"))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(migrations, "upgrade", break_off)
        with pytest.raises(KeyboardInterrupt):
            Database(Settings.read())

    assert every_row()["alembic_version"] == [(migrations.REVISIONS[-1],)]
