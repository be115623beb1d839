"""A database that is not ours alone: other programs' tables, a plain user, and a pooler."""

import itertools
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from hardwon import Memory, UnavailableError
from hardwon.settings import Settings
from hardwon.store import migrations
from hardwon.store.database import open_database
from tests.servers.pgbouncer import pgbouncer
from tests.transcripts import installing

pytestmark = pytest.mark.database("postgresql")

ANOTHER_PROGRAM = """
CREATE TABLE alembic_version (version_num text, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num));
INSERT INTO alembic_version VALUES ('9f3c1e');
"""
ITS_JOBS = "CREATE TABLE jobs (title text); INSERT INTO jobs VALUES ('baker');"
_numbers = itertools.count()


def run(url, statements):
    with psycopg.connect(url, autocommit=True) as connection:
        done = connection.execute(statements)
        return done.fetchall() if done.description else None


def plain_user(url, *setup):
    user = f"plain_{next(_numbers)}"
    run(url, ";".join([f"CREATE USER {user}", *setup]).format(user=user))
    return url.replace("postgres@", f"{user}@")


def successes_after_a_run(url, id):
    with Memory(url) as memory:
        memory.ingest(installing(), ingest_id=id)
        assert memory.query("pip install").count
        return [fix.successes for fix in memory.fixes().fixes]


def test_it_keeps_apart_from_the_tables_of_another_program(postgres):
    run(url := postgres.create(), ANOTHER_PROGRAM + ITS_JOBS)

    assert [successes_after_a_run(url, id) for id in "ab"] == [[1], [2]]
    assert run(url, "SELECT * FROM alembic_version, jobs") == [("9f3c1e", "baker")]
    assert run(url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == [(2,)]


def test_a_store_of_the_first_release_migrates_in_place_and_frees_the_default_table(postgres, monkeypatch):
    from alembic import command

    url, upgrade = postgres.create(), command.upgrade
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "version_table", lambda _: "alembic_version")
        patch.setattr(command, "upgrade", lambda config, _: upgrade(config, "0005"))
        open_database(Settings(database_url=url)).close()
    run(url, "INSERT INTO calls VALUES ('kept', 1, now())")

    assert successes_after_a_run(url, "a") == [1]
    run(url, ANOTHER_PROGRAM)
    assert successes_after_a_run(url, "b") == [2]
    assert run(url, "SELECT key, version_num FROM calls, hardwon_version") == [("kept", migrations.REVISIONS[-1])]


def test_a_user_who_is_no_superuser_is_told_what_to_ask_for_and_then_needs_nothing_else(postgres):
    run(url := postgres.create(), ANOTHER_PROGRAM + ITS_JOBS)
    own = plain_user(url)

    with pytest.raises(UnavailableError, match="CREATE EXTENSION vector"):
        Memory(own)
    run(url, "CREATE EXTENSION vector")
    with pytest.raises(UnavailableError, match="CREATE SCHEMA hardwon AUTHORIZATION"):
        Memory(own)
    run(url, f"CREATE SCHEMA hardwon AUTHORIZATION {psycopg.conninfo.conninfo_to_dict(own)['user']}")
    assert successes_after_a_run(own, "a") == [1]
    with Memory(own) as memory:
        memory.forget_ingest("a")
        assert memory.status().records == 0


def test_through_pgbouncer_each_transaction_has_its_settings_and_leaves_none_behind(postgres):
    run(url := postgres.create(), ANOTHER_PROGRAM + ITS_JOBS)
    shown = "SELECT current_setting('lock_timeout'), current_schema()"

    with pgbouncer(url) as pooled:
        with ThreadPoolExecutor(3) as pool:
            list(pool.map(successes_after_a_run, [pooled] * 3, "abc"))
        assert successes_after_a_run(pooled, "d") == [4]
        with closing(open_database(Settings(database_url=pooled))) as store:
            for begin in (store.read, store.read, store.write_alone, store.write_alone):
                with begin() as connection:
                    assert connection.exec_driver_sql(shown).all() == [("2min", "hardwon")]
        assert [run(pooled, shown) for _ in range(2)] == [[("0", "public")]] * 2
