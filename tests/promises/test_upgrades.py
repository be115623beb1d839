"""A store of the first release is learned again by itself, however it is used."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from hardwon import Memory
from hardwon.client import upgrading
from hardwon.hooks.background import answering
from hardwon.service import Service
from hardwon.settings import Settings
from tests.learners import change_tasks, find_no_errors
from tests.promises.releases import FOLDER
from tests.promises.test_stores import mem, restore
from tests.transcripts import NO_MODULE

FIRST = FOLDER / "0.1.0"
LEARNED_RUNS = 9


@pytest.fixture
def old_store(home, database):
    if database == "sqlite":
        restore(FIRST, home)
    else:
        mem("import", FIRST / "export.jsonl")


@pytest.fixture
def large(monkeypatch):
    monkeypatch.setattr(upgrading, "_RECORDS_AT_OPENING", 25)


def left():
    """A bare service learns nothing."""
    with closing(Service(Settings.read())) as service:
        return service.upgrade.remaining()


def is_finished_soon():
    deadline = time.monotonic() + 120
    while left() and time.monotonic() < deadline:
        time.sleep(0.2)
    return not left()


@pytest.mark.database("sqlite", "postgresql")
def test_it_loses_what_is_no_longer_found_and_keeps_what_people_did(old_store, monkeypatch):
    assert left() == LEARNED_RUNS
    find_no_errors(monkeypatch)
    change_tasks(monkeypatch, lambda _: None)

    with Memory(project="shop") as memory:
        assert {tuple(fix.steps) for fix in memory.fixes().fixes} == {("make zebra",), ("close gate",)}
        assert {one.goal for one in memory.procedures().procedures} == {"Feed the zebra", "Brush the zebra"}
        edited = memory.context(NO_MODULE.format("zebra"), command="python app.py").matches[0]
        assert (edited.tier, [one.outcome_id for one in memory.get(edited.id).outcomes]) == (1, ["try-1"])
        assert memory.context("error: the zebra is loose").matches[0].id == "written"


@pytest.mark.parametrize("command", [["context", "error: the zebra is loose"], ["fixes"], ["brief"]])
def test_a_small_store_is_done_within_the_first_command(old_store, command):
    mem(*command)

    assert left() == 0


def test_a_hooks_question_is_enough(old_store):
    answering._answer(
        json.dumps({"settings": {"MEM_HOME": str(Settings.read().home)}, "question": "brief", "fields": {}})
    )

    assert left() == 0


@pytest.mark.database("sqlite", "postgresql")
def test_a_large_store_is_finished_after_the_command_has_ended(old_store):
    as_if_large = "from hardwon.client import upgrading; upgrading._RECORDS_AT_OPENING = 0"
    command = [sys.executable, "-c", f"{as_if_large}; from hardwon.__main__ import main; main()", "status"]

    assert "8 runs left to learn again" in subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert is_finished_soon()


@pytest.mark.parametrize("interpreter", ["/nowhere/python", "false"])
def test_a_program_that_can_start_no_python_finishes_it_itself(old_store, large, monkeypatch, interpreter):
    monkeypatch.setattr(sys, "executable", interpreter)

    with Memory():
        assert is_finished_soon()


def test_without_background_learning_each_opening_does_a_part(old_store, large):
    counts = [left()]
    while counts[-1] and len(counts) <= LEARNED_RUNS + 1:
        Memory(learn_in_background=False).close()
        counts.append(left())

    assert counts[1] > counts[-1] == 0


def test_a_server_does_it_while_idle(old_store, serving):
    with serving():
        assert is_finished_soon()


def test_a_run_that_a_process_of_the_first_release_adds_later_counts_as_its_own(old_store, home):
    mem("fixes")
    with closing(sqlite3.connect(home / "hardwon.db")) as store, store:
        store.execute("INSERT INTO runs (tenant, project, revision, learned_revision) VALUES ('default', 'shop', 1, 1)")

    assert left() == 1
