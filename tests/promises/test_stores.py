"""A store or an export of any release opens whole, answers as it did, and goes on learning."""

import json
import sqlite3
from contextlib import closing

import pytest
from typer.testing import CliRunner

from hardwon import Memory
from hardwon.cli import app
from hardwon.service import Service
from hardwon.settings import Settings
from hardwon.store.rows import TABLES
from tests.promises.answers import asking, differences
from tests.promises.freezing import EXAMPLE, freeze
from tests.promises.releases import RELEASES, of_every_release
from tests.transcripts import NO_MODULE, installing


def mem(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def restore(release, home, damage=""):
    home.mkdir()
    with closing(sqlite3.connect(home / "hardwon.db")) as store:
        store.executescript((release / "store.sql").read_text(encoding="utf-8") + damage)


def changed_answers(release):
    frozen = json.loads((release / "answers.json").read_bytes())
    with closing(Service(Settings.read())) as service, asking(service) as ask:
        return list(differences(frozen, {url: ask(url) for url in frozen}))


def lost_rows(release):
    """Those of the frozen export that the store's export lacks. They include what no route shows."""
    frozen, current = (
        [line for line in map(json.loads, text.rstrip("\n").split("\n")) if "row" in line]
        for text in ((release / "export.jsonl").read_text(encoding="utf-8"), mem("export"))
    )
    for old in frozen:  # indexing may fill a column that was empty
        old["row"] = {name: value for name, value in old["row"].items() if value is not None}
    return [old for old in frozen if all(any(differences(old, new)) for new in current)]


def fixes_of(memory):
    return {fix.id: (fix.steps, fix.status, fix.successes) for fix in memory.fixes().fixes}


@of_every_release
def test_an_old_store_opens_whole_and_answers_as_before(release, home):
    restore(release, home)

    assert changed_answers(release) == []
    assert lost_rows(release) == []


@of_every_release
@pytest.mark.database("sqlite", "postgresql")
def test_an_old_export_is_imported_whole_and_answers_as_before(release):
    mem("import", release / "export.jsonl")

    assert changed_answers(release) == []
    assert lost_rows(release) == []


@of_every_release
def test_an_old_store_finishes_its_queue_knows_a_retry_and_adds_to_its_fixes(release, home):
    restore(release, home)
    with Memory(project="shop") as memory:
        assert memory.ingest_status("queued", wait=60).learned.fixes == 1
        before = fixes_of(memory)

        memory.ingest(map(json.loads, EXAMPLE.read_text().splitlines()), ingest_id="example")
        assert fixes_of(memory) == before

        memory.ingest(installing("yaml", "pip install pyyaml"))
        known = memory.context(NO_MODULE.format("yaml")).matches[0].id
        assert fixes_of(memory) == before | {known: (["pip install pyyaml"], "active", 2)}


@of_every_release
def test_learning_an_old_store_again_keeps_its_ids_edits_and_erasures(release, home):
    restore(release, home)
    with Memory(project="shop") as memory:
        memory.ingest_status("queued", wait=60)
        before = fixes_of(memory), {one.id for one in memory.procedures().procedures}

    mem("reindex")

    with Memory(project="shop") as memory:
        assert (fixes_of(memory), {one.id for one in memory.procedures().procedures}) == before


def test_this_version_can_be_frozen_with_every_table_filled(tmp_path):
    freeze(tmp_path / "next")

    lines = (tmp_path / "next" / "export.jsonl").read_bytes().splitlines()
    assert {json.loads(line).get("table") for line in lines} == {None, *TABLES}
    assert changed_answers(tmp_path / "next") == []
    assert not [file.name for file in (tmp_path / "next").iterdir() if str(tmp_path).encode() in file.read_bytes()]


@pytest.mark.parametrize(
    ("damage", "noticed"),
    [
        ("DELETE FROM outcomes WHERE id = 'fed';", "feeding/executions"),
        ("UPDATE entities SET title = 'Another' WHERE id = 'outdated';", "items/outdated.title"),
        ("DELETE FROM words_evidence;", "/memory/query"),
        ("UPDATE keys SET digest = 'of another hash';", "/memory/fixes.fixes is gone"),
    ],
)
def test_a_store_that_answers_otherwise_is_noticed(home, damage, noticed):
    restore(RELEASES[-1], home, damage)

    assert noticed in "\n".join(changed_answers(RELEASES[-1]))


def test_a_lost_row_that_no_route_shows_is_noticed(home):
    restore(RELEASES[-1], home, "DELETE FROM erased_tasks;")

    assert {line["table"] for line in lost_rows(RELEASES[-1])} == {"erased_tasks"}


def test_an_answer_may_gain_fields_but_not_items():
    frozen = {"fixes": [{"id": "a"}]}

    assert list(differences(frozen, {"fixes": [{"id": "a", "new": 1}], "more": 2})) == []
    assert list(differences(frozen, {"fixes": [{"id": "a"}, {"id": "b"}]})) != []
