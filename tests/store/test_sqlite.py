"""What holds for the embedded database alone."""

import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

from hardwon import Memory
from hardwon.model.problems import NotFoundError, UnavailableError
from hardwon.store.sqlite import database
from tests.store.traces import traces_of
from tests.transcripts import installing, said

pytestmark = pytest.mark.database("sqlite")


def test_the_store_is_for_its_owner_alone(memory, home):
    memory.ingest([said("hi")])

    assert {path.stat().st_mode & 0o077 for path in (home, *home.glob("hardwon.db*"))} == {0}


def test_several_programs_create_and_fill_one_store_at_once():
    def work(number):
        with Memory() as memory:
            memory.ingest(installing(), ingest_id="shared")
            memory.ingest(installing(), ingest_id=f"own-{number}")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))

    with Memory() as memory:
        assert [fix.successes for fix in memory.fixes().fixes] == [5]


def test_several_stores_are_created_at_once(tmp_path):
    def work(name):
        with Memory(home=tmp_path / name) as memory:
            return memory.ingest([said("hi")]).status

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, "abcd")) == ["done"] * 4


def test_a_file_that_is_no_database_is_named_and_left_alone(home):
    home.mkdir()
    (home / "hardwon.db").write_text("not a database " * 100)

    with pytest.raises(UnavailableError, match=r"hardwon\.db"):
        Memory()
    assert (home / "hardwon.db").read_text() == "not a database " * 100


def test_a_home_that_is_a_file_is_named(home):
    home.touch()

    with pytest.raises(UnavailableError, match=str(home)):
        Memory()


def test_an_erasure_that_a_reader_keeps_in_the_log_says_so_and_is_completed_by_repeating_it(home, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE_SECONDS", 0.05)
    with Memory() as memory, closing(sqlite3.connect(home / "hardwon.db", isolation_level=None)) as reader:
        memory.ingest([said("zebra")], ingest_id="run")
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM entities").fetchall()

        with pytest.raises(UnavailableError, match="another program"):
            memory.forget_ingest("run")
        reader.execute("COMMIT")
        with pytest.raises(NotFoundError):
            memory.forget_ingest("run")

        assert traces_of("zebra") == []


def test_a_sqlite_that_is_too_old_is_named_before_anything_is_made(home, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")

    with pytest.raises(UnavailableError, match=r"SQLite 3\.34\.1, and Hardwon needs 3\.35"):
        Memory()
    assert not home.exists()


def test_a_read_only_store_answers_follows_its_owner_and_takes_nothing(home, monkeypatch):
    with Memory() as owner:
        owner.ingest(installing())
    with monkeypatch.context() as patch:
        patch.setattr(database.os, "access", lambda *_: False)  # modes do not bind root
        reader = Memory()

    with reader:
        assert reader.fixes().fixes[0].successes == 1
        assert not list(home.glob("hardwon.db-*"))
        with pytest.raises(UnavailableError, match="read-only"):
            reader.ingest([said("hi")])
        with Memory() as owner:
            owner.ingest([said("zebra")])
            assert reader.query("zebra").count == 1


def test_learning_a_run_reads_no_more_of_a_large_store_than_of_a_small_one():
    """SQLite has no statistics, so a statement can take an index that holds the whole project."""
    steps = Counter()

    def counting(connection, _):
        connection.set_progress_handler(lambda: steps.update(["all"]), 10)

    def steps_after(numbers):
        with Memory() as memory:
            memory.ingest([said(f"remark {number}", "user") for number in numbers])
        sa.event.listen(sa.Engine, "connect", counting)
        try:
            with Memory(learn_in_background=False) as memory:
                memory.ingest([*(said(f"request {number}", "user") for number in numbers[:20]), *installing()])
        finally:
            sa.event.remove(sa.Engine, "connect", counting)
        return steps.pop("all")

    small, large = steps_after(range(20)), steps_after(range(20, 2000))

    assert large < 2 * small
