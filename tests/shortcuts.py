"""What each test's new store would work out again, done once a process."""

import shutil
from collections import UserDict
from contextlib import closing, suppress

import pytest
import sqlalchemy as sa

from hardwon.store.sqlite.database import Sqlite


class _Statements(UserDict):
    """SQLAlchemy keeps compiled statements apart by the dialect's instance, of which each engine has its own."""

    def get(self, key):
        return self.data.get((key[0].name, *key[1:]))

    def __setitem__(self, key, compiled):
        self.data[key[0].name, *key[1:]] = compiled


@pytest.fixture(scope="session", autouse=True)
def statements_are_compiled_once():
    create, options = sa.create_engine, {"compiled_cache": _Statements()}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sa, "create_engine", lambda *args, **rest: create(*args, execution_options=options, **rest))
        yield


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    with closing(Sqlite(tmp_path_factory.mktemp("migrated"))) as database:
        return database._path


@pytest.fixture(autouse=True)
def new_stores_are_copied(request, migrated_file):
    """But for the tests of the store itself, and in any process that a test starts."""
    prepare = Sqlite._prepare

    def from_a_copy(database):
        with suppress(OSError):
            if not database._path.parent.exists():
                database._path.parent.mkdir(mode=0o700, parents=True)
                shutil.copy(migrated_file, database._path)
        prepare(database)

    with pytest.MonkeyPatch.context() as patch:
        if request.path.parent.name != "store":
            patch.setattr(Sqlite, "_prepare", from_a_copy)
        yield
