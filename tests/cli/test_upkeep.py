import json
from contextlib import closing

import pytest

from hardwon import Memory
from hardwon.learn import read_run
from hardwon.service import Service
from hardwon.service.upkeep.transfer import VERSION
from hardwon.settings import Settings
from hardwon.store.rows import TABLES
from tests.furnished import furnish, keep_a_fix
from tests.learners import find_no_errors, read_errors_as
from tests.store.traces import every_row, traces_of
from tests.transcripts import NO_MODULE, installing, ran, said

HEXADECIMAL = "9fceb02d0ae598e95dc970b74767f193"
on_both = pytest.mark.database("sqlite", "postgresql")


@pytest.fixture
def exported(mem, tmp_path, monkeypatch):
    """The export of another store, on SQLite."""
    with monkeypatch.context() as patch:
        patch.delenv("MEM_DATABASE_URL", raising=False)
        patch.setenv("MEM_HOME", str(tmp_path / "origin"))
        with Memory(project="shop") as memory:
            furnish(memory)
            keep_a_fix(memory)
        mem("keys", "create", "ci", "--project", "shop")
        mem("export", tmp_path / "export.jsonl")
    return tmp_path / "export.jsonl"


def everything(memory):
    found = memory.query(limit=100).results
    return (
        [memory.get(result.id) for result in found],
        memory.errors(),
        {one.id for one in memory.query("zebra", limit=100).results},
    )


@on_both
def test_an_imported_store_exports_and_answers_the_same(mem, exported, memory):
    mem("import", exported)

    assert mem("export").stdout == exported.read_text()
    with Memory(home=exported.parent / "origin") as origin:
        assert everything(memory) == everything(origin)
    assert memory.ingest([said("more")], project="shop", run_id="growing").status == "done"


def test_the_furnished_store_leaves_no_table_untested(exported):
    assert {json.loads(line).get("table") for line in exported.read_text().splitlines()} - {None} == set(TABLES)


@on_both
def test_an_import_goes_beside_what_the_store_holds_and_only_once(mem, exported, memory):
    memory.ingest(installing(), project="own")
    mem("import", exported)
    after = every_row()

    assert "already" in mem.refuses("import", exported)
    assert every_row() == after
    with Memory(home=exported.parent / "origin") as origin, Memory(project="shop") as imported:
        assert everything(imported) == everything(origin)


@on_both
def test_one_project_is_exported_alone_and_compressed(mem, memory, tmp_path):
    with Memory(project="shop") as shop:
        furnish(shop)
    memory.ingest([said("giraffe")], project="other")
    mem("export", tmp_path / "shop.jsonl.gz", "--project", "shop")
    mem("forget", "--everything", "--project", "shop")
    assert traces_of("zebra") == []

    mem("import", tmp_path / "shop.jsonl.gz")

    assert (memory.query("giraffe").count, memory.get("written").project) == (1, "shop")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda lines: lines[:-1], "cut off"),
        (lambda lines: lines[:3] + lines[4:], "line "),
        (lambda lines: lines[1:], "not from `mem export`"),
        (lambda lines: [lines[0].replace(str(VERSION), "99"), *lines[1:]], "newer"),
        (lambda lines: [lines[0].replace(str(VERSION), '"1"'), *lines[1:]], "must be a number"),
        (lambda lines: [*lines[:5], "{", *lines[5:]], "line 6"),
        (lambda lines: [line.replace('"pk":1,', '"pk":"one",') for line in lines], ": pk: "),
    ],
)
def test_a_damaged_export_stores_nothing(mem, exported, memory, damage, cause):
    before = every_row()

    assert cause in mem.refuses("import", "-", stdin="\n".join(damage(exported.read_text().splitlines())) + "\n")
    assert every_row() == before


def test_a_count_that_another_tool_wrote_as_a_fraction_is_the_same_count(mem, exported):
    *lines, count = exported.read_text().splitlines()

    mem("import", "-", stdin="\n".join([*lines, count.replace("}", ".0}")]))

    assert mem("export").stdout == exported.read_text()


def test_an_export_that_is_given_to_ingest_is_sent_to_import(mem, exported):
    assert "`mem import`" in mem.refuses("ingest", exported)


def test_a_secret_that_was_edited_into_an_export_is_redacted(mem, exported):
    mem("import", "-", stdin=exported.read_text().replace("A zebra", "postgres://app:hunter2@db/x"))

    assert traces_of("hunter2") == []


