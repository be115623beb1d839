"""Look for a word wherever a store could keep it."""

import subprocess
from contextlib import closing

import sqlalchemy as sa

from hardwon.settings import Settings
from hardwon.store.database import open_database


def traces_of(word):
    """The files and the tables of the test's store that hold it."""
    settings = Settings.read()
    # The files come first: closing a connection may tidy them.
    places = [path.name for path in _files(settings.home) if word.encode() in _read_elsewhere(path).lower()]
    return places + [name for name, rows in every_row().items() if word in repr(rows).lower()]


def every_row():
    with closing(open_database(Settings.read())) as database, database.read() as connection:
        return {
            name: connection.execute(sa.select(sa.text("*")).select_from(sa.table(name))).all()
            for name in sa.inspect(connection).get_table_names()
        }


def _files(home):
    return sorted(path for path in home.rglob("*") if path.is_file())


def _read_elsewhere(path):
    """Closing a file drops all of this process's locks on it, SQLite's among them."""
    return subprocess.run(["cat", path], capture_output=True, check=True).stdout