@on_both
def test_an_import_reads_an_output_with_its_command(mem, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delenv("MEM_DATABASE_URL", raising=False)
        with Memory(home=tmp_path / "origin") as origin:
            origin.ingest([ran("printenv HARMLESS", HEXADECIMAL), said(f"It printed {HEXADECIMAL} there")])
        patch.setenv("MEM_HOME", str(tmp_path / "origin"))
        export = mem("export").stdout

    mem("import", "-", stdin=export.replace("HARMLESS", "API_TOKEN"))

    assert traces_of(HEXADECIMAL) == []


def test_a_fix_that_loses_a_secret_on_import_is_found_by_its_redacted_error(mem, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        with Memory(home=tmp_path / "origin") as origin:
            for seat in "abc":
                origin.add_fix(f"error: seat acme{seat} is taken", ["frobctl free"], command="frobctl up")
        patch.setenv("MEM_HOME", str(tmp_path / "origin"))
        export = mem("export").stdout
    (tmp_path / "patterns.txt").write_text(r"acme\w")
    monkeypatch.setenv("MEM_SECRET_PATTERNS", str(tmp_path / "patterns.txt"))

    mem("import", "-", stdin=export)

    assert traces_of("acme") == []
    assert mem.json("context", "error: seat acmez is taken", "--command", "frobctl up")["matches"][0]["tier"] == 1


def test_rows_that_differ_only_in_their_secrets_are_all_imported(mem, exported):
    *lines, last = map(json.loads, exported.read_text().splitlines())
    at = next(at for at, line in enumerate(lines) if line.get("table") == "work_files")
    paths = [f"sftp://ci:hunter{number}@host/a" for number in (2, 3)]
    lines[at:at] = [lines[at] | {"row": lines[at]["row"] | {"path": path}} for path in paths]

    mem("import", "-", stdin="\n".join(map(json.dumps, [*lines, {"rows": last["rows"] + 2}])))

    assert traces_of("hunter") == []
    stored = [line["row"] for line in map(json.loads, mem("export").stdout.splitlines()) if "row" in line]
    assert sum(row.get("path", "").startswith("sftp://") for row in stored if "work_pk" in row) == len(paths)


def test_a_backup_of_a_store_in_use_is_a_whole_store(mem, memory, tmp_path):
    furnish(memory)
    (tmp_path / "restored").mkdir()

    mem("backup", tmp_path / "restored" / "hardwon.db")

    with Memory(home=tmp_path / "restored") as restored:
        assert everything(restored) == everything(memory)


@pytest.mark.parametrize("command", ["backup", "export"])
def test_a_copy_never_replaces_a_store(mem, memory, home, command):
    assert "choose another name" in mem.refuses(command, home / "hardwon.db")


@on_both
def test_a_reindex_keeps_ids_edits_outcomes_and_erasures(mem, memory):
    furnish(memory)
    before = everything(memory)

    mem("reindex")

    assert everything(memory) == before


@on_both
def test_a_reindex_that_was_interrupted_is_resumed_and_learns_what_the_old_rules_missed(mem, monkeypatch):
    with monkeypatch.context() as old, Memory() as memory:
        find_no_errors(old)
        memory.ingest_many({"ingest_id": name, "records": installing()} for name in "ab")
    with closing(Service(Settings.read())) as service:
        service.reindexer.begin()
        service.reindexer.advance()
        service.reindexer.advance()

    assert "Resuming" in mem("reindex").stderr
    assert mem.json("context", NO_MODULE.format("yaml"))["matches"][0]["successes"] == 2


@on_both
def test_a_run_that_the_rules_fail_on_holds_up_no_reindex(mem, memory, monkeypatch):
    memory.ingest([said("poison")])
    memory.ingest(installing())
    texts = []

    def choking(records):
        texts.append(records[0].text)
        return read_run(records) if records[0].text != "poison" else 1 / 0

    read_errors_as(monkeypatch, choking)
    memory.close()

    mem("reindex")

    assert texts == ["poison", installing()[0]["text"]]


@on_both
def test_an_erased_project_is_restored_from_the_whole_stores_export(mem, exported):
    mem("import", exported)
    mem("forget", "--everything", "--project", "shop")

    mem("import", exported)

    with Memory(home=exported.parent / "origin") as origin, Memory(project="shop") as restored:
        assert everything(restored) == everything(origin)


@on_both
def test_a_growing_run_goes_on_where_it_was_after_its_project_has_moved(mem, memory, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delenv("MEM_DATABASE_URL", raising=False)
        patch.setenv("MEM_HOME", str(tmp_path / "origin"))
        with Memory(project="shop") as origin:
            origin.ingest([said("one"), said("two")], run_id="session")
        lines = mem("export", "--project", "shop").stdout

    mem("import", "-", stdin=lines)

    assert memory.next_position("session", project="shop") == 2


@on_both
def test_a_misspelt_project_is_not_exported_as_an_empty_file(mem, memory, tmp_path):
    memory.ingest([said("giraffe")], project="shop")

    assert "'shpo'" in mem.refuses("export", tmp_path / "shop.jsonl", "--project", "shpo")
    assert not (tmp_path / "shop.jsonl").exists()
